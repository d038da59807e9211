"""The island as a script sees it, and what it may do there. api.lua has checked that the numbers are finite."""

import math
from collections.abc import Callable, Iterator

from maps.tiles import Tile
from server.match.round import Round
from server.scripting.tile_queue import TileQueue
from shared.sim import harm
from shared.sim.units import NOBODY, TOP_SPEED_TILES_PER_S
from shared.sim.wizard import FULL_HEALTH, Status, Wizard


class ScriptWorld:
    def __init__(self, round_: Round) -> None:
        world = round_.world
        self.tiles = TileQueue(world)
        self.known: dict[int, Wizard] = {}
        """The latest wizard of each id, living or not."""
        self._world = world
        self._round = round_
        self._arena = world.terrain.arena
        self._zone_names = sorted({zone.name for zone in self._arena.zones})
        self._cells: dict[Wizard, tuple[int, int]] = {}
        self._zones: dict[Wizard, list[str]] = {}

    def facts(self) -> dict[str, object]:
        return {
            "width": self._arena.width,
            "height": self._arena.height,
            "zones": [zone._asdict() for zone in self._arena.zones],
            "zone_numbers": {name: number for number, name in enumerate(self._zone_names)},
            "tile_words": {tile.value: tile.word for tile in Tile},
            "tile_numbers": {tile.word: tile.value for tile in Tile},
        }

    def host(self) -> dict[str, Callable[..., object]]:
        return {
            "wizard": self._describe,
            "living": self._living,
            "tile": self.tiles.tile,
            "set_tile": self.tiles.set_tile,
            "push": self._push,
            "heal": self._heal,
            "score": self._score,
        }

    # What has happened since it last looked.

    def departures(self) -> list[tuple[int, str]]:
        """The zones left by dying, or by going from the island."""
        gone = [wizard for wizard in self._zones if not self._is_alive(wizard)]
        for wizard in gone:
            del self._cells[wizard]
        return [(wizard.id, name) for wizard in gone for name in self._zones.pop(wizard)]

    def has_newcomers(self) -> bool:
        return any(self.known.get(wizard.id) is not wizard for wizard in self._world.wizards.values())

    def newcomers(self) -> list[Wizard]:
        new = [wizard for wizard in self._world.wizards.values() if self.known.get(wizard.id) is not wizard]
        self.known.update((wizard.id, wizard) for wizard in new)
        return new

    def crossings(self) -> Iterator[tuple[str, int, str]]:
        for wizard in self._world.wizards.values():
            cell = math.floor(wizard.x), math.floor(wizard.y)
            if cell != self._cells.get(wizard):
                before, now = self._zones.get(wizard, []), self._zones_at(*cell)
                self._cells[wizard], self._zones[wizard] = cell, now
                yield from (("on_leave", wizard.id, name) for name in before if name not in now)
                yield from (("on_enter", wizard.id, name) for name in now if name not in before)

    def _zones_at(self, x: int, y: int) -> list[str]:
        zones = self._arena.zones
        return sorted({zone.name for zone in zones if 0 <= x - zone.x < zone.width and 0 <= y - zone.y < zone.height})

    def _is_alive(self, wizard: Wizard) -> bool:
        return self._world.wizards.get(wizard.id) is wizard

    # What the script calls.

    def _describe(self, wizard_id: int) -> tuple[bool, int, float, float, float, float]:
        """Its position is counted as in a map's file, where a whole number is the middle of a tile."""
        wizard = self.known[wizard_id]
        alive = self._is_alive(wizard)
        health, seat = wizard.health if alive else 0, self._round.seating.seats.get(wizard_id)
        return alive, wizard.team, wizard.x - 0.5, wizard.y - 0.5, health, seat.tally.score if seat else 0

    def _living(self, zone_number: int | None) -> int:
        """One bit for each id."""
        return sum(
            1 << wizard.id
            for wizard in self.known.values()
            if self._is_alive(wizard)
            and (zone_number is None or self._zone_names[zone_number] in self._zones.get(wizard, ()))
        )

    def _push(self, wizard_id: int, dx_tiles: float, dy_tiles: float) -> None:
        """However many pushes are piled up, their sum stays within the top speed."""
        wizard = self._world.wizards.get(wizard_id)
        if wizard is None or Status.HELD in wizard.statuses:
            return
        had_x = sum(push.vx for push in wizard.pushes if push.owner == NOBODY)
        had_y = sum(push.vy for push in wizard.pushes if push.owner == NOBODY)
        decay_per_s = self._world.tuning.push_decay_per_s
        vx, vy = had_x + dx_tiles * decay_per_s, had_y + dy_tiles * decay_per_s
        excess = max(1.0, math.hypot(vx, vy) / TOP_SPEED_TILES_PER_S)
        harm.push(self._world, wizard, NOBODY, vx / excess - had_x, vy / excess - had_y)

    def _heal(self, wizard_id: int, health: float) -> None:
        wizard = self._world.wizards.get(wizard_id)
        if wizard is None or (health < 0 and (Status.HELD in wizard.statuses or wizard.is_untouchable)):
            return
        wizard.health = min(FULL_HEALTH, max(0.0, wizard.health + health))

    def _score(self, wizard_id: int, points: float) -> bool:
        seat = self._round.seating.seats.get(wizard_id)
        if seat is None or not (seat.holder.plays and self._round.counts):
            return False
        self._round.award(seat.team, points, [seat])
        return True
