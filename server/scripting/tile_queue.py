"""A script's changes to the terrain, let through no faster than clients and the physics can follow."""

import re
from itertools import islice

from maps.tiles import SOLID, Tile
from shared.sim.units import MAX_WIZARDS, TICK_S
from shared.sim.world import World

MOST_WAITING = 4096
EDITS_A_TICK = 32
EDITS_A_SECOND = 120
BURST_EDITS = 256
"""With the rate, this keeps a client that is silent for ten seconds well under its limit of unacknowledged events."""

_WALLS_AN_EDIT = 4
_WALL = re.compile(b"[" + bytes(sorted(SOLID)) + b"]+")


class TileQueue:
    """No wall rises on a spawn or under a wizard, since the way out of solid rock is slow to find."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._spawns = set(world.terrain.arena.spawn_cells)
        self._waiting: dict[tuple[int, int], Tile] = {}
        self._allowance = float(BURST_EDITS)

    def tile(self, x: int, y: int) -> int:
        """As it will be, so that a script reads back what it wrote."""
        return int(self._waiting.get((x, y), self._world.terrain.at(x, y)))

    def set_tile(self, x: int, y: int, tile: int) -> bool:
        if not self._world.terrain.arena.contains(x, y) or (tile in SOLID and (x, y) in self._spawns):
            return False
        if len(self._waiting) >= MOST_WAITING and (x, y) not in self._waiting:
            return False
        self._waiting[x, y] = Tile(tile)
        return True

    def apply_some(self) -> None:
        self._allowance = min(BURST_EDITS, self._allowance + EDITS_A_SECOND * TICK_S)
        if not self._waiting:
            return
        occupied = {(int(wizard.x), int(wizard.y)) for wizard in self._world.wizards.values()}
        next_up = islice(self._waiting.items(), EDITS_A_TICK + MAX_WIZARDS)
        ready = [(cell, tile) for cell, tile in next_up if not (tile in SOLID and cell in occupied)]
        for cell, tile in ready[:EDITS_A_TICK]:
            if self._allowance < 1:
                return
            self._allowance -= self._cost(*cell, tile)
            del self._waiting[cell]
            self._world.tile_changes.set(cell, tile)

    def _cost(self, x: int, y: int, tile: Tile) -> int:
        """Raising or razing a wall makes the physics rebuild every wall of that row and column."""
        tiles, width = self._world.terrain.tiles, self._world.terrain.width
        if (tile in SOLID) == (tiles[y * width + x] in SOLID):
            return 1
        walls = len(_WALL.findall(tiles[y * width : (y + 1) * width])) + len(_WALL.findall(tiles[x::width]))
        return 1 + walls // _WALLS_AN_EDIT
