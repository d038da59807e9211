"""What a layer, a tile or a colour of another program's file can stand for."""

import re
from enum import StrEnum

from maps.tiles import Tile


class Kind(StrEnum):
    FLOOR = "floor"
    WALL = "wall"
    BRITTLE = "brittle"
    ICE = "ice"
    LAVA = "lava"
    VOID = "void"
    SPAWN = "spawn"
    LIGHT = "light"
    OBSTACLE = "obstacle"
    """A wall or, in a drawing, a mover if it names a path."""
    SKIP = "skip"

    @property
    def tile(self) -> Tile | None:
        return Tile.WALL if self is Kind.OBSTACLE else Tile.__members__.get(self.name)


WALLS = Kind.WALL, Kind.OBSTACLE
SOLIDS = *WALLS, Kind.BRITTLE
GROUNDS = Kind.FLOOR, Kind.ICE

_KINDS = {kind.value: kind for kind in Kind} | {"brittlewall": Kind.BRITTLE}


def singular(name: str) -> str:
    return re.sub(r"[\s_-]", "", name[:80].casefold()).removesuffix("s")


def kind_named(name: str) -> Kind | None:
    """Only by the kind's own word. `names.meaning` knows the others that people use."""
    return _KINDS.get(singular(name))
