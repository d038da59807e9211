"""How far each tile is from the nearest wall, so that only the spells which are near one need be traced."""

import numpy as np

from maps.tiles import SOLID
from shared.sim.terrain import Terrain

FAR_TILES = 5
"""Gaps are counted up to this."""
MARGIN_TILES = FAR_TILES + 1
_IS_SOLID = np.isin(np.arange(256), list(SOLID))


class Clearance:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain, self._tiles, self._gaps = terrain, bytearray(), list[bytes]()

    def gaps(self) -> list[bytes]:
        """By row and column, with a margin round the map: how many whole tiles lie between that one and a wall."""
        terrain = self._terrain
        if self._tiles != terrain.unshrunk:  # Crumbling only takes walls away, so it can be left out.
            self._tiles = terrain.unshrunk.copy()
            tiles = np.frombuffer(self._tiles, np.uint8).reshape(terrain.height, terrain.width)
            is_clear = ~np.pad(_IS_SOLID.take(tiles), MARGIN_TILES)
            gaps = np.zeros(is_clear.shape, np.uint8)
            for _ in range(FAR_TILES):
                is_clear[1:-1] &= is_clear[:-2] & is_clear[2:]
                is_clear[:, 1:-1] &= is_clear[:, :-2] & is_clear[:, 2:]
                gaps += is_clear
            self._gaps = [row.tobytes() for row in gaps]
        return self._gaps
