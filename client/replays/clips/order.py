"""What clip is wanted."""

from pathlib import Path
from typing import Literal, get_args

from pydantic import BaseModel

from client.replays.viewpoint import Viewpoint
from shared.base.errors import UserError

ClipFormat = Literal["webp", "gif"]
FORMATS: tuple[ClipFormat, ...] = get_args(ClipFormat)

RECENT_S = 10
SHORTEST_S, LONGEST_S = 0.2, 60


class ClipOrder(BaseModel):
    replay: Path
    out: Path
    may_replace: bool = False
    """Without this, it takes the next free name if `out` is taken."""
    gives_way: bool = False
    """Whether a match is in play, which must have all the time that it wants."""
    from_s: float = 0
    seconds: float = RECENT_S
    """It stops sooner if the replay does."""
    viewpoint: Viewpoint | None = None
    """With none, it follows whoever recorded it."""


def format_of(path: Path) -> ClipFormat:
    for kind in FORMATS:
        if path.suffix.lower() == f".{kind}":
            return kind
    raise UserError(f"a clip's name must end in {' or '.join(f'.{kind}' for kind in FORMATS)}")
