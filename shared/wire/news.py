"""What a client learns from its link, checked and ready to use."""

from typing import NamedTuple

from maps.model import Arena
from shared.sim.events import TileChanged
from shared.sim.makeover import Makeover
from shared.wire.messages import RoomNews
from shared.wire.snapshot import Snapshot as Snapshot


class NewWorld(NamedTuple):
    """Every snapshot after this belongs to it."""

    arena: Arena
    makeover: Makeover
    edits: list[TileChanged]


News = NewWorld | Snapshot | RoomNews
