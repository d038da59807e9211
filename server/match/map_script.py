"""A map's script as a set of `Rules`: each hook calls the Lua function for it, and an error switches the script off."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from server.match.round import Round
from server.match.rules import BotGoal, Rules
from server.match.seat import Seat
from server.scripting.budget import BROUGHT_S_AT_ONCE, Budget
from server.scripting.fault import ScriptFault
from shared.base.rate_limit import RateLimit
from shared.base.text import plain
from shared.sim.events import Event
from shared.sim.geometry import Point
from shared.sim.units import TICK_S
from shared.wire.display import Display
from shared.wire.messages import MAX_SENTENCE_CHARS

if TYPE_CHECKING:
    from server.scripting.run import ScriptRun

SPEECH_BURST = 5
SPEAK_EVERY_S = 2
_OLDEST_GOAL_TICKS = 20

ArgumentsT = ParamSpec("ArgumentsT")
AnswerT = TypeVar("AnswerT")


class MapScripts:
    """A script starts afresh on each island, but its budget and its being switched off last until the podium is over.

    They are kept for each map, so that going to another map and back in the warm-up gains nothing either.
    """

    def __init__(self) -> None:
        self._budgets: dict[str, Budget] = {}
        self.errors: dict[str, str] = {}
        """Why each script that is switched off was, by its map's digest."""
        self._speech = RateLimit(SPEECH_BURST, SPEAK_EVERY_S)
        self._ticks = 0

    def rules_for(self, round_: Round, mode: str) -> Rules | None:
        hosted = round_.island.hosted_map
        if not hosted.bytecode or hosted.digest in self.errors:
            return None
        # Lua is loaded only by a server that comes to need it.
        from server.scripting.run import ScriptRun

        budget = self._budgets.setdefault(hosted.digest, Budget(BROUGHT_S_AT_ONCE) if hosted.is_brought else Budget())
        run = ScriptRun(round_, mode, budget, self._may_speak)
        return _ScriptRules(round_, run, on_fault=lambda why: self.errors.update({hosted.digest: why}))

    def next_tick(self) -> None:
        self._ticks += 1

    def forgive(self) -> None:
        self._budgets.clear()
        self.errors.clear()

    def _may_speak(self, how: str) -> bool:
        return self._speech.take(how, self._ticks * TICK_S)


class _ScriptRules(Rules):
    def __init__(self, round_: Round, run: ScriptRun, on_fault: Callable[[str], None]) -> None:
        super().__init__(round_)
        self._run, self._on_fault = run, on_fault
        self._has_begun = self._is_running = False
        self._winning_side: int | None = None
        self._goals: dict[Seat, tuple[int, BotGoal | None]] = {}
        """Each bot's latest, with its tick."""
        self._goal_tick = -1

    def begin(self) -> None:
        """A new room's first island is made before anyone has sat down, so there the script waits for them."""
        if self.round.world.wizards:
            self._has_begun = self._is_running = True
            self._attempt(self._run.begin)

    def before_step(self) -> None:
        if not self._has_begun:
            self.begin()
            self.round.island.lined_up += self.round.in_play
        self._attempt(self._run.next_tick)

    def on_entry(self, seat: Seat) -> None:
        self._attempt(self._run.on_entry, seat.id)

    def on_death(self, seat: Seat, killer: Seat | None) -> None:
        self._attempt(self._run.on_death, seat.id, killer.id if killer else None)

    def after_step(self, events: Sequence[Event]) -> None:
        self._attempt(self._run.think, events)

    def return_delay_s(self, seat: Seat) -> float | None:
        return self._attempt(self._run.choose_return, seat.id)

    def entry_spot(self, seat: Seat) -> Point | None:
        return self._attempt(self._run.choose_spawn, seat.id)

    def is_over(self) -> bool:
        self._winning_side = self._attempt(self._run.choose_winner)
        return bool(self.winners())

    def end(self) -> None:
        self._attempt(self._run.end)
        self._is_running = False

    def winners(self) -> list[Seat] | None:
        return [seat for seat in self.round.seating.players if seat.team == self._winning_side] or None

    def bot_goal(self, seat: Seat) -> BotGoal | None:
        """One bot a tick gets a new answer, so that a script which suits a few bots is not switched off by many."""
        if not (self._is_running and self.round.phase in ("warmup", "fight")):
            return None
        tick, known = self.round.world.tick, self._goals.get(seat)
        if known is None or tick > self._goal_tick or tick - known[0] > _OLDEST_GOAL_TICKS:
            self._goal_tick = tick
            known = self._goals[seat] = tick, self._attempt(self._run.choose_bot_goal, seat.id)
        return known[1]

    def display(self) -> Display:
        return self._run.display() if self._is_running else Display()

    def _attempt(
        self, call: Callable[ArgumentsT, AnswerT], *arguments: ArgumentsT.args, **options: ArgumentsT.kwargs
    ) -> AnswerT | None:
        try:
            return call(*arguments, **options) if self._is_running else None
        except ScriptFault as fault:
            self._is_running = False
            self._run.abandon()
            why = fault.explain(self.round.world.terrain.arena.script)
            self._on_fault(why)
            self.round.outbox.announce(why)
            where = {"map": self.round.island.hosted_map.name, "line": fault.line}
            self.round.outbox.script_faults.append(where | {"error": plain(fault.cause[:MAX_SENTENCE_CHARS])})
            return None
