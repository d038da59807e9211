"""What keeps a map from being played."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from maps.errors import UserError
from maps.model import Arena, Cell
from maps.regions import Mask, numbered, tiles_of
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
            place = _PLACES[arena.tile(*spawn)] if arena.contains(*spawn) else "outside the grid"
            found.append(Problem(f"the spawn at {spawn.x},{spawn.y} is {place}", spawn))
    if not standing:
        return found

    connected = mainland(arena, standing)
    for spawn in standing:
        if not connected[spawn.y, spawn.x]:
            found.append(Problem(f"the spawn at {spawn.x},{spawn.y} is cut off from the others", spawn))
    hearts = heart_cells(arena)
    if not any(connected[y, x] for x, y in hearts):
        spot = hearts[0] if hearts else Cell(*map(int, arena.heart or (0, 0)))
        found.append(Problem(f"the heart at {spot.x},{spot.y} cannot be reached from the spawns", spot))
    return found


def require_playable(arena: Arena, called: str) -> Arena:
    if found := problems(arena):
        raise UserError(f"{called} cannot be played: {found[0].message}")
    return arena


def mainland(arena: Arena, spawns: list[Cell]) -> Mask:
    """The stretch of ground that holds the most spawns, all of which must stand on ground."""
    regions = numbered(tiles_of(arena, PASSABLE))
    held = Counter(int(regions[y, x]) for x, y in spawns)
    sizes = np.bincount(regions.ravel())
    return np.equal(regions, max(held, key=lambda region: (held[region], sizes[region])))
