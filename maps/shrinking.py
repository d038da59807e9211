"""The order in which an island crumbles.

Every tile has a distance from the heart, and one number, the front, moves inwards through those distances. A tile
cracks as the front nears it, melts as the front passes, and falls once the front is well past. Ground is measured by
walking and by teleporter, so whatever ground is left always has a way to the heart.
"""

import functools
import heapq
import math
from dataclasses import dataclass

import numpy as np

from maps.model import Arena, Cell
from maps.regions import teleporter_hops, tiles_of
from maps.tiles import GROUND, PASSABLE, Tile

CRACK_TILES = 0.8
"""A tile is cracked while the front is less than this far outside it."""

LAVA_TILES = 2.5
"""A tile falls once the front is this far inside it."""

_DIAGONAL = 181 / 128  # √2 as a binary fraction: sums are exact, so mirror-image tiles go on the same tick.
_STEPS = [(dx, dy, _DIAGONAL if dx and dy else 1.0) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


@dataclass(frozen=True)
class Shrinking:
    distances: list[float]
    """From the heart, for each tile of the grid."""
    order: list[int]
    """The indices of the tiles that are not void, farthest first."""
    first_front: float

    def front(self, progress: float) -> float:
        """At progress 0 the island is as its maker drew it, and at 1 nothing is left."""
        last_front = -LAVA_TILES - 0.01
        return self.first_front + (last_front - self.first_front) * progress


def heart_cells(arena: Arena) -> list[Cell]:
    """The tiles that go last. There are several if the heart is between tiles, or as near to each."""
    if arena.heart is not None:
        x, y = arena.heart
        touching = {Cell(across(x), down(y)) for across in (math.floor, math.ceil) for down in (math.floor, math.ceil)}
        return sorted(cell for cell in touching if arena.contains(*cell))
    ys, xs = np.nonzero(tiles_of(arena, GROUND))
    away = (xs - (arena.width - 1) / 2) ** 2 + (ys - (arena.height - 1) / 2) ** 2
    nearest = away == away.min(initial=math.inf)
    return [Cell(x, y) for x, y in zip(xs[nearest].tolist(), ys[nearest].tolist(), strict=True)]


def heart_point(arena: Arena) -> tuple[float, float]:
    """The heart in the world, where the middle of the tile (3, 4) is (3.5, 4.5). The map must have ground.

    Where a map names no heart and has a hole in its middle, this is on one of the tiles nearest the middle.
    """
    cells = heart_cells(arena)
    joined = [cell for cell in cells if math.dist(cell, cells[0]) < 2]
    x, y = np.mean(joined if len(joined) in (2, 4) else cells[:1], axis=0).tolist()
    return x + 0.5, y + 0.5


@functools.lru_cache(maxsize=8)
def shrinking(arena: Arena) -> Shrinking:
    distances = [math.inf] * len(arena.tiles)
    hearts = heart_cells(arena) or [Cell(arena.width // 2, arena.height // 2)]
    for x, y in hearts:
        distances[y * arena.width + x] = 0.0
    _spread(arena, distances, [tile in PASSABLE for tile in arena.tiles], _hops_back(arena))
    # Walls, lava and islets then go with the walkable ground nearest to them.
    _spread(arena, distances, [distance == math.inf for distance in distances], {}, cut_corners=True)

    order = [index for index, tile in enumerate(arena.tiles) if tile != Tile.VOID]
    order.sort(key=distances.__getitem__, reverse=True)
    margins = {tile: -LAVA_TILES if tile == Tile.LAVA else CRACK_TILES for tile in Tile}
    first_front = max((distances[index] + margins[Tile(arena.tiles[index])] for index in order), default=0.0)
    return Shrinking(distances, order, first_front + 0.01)


def _hops_back(arena: Arena) -> dict[int, list[int]]:
    """For the index of each tile that a teleporter leads to, those of the tiles that it leads from."""
    hops: dict[int, list[int]] = {}
    for start, end in teleporter_hops(arena):
        hops.setdefault(end.y * arena.width + end.x, []).append(start.y * arena.width + start.x)
    return hops


def _spread(
    arena: Arena,
    distances: list[float],
    enterable: list[bool],
    hops: dict[int, list[int]],
    *,
    cut_corners: bool = False,
) -> None:
    """Dijkstra's search, outwards from every tile that already has a distance."""
    width, height = arena.width, arena.height
    frontier = [(distance, index) for index, distance in enumerate(distances) if distance < math.inf]
    heapq.heapify(frontier)
    while frontier:
        distance, index = heapq.heappop(frontier)
        if distance > distances[index]:
            continue
        for start in hops.get(index, ()):
            if distance + 1 < distances[start]:
                distances[start] = distance + 1
                heapq.heappush(frontier, (distance + 1, start))
        y, x = divmod(index, width)
        for dx, dy, length in _STEPS:
            if not (0 <= x + dx < width and 0 <= y + dy < height):
                continue
            neighbour = index + dy * width + dx
            if not enterable[neighbour] or distance + length >= distances[neighbour]:
                continue
            if cut_corners or not (dx and dy) or enterable[index + dx] or enterable[index + dy * width]:
                distances[neighbour] = distance + length
                heapq.heappush(frontier, (distances[neighbour], neighbour))
