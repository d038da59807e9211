"""Ways round walls and out of lava. Every search is bounded, so a large map costs no more than a small one."""

import heapq
import math

from maps.tiles import GROUND, SOLID, Tile
from server.bots.senses import is_safe
from shared.sim.geometry import Point
from shared.sim.terrain import Terrain

_MOST_TILES_SEARCHED = 250
_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_COSTS: dict[int, float] = {Tile.FLOOR: 1, Tile.ICE: 1, Tile.BRITTLE: 6, Tile.LAVA: 8, Tile.VOID: 14}
_RING = [(math.cos(turn * math.tau / 12), math.sin(turn * math.tau / 12)) for turn in range(12)]


def route(terrain: Terrain, start: Point, goal: Point) -> list[Point]:
    """Tile centres to walk through. If the goal is too far to find, they lead to the heart, where everyone meets."""
    first, last = (math.floor(start[0]), math.floor(start[1])), (math.floor(goal[0]), math.floor(goal[1]))
    came_from: dict[tuple[int, int], tuple[int, int]] = {first: first}
    spent = {first: 0.0}
    frontier = [(0.0, first)]
    for _ in range(_MOST_TILES_SEARCHED):
        if not frontier:
            break
        _, cell = heapq.heappop(frontier)
        if cell == last:
            way = []
            while cell != first:
                way.append((cell[0] + 0.5, cell[1] + 0.5))
                cell = came_from[cell]
            return way[::-1]
        for dx, dy in _STEPS:
            x, y = neighbour = cell[0] + dx, cell[1] + dy
            cost = spent[cell] + _COSTS.get(terrain.at(x, y), math.inf)
            if cost < spent.get(neighbour, math.inf):
                spent[neighbour], came_from[neighbour] = cost, cell
                heapq.heappush(frontier, (cost + 1.3 * math.hypot(last[0] - x, last[1] - y), neighbour))
    return route_to_heart(terrain, start)


def route_to_heart(terrain: Terrain, start: Point, tiles: int = 8) -> list[Point]:
    x = min(max(int(start[0]), 0), terrain.width - 1)
    y = min(max(int(start[1]), 0), terrain.height - 1)
    way = [(x + 0.5, y + 0.5)]
    for _ in range(tiles):
        options = [(x + dx, y + dy) for dx, dy in ((0, 0), *_STEPS) if terrain.at(x + dx, y + dy) != Tile.WALL]
        best = min(options, default=(x, y), key=lambda cell: _remoteness(terrain, *cell))
        if best == (x, y):
            break
        x, y = best
        way.append((x + 0.5, y + 0.5))
    return way


def nearest_safety(terrain: Terrain, x: float, y: float) -> Point:
    for reach in (1, 2, 3, 4.5, 6):
        spots = [(x + dx * reach, y + dy * reach) for dx, dy in _RING]
        for spot in sorted(spots, key=lambda spot: _remoteness(terrain, *spot)):
            if is_safe(terrain, *spot) and terrain.in_sight(x, y, *spot):
                return spot
    return next_stop(terrain, x, y, route_to_heart(terrain, (x, y)))


def next_stop(terrain: Terrain, x: float, y: float, way: list[Point]) -> Point:
    """The farthest of the next few points that lies straight ahead. Those already passed are dropped from `way`."""
    if not way:
        return x, y
    del way[: min(range(min(len(way), 6)), key=lambda index: math.dist(way[index], (x, y)))]
    for stop in reversed(way[2:4]):
        midway = terrain.at((x + stop[0]) / 2, (y + stop[1]) / 2)
        if midway in GROUND and terrain.at(x, stop[1]) not in SOLID and terrain.at(stop[0], y) not in SOLID:
            return stop
    return way[min(1, len(way) - 1)]


def _remoteness(terrain: Terrain, x: float, y: float) -> float:
    if not (0 <= x < terrain.width and 0 <= y < terrain.height):
        return math.inf
    return terrain.shrinking.distances[int(y) * terrain.width + int(x)]
