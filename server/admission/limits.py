"""How much one server takes on. The defaults fit one core and 512 MB."""

import sys
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

_ON_WINDOWS = sys.platform == "win32"
"""There the event loop can watch only 512 sockets."""


class Limits(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    max_players: Annotated[int, Field(ge=1, le=400 if _ON_WINDOWS else 4096)] = 400
    """A seat that is kept for someone who dropped counts too."""
    max_rooms: Annotated[int, Field(ge=1, le=1024)] = 64
    max_bots: Annotated[int, Field(ge=0, le=4096)] = 64
    """In all rooms together."""
    max_joining: Annotated[int, Field(ge=1, le=96 if _ON_WINDOWS else 4096)] = 96 if _ON_WINDOWS else 256
    """Connections that have not yet said who they are."""
    join_seconds: Annotated[float, Field(ge=1, le=10)] = 5
    max_per_address: Annotated[int, Field(ge=1, le=4096)] = 64
    """This many players, as many joining, and half as many rooms opened."""
