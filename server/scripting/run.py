"""One run of a script, on one island. Any of its methods may raise a ScriptFault, after which it must be dropped."""

from collections.abc import Callable, Sequence

from server.match.round import Round
from server.match.rules import BotGoal
from server.scripting.budget import Budget
from server.scripting.sandbox import Sandbox
from server.scripting.script_display import ScriptDisplay
from server.scripting.script_world import ScriptWorld
from shared.sim.events import Event, SpellCast, WizardHit
from shared.sim.geometry import Point
from shared.wire.display import Display

LONGEST_RETURN_S = 600


class ScriptRun:
    def __init__(self, round_: Round, mode: str, budget: Budget, may_speak: Callable[[str], bool]) -> None:
        self._round, self._budget = round_, budget
        self._world = ScriptWorld(round_)
        self._display = ScriptDisplay(round_, may_speak)
        facts = self._world.facts() | {"mode": mode, "round": round_.number, "seed": round_.rng.getrandbits(63)}
        self._sandbox = Sandbox(budget, self._world.host() | self._display.host(), facts)
        self._ticks = 0

    def begin(self) -> None:
        with self._budget.spending():
            self._meet_newcomers()
            self._sandbox.call("load", self._round.world.terrain.arena.script.removeprefix("\ufeff"))
            self._sandbox.call("init")

    def next_tick(self) -> None:
        """Before the world's step, so that the changes of tiles are among its events."""
        self._budget.next_tick()
        self._world.tiles.apply_some()

    def on_death(self, wizard_id: int, killer_id: int | None) -> None:
        with self._budget.spending():
            self._see_off_the_departed()
            if wizard_id in self._world.known:
                self._sandbox.call("on_death", wizard_id, killer_id)

    def think(self, events: Sequence[Event]) -> None:
        """After the world's step."""
        self._ticks += 1
        call, known = self._sandbox.call, self._world.known
        with self._budget.spending():
            self._see_off_the_departed()
            self._meet_newcomers()
            for event in events:
                if isinstance(event, SpellCast) and event.wizard in known:
                    call("on_cast", event.wizard, self._round.island.book.spells[event.spell].key)
                elif isinstance(event, WizardHit) and event.wizard in known:
                    call("on_hit", event.wizard, event.owner, event.damage)
            for occasion, wizard_id, zone in list(self._world.crossings()):
                call(occasion, wizard_id, zone)
            call("think", self._ticks)

    def end(self) -> None:
        with self._budget.spending():
            self._sandbox.call("dispose")

    def choose_spawn(self, wizard_id: int) -> Point | None:
        answer = self._ask("choose_spawn", wizard_id)
        return self._point(answer[0], answer[1]) if answer else None

    def choose_return(self, wizard_id: int) -> float | None:
        answer = self._ask("choose_return", wizard_id) if wizard_id in self._world.known else ()
        return min(max(answer[0], 0), LONGEST_RETURN_S) if answer else None

    def choose_winner(self) -> int | None:
        answer = self._ask("choose_winner")
        return int(answer[0]) if answer else None

    def choose_bot_goal(self, wizard_id: int) -> BotGoal | None:
        if not (answer := self._ask("choose_bot_goal", wizard_id)):
            return None
        x, y, within_tiles, enemy = answer
        return BotGoal(self._point(x, y), within_tiles, int(enemy))

    def display(self) -> Display:
        return self._display.current()

    def _ask(self, question: str, *arguments: int) -> tuple[float, ...]:
        if not self._sandbox.defines(question):
            return ()
        with self._budget.spending():
            self._meet_newcomers()
            return self._sandbox.call(question, *arguments)

    def _point(self, x: float, y: float) -> Point:
        """From a script's position to the world's, kept on the map."""
        terrain = self._round.world.terrain
        return min(max(x, 0), terrain.width - 1) + 0.5, min(max(y, 0), terrain.height - 1) + 0.5

    def _see_off_the_departed(self) -> None:
        for wizard_id, zone in self._world.departures():
            self._sandbox.call("on_leave", wizard_id, zone)

    def _meet_newcomers(self) -> None:
        """Those who left go first, or a newcomer with the same id would be taken for them."""
        if self._world.has_newcomers():
            self._see_off_the_departed()
            for wizard in self._world.newcomers():
                self._sandbox.introduce(wizard.id, self._round.seating.seats[wizard.id].name)
