"""The island as it is now: the map, what spells did to it, and how far it has crumbled."""

import math
from collections.abc import Iterator
from math import floor
from typing import Final, NamedTuple

from maps.model import Arena
from maps.shrinking import CRACK_TILES, LAVA_TILES, Shrinking, shrinking
from maps.tiles import SOLID, Tile
from shared.sim.makeover import AS_DRAWN, Makeover
from shared.sim.sight import Sight
from shared.sim.units import OUTSKIRTS_TILES, WIZARD_RADIUS

ALL_GONE: Final = 0xFFFF
"""The progress at which nothing is left. Progress is whole, so that both ends agree on every tile."""


NO_CELL: Final = (-1, -1)
_NEAREST: Final = -float(OUTSKIRTS_TILES)
_VOID: Final = Tile.VOID  # Looking a member up on its enum is slow for something done every tick.


class WallHit(NamedTuple):
    share: float
    """How much of the way was travelled."""
    cell: tuple[int, int]
    """NO_CELL for a mover or a bumper."""
    nx: float
    """The way that the face which was hit looks."""
    ny: float


class Terrain:
    def __init__(self, arena: Arena, order: Shrinking | None = None, makeover: Makeover = AS_DRAWN) -> None:
        """Working the order out takes up to a second, so a server passes in one that it made beforehand."""
        self.shrinking = order or shrinking(arena)
        self.as_drawn, self.makeover = arena, makeover
        self.arena = arena = makeover.applied_to(arena)
        self.width, self.height = arena.width, arena.height
        self._furthest_x, self._furthest_y = self.width - _NEAREST, self.height - _NEAREST
        self.unshrunk = bytearray(arena.tiles)
        """The map with spells' edits."""
        self.tiles = bytearray(arena.tiles)
        """The same, after crumbling."""
        self.edits: dict[tuple[int, int], int] = {}
        self.changed_walls: list[tuple[int, int]] = []
        """Tiles that became or stopped being solid. The physics empties it."""
        self.sight = Sight(self.tiles, self.width, makeover.sight_tiles)
        self.progress = 0
        self.front = self.shrinking.front(0)
        self._melted = self._fallen = 0

    def at(self, x: float, y: float) -> int:
        column, row = floor(x), floor(y)
        if column >= 0 and row >= 0 and column < self.width and row < self.height:
            return self.tiles[row * self.width + column]
        return _VOID

    def is_doomed(self, x: float, y: float) -> bool:
        """Whether the tile is cracked, or worse."""
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.shrinking.distances[int(y) * self.width + int(x)] > self.front - CRACK_TILES
        return True

    def has_crumbled(self, x: float, y: float) -> bool:
        return self.progress > 0 and self.at(x, y) == Tile.VOID

    @property
    def melted(self) -> int:
        """How many tiles of the shrinking order have melted."""
        return self._melted

    def is_far_outside(self, x: float, y: float) -> bool:
        return x <= _NEAREST or y <= _NEAREST or x >= self._furthest_x or y >= self._furthest_y

    def edit(self, x: int, y: int, tile: int) -> None:
        self.unshrunk[y * self.width + x] = self.edits[x, y] = tile
        if tile == self.arena.tiles[y * self.width + x]:
            del self.edits[x, y]
        self._refresh(y * self.width + x)

    def shrink_to(self, progress: int) -> None:
        if progress <= self.progress:
            return
        self.progress = min(progress, ALL_GONE)
        self.front = self.shrinking.front(self.progress / ALL_GONE)
        self._melted = self._refresh_beyond(self.front, self._melted)
        self._fallen = self._refresh_beyond(self.front + LAVA_TILES, self._fallen)

    def _refresh_beyond(self, distance: float, done: int) -> int:
        order, distances = self.shrinking.order, self.shrinking.distances
        while done < len(order) and distances[order[done]] > distance:
            self._refresh(order[done])
            done += 1
        return done

    def _refresh(self, index: int) -> None:
        tile, past_front = self.unshrunk[index], self.shrinking.distances[index] - self.front
        if past_front > 0 and tile != Tile.VOID:
            tile = Tile.VOID if past_front > LAVA_TILES else Tile.LAVA
        was_solid, self.tiles[index] = self.tiles[index] in SOLID, tile
        if (tile in SOLID) != was_solid:
            cell = index % self.width, index // self.width
            self.changed_walls.append(cell)
            self.sight.wall_changed(*cell)

    def cells_within(self, x: float, y: float, radius: float) -> Iterator[tuple[int, int]]:
        for row in range(max(0, int(y - radius)), min(self.height, int(y + radius) + 1)):
            for column in range(max(0, int(x - radius)), min(self.width, int(x + radius) + 1)):
                if math.hypot(column + 0.5 - x, row + 0.5 - y) <= radius:
                    yield column, row

    def first_wall(self, x: float, y: float, dx: float, dy: float) -> WallHit | None:
        """Walks the grid from (x, y) to (x + dx, y + dy), a tile at a time."""
        column, row = floor(x), floor(y)
        if self.at(column, row) in SOLID:
            return WallHit(0.0, (column, row), 0, 0)
        if floor(x + dx) == column and floor(y + dy) == row:
            return None
        next_column = (column + (dx > 0) - x) / dx if dx else math.inf
        next_row = (row + (dy > 0) - y) / dy if dy else math.inf
        while True:
            across = next_column < next_row
            share = next_column if across else next_row
            if share > 1:
                return None
            if across:
                column += 1 if dx > 0 else -1
                next_column += 1 / abs(dx)
            else:
                row += 1 if dy > 0 else -1
                next_row += 1 / abs(dy)
            if self.at(column, row) in SOLID:
                facing = (-math.copysign(1, dx), 0.0) if across else (0.0, -math.copysign(1, dy))
                return WallHit(share, (column, row), *facing)

    def in_sight(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        return self.first_wall(x, y, to_x - x, to_y - y) is None

    def fog_parts(self, x: float, y: float, spell_x: float, spell_y: float) -> bool:
        """In fog a wall gives shelter from what acts at a distance, so that it is never felt before it is seen."""
        return self.arena.fog and not self.sight.sees([(x, y)], spell_x, spell_y)

    def nearest_wall(self, x: float, y: float, reach: float) -> tuple[tuple[int, int], float, float] | None:
        """The closest wall within reach, and how far the point lies from it along x and y."""
        nearest = None
        for column in range(floor(x - reach), floor(x + reach) + 1):
            for row in range(floor(y - reach), floor(y + reach) + 1):
                if self.at(column, row) in SOLID:
                    away_x, away_y = x - min(max(x, column), column + 1), y - min(max(y, row), row + 1)
                    if (gap := math.hypot(away_x, away_y)) < reach:
                        nearest, reach = ((column, row), away_x, away_y), gap
        return nearest

    def free_spot(self, x: float, y: float, radius: float) -> tuple[float, float]:
        """The nearest place where a disc is clear of the walls. A large one is only given a plain wizard's room."""
        radius = min(radius, WIZARD_RADIUS)
        if self.at(x, y) in SOLID:
            x, y = self._nearest_opening(x, y)
        for column in range(floor(x - radius), floor(x + radius) + 1):
            for row in range(floor(y - radius), floor(y + radius) + 1):
                if self.at(column, row) in SOLID:
                    x, y = self._clear_of(column, row, x, y, radius)
        return x, y

    def _clear_of(self, column: int, row: int, x: float, y: float, radius: float) -> tuple[float, float]:
        away_x, away_y = x - min(max(x, column), column + 1), y - min(max(y, row), row + 1)
        # A corner that continues a flat face is left to the tile that holds that face.
        if away_x and away_y and (self.at(column, y) in SOLID or self.at(x, row) in SOLID):
            return x, y
        gap = math.hypot(away_x, away_y)
        if gap >= radius:
            return x, y
        if gap == 0:
            return floor(x) + 0.5, floor(y) + 0.5
        return x + away_x * (radius / gap - 1), y + away_y * (radius / gap - 1)

    def _nearest_opening(self, x: float, y: float) -> tuple[float, float]:
        reach = 0
        openings: list[tuple[float, float]] = []
        while not openings:
            reach = reach * 2 or 1
            openings = [
                (min(max(x, column + 0.01), column + 0.99), min(max(y, row + 0.01), row + 0.99))
                for column in range(int(x) - reach, int(x) + reach + 1)
                for row in range(int(y) - reach, int(y) + reach + 1)
                if self.at(column, row) not in SOLID
            ]
        return min(openings, key=lambda spot: math.dist(spot, (x, y)))
