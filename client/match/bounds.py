"""Keeps the camera on what is left of the island, so that no backdrop shows while some of the fight is cut off."""

from typing import NamedTuple

import numpy as np

from maps.tiles import Tile
from shared.sim.terrain import Terrain

RIM_TILES = 0.75
"""This much is shown beyond the island, for its cliffs and the tops of its walls."""
_SWAY_TILES = 2.5
_BESIDE_TILES, _OVER_TILES, _UNDER_TILES = 2.0, 3.0, 1.5
"""The least room round a wizard that is followed. Its hat and its name are over it."""


class Extent(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Bounds:
    def __init__(self) -> None:
        self._tiles = bytearray()
        self._island = Extent(0, 0, 0, 0)

    def hold(
        self, terrain: Terrain, wanted: tuple[float, float], view_tiles: tuple[float, float], keep: Extent
    ) -> tuple[float, float]:
        """The middle of the view: as near to `wanted` as wastes nothing, but always with `keep` in sight."""
        left, top, right, bottom = self._standing(terrain)
        return (
            _along(wanted[0], view_tiles[0], left, right, keep.left - _BESIDE_TILES, keep.right + _BESIDE_TILES),
            _along(wanted[1], view_tiles[1], top, bottom, keep.top - _OVER_TILES, keep.bottom + _UNDER_TILES),
        )

    def _standing(self, terrain: Terrain) -> Extent:
        """Once nothing is left, it is where the last tiles were."""
        if terrain.tiles != self._tiles:
            self._tiles = terrain.tiles.copy()
            is_there = np.frombuffer(self._tiles, np.uint8).reshape(terrain.height, terrain.width) != Tile.VOID.value
            xs, ys = (np.flatnonzero(is_there.any(axis)).tolist() for axis in (0, 1))
            if xs:
                self._island = Extent(
                    xs[0] - RIM_TILES, ys[0] - RIM_TILES, xs[-1] + 1 + RIM_TILES, ys[-1] + 1 + RIM_TILES
                )
        return self._island


def _along(wanted: float, view: float, low: float, high: float, keep_low: float, keep_high: float) -> float:
    """An island that does not fit fills the view. One that does stays wholly in it, and near its middle."""
    spare = (high - low - view) / 2
    slack = spare if spare > 0 else min(-spare, _SWAY_TILES)
    least, most = (low + high) / 2 - slack, (low + high) / 2 + slack
    if keep_high - keep_low > view:
        return (keep_low + keep_high) / 2
    return min(max(min(max(wanted, least), most), keep_high - view / 2), keep_low + view / 2)
