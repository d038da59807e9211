"""Where wizards appear. Alone they start far apart, and team-mates start together, at their team's home."""

import math
from collections import deque
from collections.abc import Sequence
from random import Random

from maps.model import Arena, Cell
from maps.tiles import GROUND, SOLID
from server.hosted_maps.hosted_map import HostedMap
from server.match.seat import Seat
from shared.sim.world import World

_ELBOW_ROOM_TILES = 2
_MOST_TILES_SEARCHED = 400

Home = list[Cell]
"""A team's spawns, the best first."""


def homes_of_teams(hosted: HostedMap, team_count: int, rng: Random) -> list[Home]:
    """The spawns that the map gives to each team. If it leaves one out, all the spawns are shared out by nearness."""
    arena, teams = hosted.arena, range(team_count)
    given = [[spawn.cell for spawn in arena.spawns if spawn.team_number == team] for team in teams]
    if all(given):
        return given
    pool = list(hosted.starts[: max(team_count, len(arena.spawns))])
    homes = [[anchor] for anchor in _anchors(arena, pool, team_count, rng)]
    spare = [cell for cell in pool if [cell] not in homes]
    for cell in sorted(spare, key=lambda cell: min(math.dist(cell, home[0]) for home in homes)):
        min(homes, key=lambda home: (round(math.dist(cell, home[0]) / _ELBOW_ROOM_TILES), len(home))).append(cell)
    return homes


def opening_cells(hosted: HostedMap, homes: list[Home], seats: Sequence[Seat], rng: Random) -> dict[Seat, Cell]:
    shuffled = rng.sample(seats, len(seats))
    if not homes:
        pool = list(hosted.starts[: max(len(seats), len(hosted.arena.spawns))])
        return dict(zip(shuffled, _far_apart(pool, len(seats), rng), strict=True))
    cells: dict[Seat, Cell] = {}
    for team, home in enumerate(homes):
        members = [seat for seat in shuffled if seat.team == team]
        cells.update(zip(members, _widened(hosted, home, len(members)), strict=False))
    return cells


def quiet_cell(hosted: HostedMap, world: World, home: Home | None) -> Cell:
    """The sound spawn that is farthest from everyone. The map's own are used while there are enough."""

    def merit(cell: Cell) -> tuple[bool, bool, float]:
        gaps = [math.hypot(wizard.x - cell.x - 0.5, wizard.y - cell.y - 0.5) for wizard in world.wizards.values()]
        tile = world.terrain.at(*cell)
        return tile in GROUND, tile not in SOLID, min(gaps, default=0)

    anywhere = hosted.starts[: max(len(world.wizards) + 1, len(hosted.arena.spawns))]
    if home:
        best = max(home, key=merit)
        if merit(best) < (True, True, 1):
            best = max(_widened(hosted, home, len(home) + len(world.wizards)), key=merit)
        if merit(best)[0]:
            return best
    return max(anywhere, key=merit)


def _anchors(arena: Arena, pool: list[Cell], team_count: int, rng: Random) -> list[Cell]:
    """A spawn for each team to gather round: the nearest to its goal if all have goals, and otherwise far apart."""
    goals = [next((goal for goal in arena.goals if goal.team_number == team), None) for team in range(team_count)]
    if not all(goals):
        return _far_apart(pool, team_count, rng)
    anchors: list[Cell] = []
    for x, y, width, height, _ in filter(None, goals):
        free = [cell for cell in pool if cell not in anchors] or pool
        anchors.append(min(free, key=lambda cell: math.dist(cell, (x + width / 2 - 0.5, y + height / 2 - 0.5))))
    return anchors


def _far_apart(pool: Sequence[Cell], count: int, rng: Random) -> list[Cell]:
    left = list(pool)
    cells = [left.pop(rng.randrange(len(left)))]
    while len(cells) < count:
        cells.append(max(left, key=lambda cell: min(math.dist(cell, taken) for taken in cells)))
        left.remove(cells[-1])
    return cells[:count]


def _widened(hosted: HostedMap, home: Home, count: int) -> list[Cell]:
    """A home with too few spawns gets the nearest sound ground. On a tiny map, tiles may be used twice."""
    cells, seen, frontier = list(home), set(home), deque(home)
    while frontier and len(cells) < count and len(seen) < _MOST_TILES_SEARCHED:
        x, y = cell = frontier.popleft()
        around = [Cell(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        ground = [near for near in around if hosted.arena.tile(*near) in GROUND]
        if len(ground) == len(around) and all(math.dist(cell, taken) >= _ELBOW_ROOM_TILES for taken in cells):
            cells.append(cell)
        frontier.extend(near for near in ground if near not in seen)
        seen.update(ground)
    cells += sorted(seen - set(cells), key=lambda cell: math.dist(cell, home[0]))[: max(0, count - len(cells))]
    return [cells[number % len(cells)] for number in range(count)]
