"""Ways round walls, along belts, through teleporters and out of lava.

Every search is bounded, so a large map costs no more than a small one.
"""

import heapq
import math

from maps.tiles import GROUND, SOLID, Tile
from server.bots.senses import is_safe
from shared.sim.geometry import Point
from shared.sim.terrain import Terrain
from shared.sim.world import World

USUAL_SEARCH_TILES = 250
ERRAND_SEARCH_TILES = 900
"""The rules may send a bot from one end of a map to the other."""

_Cell = tuple[int, int]

_START = (-(2**20), 0)
_EAGER, _WARY = 1.3, 0.9
"""Weights of the A* heuristic. The higher is quicker, but overlooks a belt that is a few steps aside."""
_LEAVE_EARLY_TILES = 3.5
_MOST_PADS_AIMED_AT = 2
_SLOWEST_CROSSING = 0.4
_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_COSTS: dict[int, float] = {Tile.FLOOR: 1, Tile.ICE: 1, Tile.BRITTLE: 6, Tile.LAVA: 8, Tile.VOID: 14}
_RING = [(math.cos(turn * math.tau / 12), math.sin(turn * math.tau / 12)) for turn in range(12)]


def route(world: World, start: Point, goal: Point, most_tiles: int = USUAL_SEARCH_TILES) -> list[Point]:
    """Tile centres to walk through, up to the first teleporter on the way.

    If the goal is too far to find, they lead to the heart, where everyone meets.
    """
    terrain, first, last = world.terrain, _cell_of(*start), _cell_of(*goal)
    pads = world.teleporters.pads if world.teleporters else ()
    exits = {_cell_of(*pad[:2]): _cell_of(*pad[2:4]) for pad in pads if not is_being_left(terrain, pad[2:4], pad[:2])}
    # The start has a name of its own, since a bot that stands on a pad may have to step off it and back on.
    leads_to = exits | {_START: first}
    aims = _aims(first, last, exits)
    came_from: dict[_Cell, _Cell] = {}
    spent = {_START: 0.0}
    frontier = [(0.0, _START)]
    for _ in range(most_tiles):
        if not frontier:
            break
        _, cell = heapq.heappop(frontier)
        here = leads_to.get(cell, cell)
        if last in (cell, here):
            return _way_to(cell, came_from, exits, first)
        for dx, dy in _STEPS:
            x, y = neighbour = here[0] + dx, here[1] + dy
            cost = _COSTS.get(terrain.at(x, y), math.inf)
            if world.conveyors and (belt := world.conveyors.at(x, y)):
                cost = _cost_on_a_belt(belt, dx, dy, world.tuning.walk_tiles_per_s)
            if (cost := cost + spent[cell]) < spent.get(neighbour, math.inf):
                spent[neighbour], came_from[neighbour] = cost, cell
                if exits:
                    left = min(math.dist(exits.get(neighbour, neighbour), aim) + beyond for aim, beyond in aims)
                else:
                    left = math.hypot(last[0] - x, last[1] - y)
                heapq.heappush(frontier, (cost + (_WARY if world.conveyors else _EAGER) * left, neighbour))
    return route_to_heart(terrain, start)


def is_being_left(terrain: Terrain, pad: Point, other: Point) -> bool:
    """Whether the crumbling is nearly at one pad of a pair, and will come to the other later."""
    here = remoteness(terrain, *pad)
    return terrain.progress > 0 and here > terrain.front - _LEAVE_EARLY_TILES and here > remoteness(terrain, *other)


def _cell_of(x: float, y: float) -> _Cell:
    return math.floor(x), math.floor(y)


def _aims(first: _Cell, last: _Cell, exits: dict[_Cell, _Cell]) -> list[tuple[_Cell, float]]:
    """The goal and the likeliest pads, each with how far the goal is from there as the crow flies and teleports."""
    beyond = {pad: math.dist(end, last) for pad, end in exits.items()}
    best = sorted(beyond, key=beyond.__getitem__)[:_MOST_PADS_AIMED_AT]
    for pad, end in exits.items():
        beyond[pad] = min(beyond[pad], *(math.dist(end, other) + beyond[other] for other in best))
    nearest = sorted(beyond, key=lambda pad: math.dist(first, pad) + beyond[pad])[:_MOST_PADS_AIMED_AT]
    return [(last, 0.0), *((pad, beyond[pad]) for pad in {*best, *nearest})]


def _cost_on_a_belt(belt: Point, dx: int, dy: int, walk_tiles_per_s: float) -> float:
    """The time for a step, where plain floor takes 1. Crossing is slower too, since it leans against the drift."""
    along, across = (belt[0] * dx + belt[1] * dy) / walk_tiles_per_s, (belt[0] * dy + belt[1] * dx) / walk_tiles_per_s
    pace = along + math.sqrt(max(_SLOWEST_CROSSING**2, 1 - across**2))
    return 1 / pace if pace > 0.1 else math.inf


def _way_to(cell: _Cell, came_from: dict[_Cell, _Cell], exits: dict[_Cell, _Cell], first: _Cell) -> list[Point]:
    cells: list[_Cell] = []
    while cell != _START:
        cells = [cell] if cell in exits else [cell, *cells]
        cell = came_from[cell]
    return [(x + 0.5, y + 0.5) for x, y in cells if (x, y) != first]


def route_to_heart(terrain: Terrain, start: Point, tiles: int = 8) -> list[Point]:
    x = min(max(int(start[0]), 0), terrain.width - 1)
    y = min(max(int(start[1]), 0), terrain.height - 1)
    way = [(x + 0.5, y + 0.5)]
    for _ in range(tiles):
        options = [(x + dx, y + dy) for dx, dy in ((0, 0), *_STEPS) if terrain.at(x + dx, y + dy) != Tile.WALL]
        best = min(options, default=(x, y), key=lambda cell: remoteness(terrain, *cell))
        if best == (x, y):
            break
        x, y = best
        way.append((x + 0.5, y + 0.5))
    return way


def nearest_safety(terrain: Terrain, x: float, y: float) -> Point:
    for reach in (1, 2, 3, 4.5, 6):
        spots = [(x + dx * reach, y + dy * reach) for dx, dy in _RING]
        for spot in sorted(spots, key=lambda spot: remoteness(terrain, *spot)):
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


def remoteness(terrain: Terrain, x: float, y: float) -> float:
    if not (0 <= x < terrain.width and 0 <= y < terrain.height):
        return math.inf
    return terrain.shrinking.distances[int(y) * terrain.width + int(x)]
