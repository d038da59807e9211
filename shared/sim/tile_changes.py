"""What spells do to the terrain, and how it heals."""

from maps.tiles import SOLID, Tile
from shared.sim.events import Event, TileChanged
from shared.sim.terrain import Terrain
from shared.sim.units import ticks


class TileChanges:
    def __init__(self, terrain: Terrain, events: list[Event], *, enabled: bool) -> None:
        self._terrain = terrain
        self._events = events
        self._enabled = enabled
        self._covered: dict[tuple[int, int], tuple[int, int]] = {}
        """For each tile under a passing cover, the ticks' count at which it returns, and what it was."""
        self._ticks = 0

    def cover(self, cell: tuple[int, int], tile: Tile, lasts_s: float) -> None:
        _, beneath = self._covered.get(cell, (0, self._terrain.at(*cell)))
        self._covered[cell] = self._ticks + ticks(lasts_s), beneath
        self._set(cell, tile)

    def set(self, cell: tuple[int, int], tile: Tile) -> None:
        """For the rest of the round."""
        self._covered.pop(cell, None)
        self._set(cell, tile)

    def break_wall(self, cell: tuple[int, int], *, even_stone: bool = False) -> None:
        tile = self._terrain.at(*cell)
        if tile == Tile.BRITTLE or (even_stone and tile in SOLID):
            _, beneath = self._covered.pop(cell, (0, self._terrain.makeover.floor))
            self._set(cell, beneath)

    def raise_stone_walls(self) -> None:
        """The map's own, wherever they have been smashed."""
        for cell in [cell for cell in self._terrain.edits if self._terrain.arena.tile(*cell) == Tile.WALL]:
            self.set(cell, Tile.WALL)

    def heal(self) -> None:
        self._ticks += 1
        if self._covered:
            for cell in [cell for cell, (returns, _) in self._covered.items() if returns <= self._ticks]:
                self._set(cell, self._covered.pop(cell)[1])

    def _set(self, cell: tuple[int, int], tile: int) -> None:
        if self._enabled and self._terrain.unshrunk[cell[1] * self._terrain.width + cell[0]] != tile:
            self._terrain.edit(*cell, tile)
            self._events.append(TileChanged(*cell, tile))
