"""What a layer, a tile or a colour of another program's file can stand for."""

import re
from enum import StrEnum

from maps.tiles import Tile
from shared.base.errors import UserError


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


_KINDS = {kind.value: kind for kind in Kind} | {"brittlewall": Kind.BRITTLE}


def singular(name: str) -> str:
    return re.sub(r"[\s_-]", "", name[:80].casefold()).removesuffix("s")


def kind_named(name: str) -> Kind | None:
    return _KINDS.get(singular(name))


def assignment(typed: str) -> tuple[str, Kind]:
    """From NAME=KIND. The name may itself hold an equals sign."""
    name, equals, word = typed.rpartition("=")
    if not equals:
        raise UserError(f"'{typed[:80]}' needs an equals sign and a kind, as in '{typed[:80]}=wall'")
    if (kind := kind_named(word)) is None:
        raise UserError(f"'{word[:40]}' is not a kind; choose from {', '.join(Kind)}")
    return name.strip(), kind


def colour_assignment(typed: str) -> tuple[str, Kind]:
    colour, kind = assignment(typed)
    if not re.fullmatch(r"#?[0-9a-fA-F]{6}", colour):
        raise UserError(f"'{colour[:40]}' is not a colour; give six hexadecimal digits, as in 007F0E=floor")
    return colour.removeprefix("#").upper(), kind
