"""One life of the island, for a warm-up or a round: who is on it, who returns, and how it shrinks."""

from collections.abc import Mapping, Sequence
from random import Random

from maps.model import Cell
from server.hosted_maps.hosted_map import HostedMap
from server.match.placing import opening_cells, quiet_cell
from server.match.seat import Seat
from shared.sim.events import Event
from shared.sim.inputs import Input
from shared.sim.spellbook import Spellbook
from shared.sim.terrain import ALL_GONE
from shared.sim.units import WIZARD_RADIUS, ticks
from shared.sim.wizard import FULL_HEALTH, Status, Wizard
from shared.sim.world import World

PROTECTED_S = 2

_UNTIL_RELEASED = 2**62


class Island:
    def __init__(self, hosted: HostedMap, book: Spellbook, seats: Sequence[Seat], rng: Random, *, held: bool) -> None:
        self.world = World(hosted.arena, book, hosted.shrinking)
        self.hosted_map = hosted
        self._held_until = _UNTIL_RELEASED if held else 0
        self._returns: dict[Seat, int] = {}
        self._entered = 0
        self._shrunk = 0.0
        for seat, cell in opening_cells(hosted, seats, rng).items():
            self._place(seat, cell)

    def step(self, inputs: Mapping[int, Input]) -> list[Event]:
        if self._returns:
            for seat in [seat for seat, tick in self._returns.items() if tick <= self.world.tick]:
                self.enter(seat)
        return self.world.step(inputs)

    def enter(self, seat: Seat) -> None:
        self.withdraw(seat)
        wizard = self._place(seat, quiet_cell(self.hosted_map, self.world))
        if self._held_until <= self.world.tick:
            wizard.statuses[Status.PROTECTED] = self.world.tick + ticks(PROTECTED_S)

    def return_later(self, seat: Seat, seconds: float) -> None:
        self._returns[seat] = self.world.tick + ticks(seconds)

    def withdraw(self, seat: Seat) -> None:
        self._returns.pop(seat, None)
        self.world.remove_wizard(seat.id)

    def release_in(self, seconds: float) -> None:
        self._held_until = self.world.tick + ticks(seconds) + 1
        for wizard in self.world.wizards.values():
            wizard.statuses[Status.HELD] = self._held_until

    def make_whole(self, seats: Sequence[Seat]) -> None:
        """A wizard who is held cannot step out of a mover's way, so whatever that has cost is given back."""
        for seat in seats:
            wizard = self.world.wizards.get(seat.id)
            if wizard is None or wizard.health < FULL_HEALTH:
                self.enter(seat)

    def shrink(self, lasts_s: float) -> None:
        """By one tick's worth. It goes faster as wizards die, up to twice as fast."""
        dead_share = 1 - len(self.world.wizards) / max(1, self._entered)
        self._shrunk += (1 + dead_share) / ticks(lasts_s)
        self.world.terrain.shrink_to(round(self._shrunk * ALL_GONE))

    def _place(self, seat: Seat, cell: Cell) -> Wizard:
        spot = self.world.terrain.free_spot(cell.x + 0.5, cell.y + 0.5, WIZARD_RADIUS)
        wizard = self.world.add_wizard(seat.id, seat.team, *spot)
        wizard.learn(seat.spells)
        self._entered = max(self._entered, len(self.world.wizards))
        if self._held_until > self.world.tick:
            wizard.statuses[Status.HELD] = self._held_until
        return wizard
