"""A dungeon standing in lava: rooms that grow outwards from a hall, joined by corridors and open bridges.

Every room and corridor is a rectangle at least `WAY_TILES` across, and furniture leaves that much room around it.
"""

import itertools
from random import Random

import numpy as np

from maps.editing.geometry import STAY, Box, Motion
from maps.generating import moods
from maps.generating.plan import MIRRORED, RIM_TILES, ROTATED, Plan, grown, neighbours
from maps.tiles import SOLID, Tile

MAX_ROOMS = 50
WAY_TILES = 3

_NOUNS = "Crypt", "Vaults", "Keep", "Halls", "Cellars", "Bastion", "Forge", "Warren"
_GAP_TILES = 3
_TRIES = 500
_TRANSPOSE = Motion(0, 1, 1, 0)


def plan(rng: Random, side: int) -> Plan | None:
    dungeon = Plan(side, rng.choice([MIRRORED, ROTATED]), rng.choice(moods.INDOORS), _NOUNS)
    rooms, corridors = lay_out(dungeon, rng)
    for box in rooms + corridors:
        dungeon.paint_box(box, Tile.FLOOR)
    if len(rooms) < 2 or dungeon.of(Tile.FLOOR).sum() < min(0.3 * side**2, 60 * side):
        return None
    _raise_walls(dungeon, rng, rooms, corridors)
    for room in rooms:
        _furnish(dungeon, rng, room, is_hall=room is rooms[0])
    for room in rooms[1:]:
        x, y = room.middle
        if dungeon.grid[int(y), int(x)] in SOLID:  # A pillar would shut the light in.
            x, y = (x, room.top + 1) if room.width >= room.height else (room.left + 1, y)
        dungeon.lamps.append((x, y))
    dungeon.flood()
    return dungeon


def lay_out(dungeon: Plan, rng: Random) -> tuple[list[Box], list[Box]]:
    """One room and one corridor for each set of twins. The hall comes first."""
    side = dungeon.side
    least, most = (4, 6) if side < 32 else (max(6, side // 14), max(10, side // 8))
    hall_side = min(rng.randint(most - 1, most + 3), side - 2 * (RIM_TILES + least + _GAP_TILES))
    margin = (side - hall_side + 1) // 2
    hall = Box(margin, margin, side - 2 * margin, side - 2 * margin)
    rooms, everywhere = [hall], [hall]
    corridors: list[Box] = []
    inside = Box(RIM_TILES, RIM_TILES, side - 2 * RIM_TILES, side - 2 * RIM_TILES)
    longest = max(6, side // 14)

    for attempt in range(_TRIES):
        # Large rooms get the first chances, and small ones fill what is left.
        smallest = most - (most - least) * min(3 * attempt, _TRIES) // _TRIES
        parent = rng.choice(everywhere)
        room = _beside(parent, rng.randint(smallest, most), rng.randint(least, most), longest, rng, side)
        copies = dungeon.copies(room)
        if inside.overlap(room) != room or len(everywhere) + len(copies) > MAX_ROOMS:
            continue
        clearance = _grown(room, _GAP_TILES)
        if any(map(clearance.overlap, everywhere + copies[1:])) or not (way := _between(parent, room, longest)):
            continue
        laid = [copy for corridor in corridors for copy in dungeon.copies(corridor)]
        if not any(map(_grown(room, 1).overlap, laid)):
            rooms.append(room)
            corridors.append(way)
            everywhere += copies

    for room, other in itertools.product(rooms, everywhere):
        way = _between(room, other, longest + 2)
        if way is None or any(map(way.overlap, everywhere)):
            continue
        laid = [copy for corridor in corridors for copy in dungeon.copies(corridor)]
        if not any(map(_grown(way, 1).overlap, laid)):
            corridors.append(way)
    return rooms, corridors


def _beside(parent: Box, width: int, height: int, longest: int, rng: Random, side: int) -> Box:
    """Often in line with its parent or with the map's middle, as a builder would put it."""
    turn = rng.choice([STAY, _TRANSPOSE])
    parent = parent.moved(turn)
    gap = rng.choice([_GAP_TILES, rng.randint(_GAP_TILES, longest)])
    left = rng.choice([parent.left - gap - width, parent.left + parent.width + gap])
    anywhere = rng.randint(parent.top - height + WAY_TILES, parent.top + parent.height - WAY_TILES)
    top = rng.choice([anywhere, parent.top, parent.top + parent.height - height, (side - height) // 2])
    return Box(left, top, width, height).moved(turn)


def _between(first: Box, second: Box, longest: int) -> Box | None:
    """The straight corridor in the middle of what two rooms face of each other."""
    for turn in STAY, _TRANSPOSE:
        west, east = sorted([first.moved(turn), second.moved(turn)])
        top, bottom = max(west.top, east.top), min(west.last[1], east.last[1])
        length, facing = east.left - west.last[0] - 1, bottom - top + 1
        if facing >= WAY_TILES and 0 < length <= longest:
            width = WAY_TILES + (facing - WAY_TILES) % 2 + 2 * (facing > 14)
            return Box(west.last[0] + 1, top + (facing - width) // 2, length, width).moved(turn)
    return None


def _raise_walls(dungeon: Plan, rng: Random, rooms: list[Box], corridors: list[Box]) -> None:
    """Corners always stand, but many sides are open to the lava, or nobody could be knocked out."""
    walls = np.zeros(dungeon.grid.shape, bool)
    for room in rooms:
        outer = _grown(room, 1)
        walls[outer.slices] = True
        stub = 2 if min(room.width, room.height) < 9 else 3
        closed = rng.choice([(), (0,), (1,), (2,), (3,), (0, 1), (2, 3)]) if room is not rooms[0] else ()
        sides = [Box(x, outer.top + stub, 1, outer.height - 2 * stub) for x in (outer.left, outer.last[0])]
        sides += [Box(outer.left + stub, y, outer.width - 2 * stub, 1) for y in (outer.top, outer.last[1])]
        for index, opening in enumerate(sides):
            walls[opening.slices] = index in closed
    for corridor in corridors:
        if rng.random() < 0.35:
            walls[_grown(corridor, 1).slices] = True
    walls = dungeon.spread(walls) & ~dungeon.of(Tile.FLOOR)
    # A crack of one tile between two lengths of wall would look like a mistake.
    padded = np.pad(walls, 1)
    cracks = (padded[:-2, 1:-1] & padded[2:, 1:-1]) | (padded[1:-1, :-2] & padded[1:-1, 2:])
    floor = dungeon.of(Tile.FLOOR)
    dungeon.paint(walls & (neighbours(walls) > 1), Tile.WALL)
    dungeon.paint(cracks & ~walls & grown(floor) & ~floor, Tile.BRITTLE)


def _furnish(dungeon: Plan, rng: Random, room: Box, *, is_hall: bool) -> None:
    core = _grown(room, -WAY_TILES)
    if rng.random() < 2 * dungeon.mood.ice_share + 0.15 * is_hall:
        dungeon.paint_box(_grown(room, -2 if min(room.width, room.height) > 6 else -1), Tile.ICE)
    if min(core.width, core.height) >= WAY_TILES + 2:
        thick = 1 + (min(core.width, core.height) >= 8)
        tile = rng.choice([Tile.WALL, Tile.WALL, Tile.BRITTLE, Tile.LAVA] if thick > 1 else [Tile.WALL, Tile.BRITTLE])
        for left, top in itertools.product(_posts(core.left, core.width, thick), _posts(core.top, core.height, thick)):
            dungeon.paint_box(Box(left, top, thick, thick), tile)
    elif min(core.width, core.height) >= 1 and not is_hall:
        large = core.width * core.height >= 4 and min(core.width, core.height) > 1
        dungeon.paint_box(core, Tile.LAVA if large else rng.choice([Tile.WALL, Tile.BRITTLE]))


def _posts(start: int, length: int, thick: int) -> list[int]:
    """Rows of pillars from both ends inwards, which leave the middle free."""
    steps = range(0, (length - WAY_TILES) // 2 - thick + 1, thick + 5)
    return [start + step for step in steps] + [start + length - thick - step for step in steps]


def _grown(box: Box, tiles: int) -> Box:
    return Box(box.left - tiles, box.top - tiles, box.width + 2 * tiles, box.height + 2 * tiles)
