"""The island as a script sees it: its tiles and zones, and who has come, gone and crossed into what."""

import math
from collections.abc import Callable, Iterator

from maps.tiles import Tile
from server.match.round import Round
from server.match.seat import Seat
from server.scripting.places import zones_at
from server.scripting.tile_queue import TileQueue
from shared.sim.wizard import Wizard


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
        self._players: dict[int, Seat] = {}

    def facts(self) -> dict[str, object]:
        return {
            "width": self._arena.width,
            "height": self._arena.height,
            "zones": [zone._asdict() for zone in self._arena.zones],
            "zone_numbers": {name: number for number, name in enumerate(self._zone_names)},
            "tile_words": [tile.word for tile in sorted(Tile)],
        }

    def host(self) -> dict[str, Callable[..., object]]:
        return {
            "wizard": self._describe,
            "living": self._living,
            "middle": self._middle,
            "tile": self.tiles.tile,
            "set_tile": self.tiles.set_tile,
        }

    # What has happened since it last looked.

    def departures(self) -> list[tuple[int, str]]:
        """The zones left by dying, or by going from the island."""
        gone = [wizard for wizard in self._zones if not self._is_alive(wizard)]
        for wizard in gone:
            del self._cells[wizard]
        return [(wizard.id, name) for wizard in gone for name in self._zones.pop(wizard)]

    def quitters(self) -> list[int]:
        """Those who had a wizard here, and have left the room or now only watch."""
        seats = self._round.seating.seats
        gone = [it.id for it in self._players.values() if seats.get(it.id) is not it or not it.holder.plays]
        for wizard_id in gone:
            del self._players[wizard_id]
        return gone

    def has_newcomers(self) -> bool:
        return any(self.known.get(wizard.id) is not wizard for wizard in self._world.wizards.values())

    def newcomers(self) -> list[Wizard]:
        new = [wizard for wizard in self._world.wizards.values() if self.known.get(wizard.id) is not wizard]
        for wizard in new:
            self.known[wizard.id], self._players[wizard.id] = wizard, self._round.seating.seats[wizard.id]
        return new

    def crossings(self) -> Iterator[tuple[str, int, str]]:
        for wizard in self._world.wizards.values():
            cell = math.floor(wizard.x), math.floor(wizard.y)
            if cell != self._cells.get(wizard):
                before, now = self._zones.get(wizard, []), zones_at(self._arena, *cell)
                self._cells[wizard], self._zones[wizard] = cell, now
                yield from (("on_leave", wizard.id, name) for name in before if name not in now)
                yield from (("on_enter", wizard.id, name) for name in now if name not in before)

    def _is_alive(self, wizard: Wizard) -> bool:
        return self._world.wizards.get(wizard.id) is wizard

    # What the script calls.

    def _describe(self, wizard_id: int) -> tuple[bool, int, float, float, float, float]:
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

    def _middle(self, zone_number: int) -> tuple[float, float]:
        parts = [zone for zone in self._arena.zones if zone.name == self._zone_names[zone_number]]
        x = min(it.x for it in parts) + max(it.x + it.width - 1 for it in parts)
        y = min(it.y for it in parts) + max(it.y + it.height - 1 for it in parts)
        return x / 2, y / 2
