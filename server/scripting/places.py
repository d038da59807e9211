"""A script counts positions as a map's file does, where a whole number is the middle of a tile. The world does not."""

import math

from maps.model import Arena
from maps.tiles import SOLID
from shared.sim.geometry import Point
from shared.sim.terrain import Terrain

_WAY_OUT_TILES = 3


def on_the_map(terrain: Terrain, x: float, y: float) -> Point:
    """From a script's position to the world's."""
    return min(max(x, 0), terrain.width - 1) + 0.5, min(max(y, 0), terrain.height - 1) + 0.5


def in_the_open(terrain: Terrain, x: float, y: float) -> Point | None:
    """The same, out of any wall. Deep inside one there is none, since the way out of solid rock is slow to find."""
    spot = on_the_map(terrain, x, y)
    if terrain.at(*spot) not in SOLID:
        return spot
    near = ((column + 0.5, row + 0.5) for column, row in terrain.cells_within(*spot, _WAY_OUT_TILES))
    return min((it for it in near if terrain.at(*it) not in SOLID), key=lambda it: math.dist(it, spot), default=None)


def zones_at(arena: Arena, x: int, y: int) -> list[str]:
    return sorted({it.name for it in arena.zones if 0 <= x - it.x < it.width and 0 <= y - it.y < it.height})
