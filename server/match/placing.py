"""Where wizards appear."""

import math
from collections.abc import Sequence
from random import Random

from maps.model import Cell
from maps.tiles import GROUND, SOLID
from server.hosted_maps.hosted_map import HostedMap
from server.match.seat import Seat
from shared.sim.world import World


def opening_cells(hosted: HostedMap, seats: Sequence[Seat], rng: Random) -> dict[Seat, Cell]:
    """Spread out over the map's own spawns first, with team-mates side by side."""
    pool = list(hosted.starts[: max(len(seats), len(hosted.arena.spawns))])
    cells = [pool.pop(rng.randrange(len(pool)))]
    while len(cells) < len(seats):
        farthest = max(pool, key=lambda cell: min(math.dist(cell, taken) for taken in cells))
        pool.remove(farthest)
        cells.append(farthest)

    middle_x, middle_y, turn = hosted.arena.width / 2, hosted.arena.height / 2, rng.uniform(0, math.tau)
    cells.sort(key=lambda cell: (math.atan2(cell.y - middle_y, cell.x - middle_x) + turn) % math.tau)
    team_order = {seat.team: rng.random() for seat in seats}
    in_order = sorted(seats, key=lambda seat: (team_order[seat.team], rng.random()))
    return dict(zip(in_order, cells, strict=False))


def quiet_cell(hosted: HostedMap, world: World) -> Cell:
    """The sound spawn that is farthest from everyone. The map's own are used while there are enough."""

    def merit(cell: Cell) -> tuple[bool, bool, float]:
        gaps = [math.hypot(wizard.x - cell.x - 0.5, wizard.y - cell.y - 0.5) for wizard in world.wizards.values()]
        tile = world.terrain.at(*cell)
        return tile in GROUND, tile not in SOLID, min(gaps, default=0)

    return max(hosted.starts[: max(len(world.wizards) + 1, len(hosted.arena.spawns))], key=merit)
