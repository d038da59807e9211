"""Keeps the camera on what is left of the island, so that no backdrop shows while some of the fight is cut off."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from maps.tiles import Tile
from shared.sim.terrain import Terrain
from shared.wire.snapshot import ThingRow, WizardRow

BESIDE_TILES, OVER_TILES, UNDER_TILES = 3.0, 3.0, 1.5
"""The room round the ground, and round a wizard that is followed. Its hat and its name are over it."""
_SWAY_TILES = 2.5


class Extent(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def extent_of(rows: Collection[WizardRow | ThingRow]) -> Extent:
    xs, ys = [row.x for row in rows] or [0], [row.y for row in rows] or [0]
    return Extent(min(xs), min(ys), max(xs), max(ys))


class Bounds:
    def __init__(self) -> None:
        self._tiles = bytearray()
        self._island = Extent(0, 0, 0, 0)

    def hold(
        self, terrain: Terrain, wanted: tuple[float, float], view_tiles: tuple[float, float], keep: Extent
    ) -> tuple[float, float]:
        """The view's middle: near `wanted`, moved to show the island and not the void, with `keep` always in sight."""
        island, (width, height) = _with_room(self._standing(terrain)), view_tiles
        x, y = _along(wanted[0], width, island.left, island.right), _along(wanted[1], height, island.top, island.bottom)
        return keeping_in_sight((x, y), view_tiles, keep)

    def _standing(self, terrain: Terrain) -> Extent:
        """The ground and the walls, since the fight is there and not on the lava round it.

        Once nothing is left, it is where the last of them were.
        """
        if terrain.tiles != self._tiles:
            self._tiles = terrain.tiles.copy()
            tiles = np.frombuffer(self._tiles, np.uint8).reshape(terrain.height, terrain.width)
            stands = (tiles != Tile.VOID.value) & (tiles != Tile.LAVA.value)
            xs, ys = (np.flatnonzero(stands.any(axis)).tolist() for axis in (0, 1))
            if xs:
                self._island = Extent(xs[0], ys[0], xs[-1] + 1, ys[-1] + 1)
        return self._island


def keeping_in_sight(middle: tuple[float, float], view_tiles: tuple[float, float], keep: Extent) -> tuple[float, float]:
    """The nearest middle from which it shows, with room round it."""
    left, top, right, bottom = _with_room(keep)
    return _showing(middle[0], view_tiles[0], left, right), _showing(middle[1], view_tiles[1], top, bottom)


def _with_room(it: Extent) -> Extent:
    return Extent(it.left - BESIDE_TILES, it.top - OVER_TILES, it.right + BESIDE_TILES, it.bottom + UNDER_TILES)


def _along(wanted: float, view: float, low: float, high: float) -> float:
    """An island that does not fit fills the view. One that does stays wholly in it, and near its middle."""
    spare = (high - low - view) / 2
    slack = spare if spare > 0 else min(-spare, _SWAY_TILES)
    least, most = (low + high) / 2 - slack, (low + high) / 2 + slack
    return min(max(wanted, least), most)


def _showing(middle: float, view: float, low: float, high: float) -> float:
    return (low + high) / 2 if high - low > view else min(max(middle, high - view / 2), low + view / 2)
