"""Runs one round by its rules: steps the island, counts deaths, lets wizards in, and says who won."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from server.match import gold
from server.match.modes.mode import Mode
from server.match.round import Round
from server.match.rules import BotGoal, Rules
from server.match.seat import Seat
from server.match.seating import is_a_contest
from shared.sim import harm
from shared.sim.events import Event, WizardDied, WizardHit
from shared.sim.inputs import Input
from shared.sim.units import TICK_S
from shared.sim.wizard import FULL_HEALTH
from shared.wire.display import NOTHING, Display

WARMUP_RETURN_S = 2

AnswerT = TypeVar("AnswerT")


class Referee:
    def __init__(self, round_: Round, mode: Mode, others: Sequence[Rules]) -> None:
        """The others, such as the map's script, are asked before the mode, and in their order."""
        self.round, self._island, self.mode = round_, round_.island, mode
        self._rules = [*others, mode]
        for rules in self._rules:
            rules.begin()
        self._place_the_lined_up()

    @property
    def takes_newcomers(self) -> bool:
        """Whether someone who joins now plays this round, so that a bot can make way at once."""
        phase, players = self.round.phase, self.round.seating.players
        return phase in ("warmup", "shop", "countdown") or (
            phase == "fight" and all(self.mode.return_delay_s(seat) is not None for seat in players)
        )

    def step(self, inputs: Mapping[int, Input]) -> list[Event]:
        for rules in self._rules:
            rules.before_step()
        for seat in self._island.due_to_return():
            self.enter(seat)
        events = self._island.world.step(inputs)
        if self.round.phase in ("warmup", "fight"):
            if events:
                self._count(events)
            for rules in self._rules:
                rules.after_step(events)
            self._place_the_lined_up()
        return events

    def admit(self, seat: Seat) -> None:
        """For someone who starts to play, or changes sides. In a fight they wait as the dead do, and never less."""
        if self.round.phase == "fight":
            self._island.withdraw(seat)
            if (delay_s := self.mode.return_delay_s(seat)) is not None:
                still_due_s = (self._island.return_ticks.get(seat, 0) - self._island.world.tick) * TICK_S
                self._island.return_later(seat, max(delay_s, still_due_s))
        elif self.takes_newcomers:
            self.enter(seat)

    def enter(self, seat: Seat) -> None:
        self._island.enter(seat)
        self._move_to_entry(seat)

    def concede(self, seat: Seat) -> None:
        """Leaving counts as a death if an enemy would get the kill, so that nobody is cheated of one."""
        world = self._island.world
        wizard = world.wizards.get(seat.id)
        killer = self.round.seating.seats.get(harm.death_of(world, wizard).killer) if wizard else None
        if killer and self.round.counts:
            self._island.withdraw(seat)
            self._count_death(seat, killer)

    def begin_fight(self) -> None:
        """A wizard who is held cannot step out of a mover's way, so whatever that has cost is given back."""
        for seat in self.round.seating.players:
            wizard = self._island.world.wizards.get(seat.id)
            if wizard is None or wizard.health < FULL_HEALTH:
                self.enter(seat)
        self.round.set_clock(self.mode.time_limit_s())

    def is_over(self) -> bool:
        return any(rules.is_over() for rules in self._rules)

    def end(self) -> None:
        for rules in self._rules:
            rules.end()

    def end_fight(self) -> list[Seat]:
        """Gives the winners. If the other sides have all gone, those are whoever stayed."""
        self.end()
        players = self.round.seating.players
        winners = (self._ask(lambda rules: rules.winners()) or []) if is_a_contest(players) else players
        self.mode.reward(winners)
        self._island.close(winners)
        return winners

    def bot_goal(self, seat: Seat) -> BotGoal | None:
        return self._ask(lambda rules: rules.bot_goal(seat))

    def display(self) -> Display:
        shown = self.mode.display()
        for rules in reversed(self._rules[:-1]):
            if (more := rules.display()) is not NOTHING:
                shown = shown.under(more)
        return shown

    def _ask(self, question: Callable[[Rules], AnswerT | None]) -> AnswerT | None:
        return next((answer for rules in self._rules if (answer := question(rules)) is not None), None)

    def _place_the_lined_up(self) -> None:
        while self._island.lined_up:
            if (seat := self._island.lined_up.pop(0)).id in self._island.world.wizards:
                self._move_to_entry(seat)

    def _move_to_entry(self, seat: Seat) -> None:
        if spot := self._ask(lambda rules: rules.entry_spot(seat)):
            self._island.move(seat, spot)
        for rules in self._rules:
            rules.on_entry(seat)

    def _plan_return(self, seat: Seat) -> None:
        delay_s = self._ask(lambda rules: rules.return_delay_s(seat)) if self.round.counts else WARMUP_RETURN_S
        if delay_s is not None:
            self._island.return_later(seat, delay_s)

    def _count(self, events: list[Event]) -> None:
        seats = self.round.seating.seats
        for event in events:
            if isinstance(event, WizardHit) and self.round.counts and event.owner in seats:
                seats[event.owner].tally.damage += event.damage
            elif isinstance(event, WizardDied):
                self._count_death(seats[event.wizard], seats.get(event.killer))

    def _count_death(self, seat: Seat, killer: Seat | None) -> None:
        if self.round.counts:
            seat.tally.deaths += 1
            if killer:
                killer.tally.kills += 1
                gold.pay_for_kill(killer, self._island.book)
        # The mode goes first here, so that a script sees the scores with this kill in them.
        for rules in reversed(self._rules):
            rules.on_death(seat, killer)
        self._plan_return(seat)
