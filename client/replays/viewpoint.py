"""Where a replay is seen from."""

from typing import Literal, NamedTuple

Subject = int | Literal["everyone", "free"]
"""A wizard's id, all the wizards at once, or nobody."""

USUAL_TILES = 22.0
NEAREST_TILES, FURTHEST_TILES = 8.0, 64.0


class Viewpoint(NamedTuple):
    subject: Subject = "everyone"
    view_tiles: float = USUAL_TILES
    """The height in view. To show everyone, the camera may go further back."""
    x: float = 0
    y: float = 0
