"""The kinds of tile. A kind's number is what travels on the wire, and its symbol is what a map file holds."""

from enum import IntEnum


class Tile(IntEnum):
    VOID = 0
    FLOOR = 1
    WALL = 2
    BRITTLE = 3
    ICE = 4
    LAVA = 5

    @property
    def word(self) -> str:
        return self.name.lower()


SYMBOLS = {Tile.FLOOR: ".", Tile.WALL: "#", Tile.BRITTLE: "+", Tile.ICE: "*", Tile.LAVA: "~", Tile.VOID: "_"}

SOLID = frozenset({Tile.WALL, Tile.BRITTLE})
"""Stops wizards and spells."""

GROUND = frozenset({Tile.FLOOR, Tile.ICE})
"""Safe to stand on."""

PASSABLE = GROUND | {Tile.BRITTLE}
"""Can be crossed without burning, if need be by breaking through."""
