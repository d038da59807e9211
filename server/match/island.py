"""One life of the island, for a warm-up or a round: who is on it, who returns, and how it shrinks."""

from collections.abc import Sequence
from random import Random

from maps.model import Cell
from maps.shrinking import heart_cells
from maps.tiles import GROUND, Tile
from server.hosted_maps.hosted_map import HostedMap
from server.match import placing
from server.match.seat import Seat
from shared.sim.charms.worn import put_on
from shared.sim.geometry import Point
from shared.sim.makeover import AS_DRAWN, Makeover
from shared.sim.spellbook import Spellbook
from shared.sim.stats import Stats
from shared.sim.terrain import ALL_GONE
from shared.sim.units import WIZARD_RADIUS, ticks
from shared.sim.wizard import Status, Wizard
from shared.sim.world import World

PROTECTED_S = 2
LAST_PATCH_TILES = 1.9
"""The ground this near to the heart never crumbles, so that a round's winner has somewhere to stand."""
_UNTIL_RELEASED = 2**62


class Island:
    def __init__(
        self,
        hosted: HostedMap,
        book: Spellbook,
        seats: Sequence[Seat],
        team_count: int,
        rng: Random,
        *,
        held: bool,
        makeover: Makeover = AS_DRAWN,
    ) -> None:
        self.world = World(hosted.arena, book, hosted.shrinking, makeover=makeover)
        self.hosted_map = hosted
        self.book = book
        self.return_ticks: dict[Seat, int] = {}
        """When each wizard last returned, or next will."""
        self.entered: set[Seat] = set()
        """Those who have had a wizard here."""
        self.lined_up: list[Seat] = []
        """Since the referee last asked the rules where they should stand."""
        self._rng = rng
        self._homes = placing.homes_of_teams(hosted, team_count, rng)
        self._held_until = _UNTIL_RELEASED if held else 0
        self.returning: list[Seat] = []
        self._most_alive = 0
        self._shrunk = 0.0
        self._stats_for_all: dict[str, Stats] = {}
        self.line_up(seats)

    def is_in_play(self, seat: Seat) -> bool:
        return seat.id in self.world.wizards or seat in self.returning

    def line_up(self, seats: Sequence[Seat]) -> None:
        """Gives each a fresh wizard, where a round would start it."""
        self.lined_up = list(seats)
        for seat, cell in placing.opening_cells(self.hosted_map, self._homes, seats, self._rng).items():
            self._place(seat, cell)

    def enter(self, seat: Seat) -> None:
        self.withdraw(seat)
        home = self._homes[seat.team] if self._homes else None
        wizard = self._place(seat, placing.quiet_cell(self.hosted_map, self.world, home))
        if self._held_until <= self.world.tick:
            wizard.statuses[Status.PROTECTED] = self.world.tick + ticks(PROTECTED_S)

    def dress(self, seat: Seat) -> None:
        """Puts its charms on its wizard, if it has one."""
        if wizard := self.world.wizards.get(seat.id):
            put_on(wizard, seat.charms)

    def change_everyone(self, source: str, change: Stats) -> None:
        """As `Wizard.change_stats`, for those on the island and those who enter later."""
        self._stats_for_all[source] = change
        for wizard in self.world.wizards.values():
            wizard.change_stats(source, change)

    def move(self, seat: Seat, spot: Point) -> None:
        wizard = self.world.wizards[seat.id]
        wizard.restore(*self.world.terrain.free_spot(*spot, wizard.radius), 0, 0)
        wizard.ground = self.world.terrain.at(wizard.x, wizard.y)

    def return_later(self, seat: Seat, seconds: float) -> None:
        self.withdraw(seat)
        self.returning.append(seat)
        self.return_ticks[seat] = self.world.tick + ticks(seconds)

    def due_to_return(self) -> list[Seat]:
        return [seat for seat in self.returning if self.return_ticks[seat] <= self.world.tick]

    def withdraw(self, seat: Seat) -> None:
        if seat in self.returning:
            self.returning.remove(seat)
        self.world.remove_wizard(seat.id)

    def forget(self, seat: Seat) -> None:
        """Its player has left the room."""
        self.withdraw(seat)
        self.return_ticks.pop(seat, None)
        self.world.forget_wizard(seat.id)
        self.entered.discard(seat)

    def hold_for(self, seconds: float) -> None:
        self._held_until = self.world.tick + ticks(seconds) + 1
        for wizard in self.world.wizards.values():
            wizard.statuses[Status.HELD] = self._held_until

    def shrink(self, lasts_s: float) -> None:
        """By one tick's worth. It goes faster as wizards die, up to twice as fast."""
        dead_share = 1 - len(self.world.wizards) / max(1, self._most_alive)
        self._shrunk += (1 + dead_share) / ticks(lasts_s)
        if self.hosted_map.shrinking.front(self._shrunk) > LAST_PATCH_TILES:
            self.world.terrain.shrink_to(round(self._shrunk * ALL_GONE))

    def close(self, winners: Sequence[Seat]) -> None:
        """The fight is over. Each winning side is left with someone alive, and every living winner on ground."""
        world = self.world
        self.returning.clear()
        world.make_peace()
        for seat in winners:
            if all(wizard.team != seat.team for wizard in world.wizards.values()):
                self._place(seat, heart_cells(self.hosted_map.arena)[0])
        for seat in winners:
            if (wizard := world.wizards.get(seat.id)) and world.terrain.at(wizard.x, wizard.y) not in GROUND:
                self.move(seat, self._ground_near(wizard))

    def _ground_near(self, wizard: Wizard) -> Point:
        """If spells or a script have left none at all, some is laid at the heart."""
        terrain, heart = self.world.terrain, heart_cells(self.hosted_map.arena)[0]
        for x, y in ((wizard.x, wizard.y), heart):
            cells = [cell for cell in terrain.cells_within(x, y, 6) if terrain.at(*cell) in GROUND]
            if cells:
                column, row = min(cells, key=lambda cell: abs(complex(cell[0] + 0.5 - x, cell[1] + 0.5 - y)))
                return column + 0.5, row + 0.5
        self.world.tile_changes.set(heart, Tile.FLOOR)
        return heart.x + 0.5, heart.y + 0.5

    def _place(self, seat: Seat, cell: Cell) -> Wizard:
        self.withdraw(seat)
        spot = self.world.terrain.free_spot(cell.x + 0.5, cell.y + 0.5, WIZARD_RADIUS)
        wizard = self.world.add_wizard(seat.id, seat.team, *spot)
        wizard.learn(seat.spells)
        self.dress(seat)
        for source, change in self._stats_for_all.items():
            wizard.change_stats(source, change)
        self.entered.add(seat)
        self._most_alive = max(self._most_alive, len(self.world.wizards))
        if self._held_until > self.world.tick:
            wizard.statuses[Status.HELD] = self._held_until
        return wizard
