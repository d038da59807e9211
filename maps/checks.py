"""What keeps a map from being played."""

from collections import Counter
from dataclasses import dataclass

from maps.errors import UserError
from maps.model import Arena, Cell
from maps.shrinking import heart_cells
from maps.tiles import GROUND, PASSABLE, Tile

MIN_SPAWNS = 2

_PLACES = {Tile.WALL: "in a wall", Tile.BRITTLE: "in a brittle wall", Tile.LAVA: "on lava", Tile.VOID: "in the void"}


@dataclass(frozen=True)
class Problem:
    message: str
    spot: Cell | None = None


def problems(arena: Arena) -> list[Problem]:
    found = []
    if len(arena.spawns) < MIN_SPAWNS:
        found.append(Problem(f"too few spawns: it has {len(arena.spawns)} and needs at least {MIN_SPAWNS}"))

    standing = []
    for spawn, count in Counter(arena.spawns).items():
        if count > 1:
            found.append(Problem(f"{count} spawns share the tile {spawn.x},{spawn.y}", spawn))
        if arena.tile(*spawn) in GROUND:
            standing.append(spawn)
        else:
            found.append(Problem(f"the spawn at {spawn.x},{spawn.y} is {_PLACES[arena.tile(*spawn)]}", spawn))
    if not standing:
        return found

    connected = mainland(arena, standing)
    for spawn in standing:
        if spawn not in connected:
            found.append(Problem(f"the spawn at {spawn.x},{spawn.y} is cut off from the others", spawn))
    hearts = heart_cells(arena)
    if not any(cell in connected for cell in hearts):
        spot = hearts[0] if hearts else Cell(*map(int, arena.heart or (0, 0)))
        found.append(Problem(f"the heart at {spot.x},{spot.y} cannot be reached from the spawns", spot))
    return found


def require_playable(arena: Arena, called: str) -> Arena:
    if found := problems(arena):
        raise UserError(f"{called} cannot be played: {found[0].message}")
    return arena


def mainland(arena: Arena, spawns: list[Cell]) -> set[tuple[int, int]]:
    """The stretch of ground that holds the most spawns."""
    regions: list[set[tuple[int, int]]] = []
    for spawn in spawns:
        if not any(spawn in region for region in regions):
            regions.append(_reachable(arena, spawn))
    return max(regions, key=lambda region: (sum(spawn in region for spawn in spawns), len(region)))


def _reachable(arena: Arena, start: Cell) -> set[tuple[int, int]]:
    width, height, tiles = arena.width, arena.height, arena.tiles
    reached: set[tuple[int, int]] = {start}
    frontier: list[tuple[int, int]] = [start]
    while frontier:
        x, y = frontier.pop()
        for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            inside = 0 <= cell[0] < width and 0 <= cell[1] < height
            if inside and cell not in reached and tiles[cell[1] * width + cell[0]] in PASSABLE:
                reached.add(cell)
                frontier.append(cell)
    return reached
