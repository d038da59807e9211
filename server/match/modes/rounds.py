"""Points for kills and for standing last, over several rounds on an island that crumbles."""

from collections import defaultdict
from collections.abc import Sequence

from server.match.modes.mode import Mode
from server.match.round import Round
from server.match.seat import Seat
from server.match.seating import is_a_contest
from shared.sim.events import Event
from shared.sim.units import ticks
from shared.wire.display import Display

STANDING_LAST_POINTS = 2
BOTS_ALONE_S = 10
_OVERTIME_S = 20
_STEADY_ISLAND_S = 120


class Rounds(Mode):
    title = "Rounds"
    summary = "Push the others off before the island crumbles. A kill scores 1, and standing last scores 2."
    has_rounds = has_shop = True

    def __init__(self, round_: Round) -> None:
        super().__init__(round_)
        self._shrink_s = round_.world.terrain.arena.shrink_seconds
        self._just_fallen: list[Seat] = []
        self._bots_alone = False
        self._is_decided = False

    def time_limit_s(self) -> float:
        return self._shrink_s + _OVERTIME_S if self._shrink_s else _STEADY_ISLAND_S

    def return_delay_s(self, seat: Seat) -> None:
        return None

    def before_step(self) -> None:
        self._just_fallen = []

    def on_death(self, seat: Seat, killer: Seat | None) -> None:
        self._just_fallen.append(seat)
        if killer:
            self.round.award(killer.team, 1, [killer])

    def after_step(self, events: Sequence[Event]) -> None:
        round_ = self.round
        if not round_.counts:
            return
        standing = round_.in_play
        self._is_decided = not is_a_contest(standing)
        if not (self._bots_alone or any(seat.holder.is_person for seat in standing)):
            self._hurry_if_people_wait()
        if self._bots_alone or self._shrink_s:
            round_.island.shrink(BOTS_ALONE_S if self._bots_alone else self._shrink_s)

    def is_over(self) -> bool:
        return self._is_decided or self.round.time_is_up or (self._can_skip() and self.round.seating.all_ready)

    def winners(self) -> list[Seat]:
        """The last to fall together tie, as do people who outlast the clock. Of bots, the fittest wins."""
        round_ = self.round
        last = round_.in_play or self._just_fallen
        if self._bots_alone and round_.world.wizards:
            health: dict[int, float] = defaultdict(float)
            for wizard in round_.world.wizards.values():
                health[wizard.team] += wizard.health
            last = [max(last, key=lambda seat: health[seat.team])]
        return round_.seating.team_mates_of(last)

    def reward(self, winners: Sequence[Seat]) -> None:
        """Bots that were cut short get the kills that were left, or skipping ahead would keep points from them."""
        sides = {seat.team for seat in winners}
        kills_left = sum(seat.team not in sides for seat in self.round.in_play) if self._bots_alone else 0
        for side in sides:
            self.round.award(
                side, (STANDING_LAST_POINTS + kills_left) / len(sides), [seat for seat in winners if seat.team == side]
            )
        for seat in winners:
            seat.tally.rounds_won += 1

    def display(self) -> Display:
        return Display(can_skip=self._can_skip())

    def _can_skip(self) -> bool:
        """Not while a person's team is still standing, or they could pick the moment when it is ahead."""
        if not (self._bots_alone and self.round.counts):
            return False
        return not any(seat.holder.is_person for seat in self.round.seating.team_mates_of(self.round.in_play))

    def _hurry_if_people_wait(self) -> None:
        round_ = self.round
        if any(seat.holder.is_person for seat in round_.seating.players):
            self._bots_alone = True
            round_.ticks_left = min(round_.ticks_left or 0, ticks(BOTS_ALONE_S))
            for seat in round_.seating.people:
                seat.ready = False


class Teams(Rounds):
    title = "Teams"
    summary = "Push the other teams off before the island crumbles. Friends push you, but do not hurt."
    team_counts = (2, 3, 4)
