"""One run of a script, on one island. Any of its methods may raise a ScriptFault, after which it must be abandoned."""

from collections.abc import Callable, Sequence
from typing import Any

from server.match.round import Round
from server.match.rules import BotGoal, Drive
from server.scripting.budget import Budget
from server.scripting.places import in_the_open, on_the_map
from server.scripting.sandbox import Sandbox
from server.scripting.script_display import ScriptDisplay
from server.scripting.script_round import ScriptRound
from server.scripting.script_things import ScriptThings
from server.scripting.script_wizards import ScriptWizards
from server.scripting.script_world import ScriptWorld
from server.scripting.sides import team_of
from shared.sim.events import Event, SpellCast, WizardHit
from shared.sim.geometry import Point
from shared.sim.things.bouncing import BouncingThing
from shared.wire.display import Display

LONGEST_RETURN_S = 600


class ScriptRun:
    def __init__(self, round_: Round, mode: str, budget: Budget, may_speak: Callable[[str], bool]) -> None:
        self._round, self._budget = round_, budget
        self._world, self._wizards = ScriptWorld(round_), ScriptWizards(round_)
        self._things, self._play = ScriptThings(round_.world), ScriptRound(round_)
        self._display = ScriptDisplay(round_, self._things, may_speak)
        parts = self._world, self._wizards, self._things, self._play, self._display
        host = {name: call for part in parts for name, call in part.host().items()}
        facts = {name: fact for part in parts for name, fact in part.facts().items()}
        self._sandbox = Sandbox(budget, host, facts | {"mode": mode})
        self._unannounced: set[int] = set()
        """The new wizards for whom `on_spawn` is still to be called."""

    def begin(self) -> None:
        self._budget.next_island()
        with self._budget.spending():
            self._meet_newcomers()
            self._sandbox.call("load", self._round.island.hosted_map.bytecode)
            self._sandbox.call("init")

    def next_tick(self) -> None:
        """Before the world's step, so that the changes of tiles are among its events."""
        self._budget.next_tick()
        self._world.tiles.apply_some()
        self._wizards.next_tick()
        self._things.let_fall()

    def on_entry(self, wizard_id: int) -> None:
        with self._budget.spending():
            self._meet_newcomers()
            self._announce_spawn(wizard_id)

    def on_death(self, wizard_id: int, killer_id: int | None) -> None:
        with self._budget.spending():
            self._see_off_the_departed()
            if wizard_id in self._world.known:
                self._sandbox.call("on_death", wizard_id, killer_id)

    def think(self, events: Sequence[Event]) -> None:
        """After the world's step."""
        self._play.ticks += 1
        call, known = self._sandbox.call, self._world.known
        with self._budget.spending():
            self._see_off_the_departed()
            self._meet_newcomers()
            for wizard_id in sorted(self._unannounced):
                self._announce_spawn(wizard_id)
            for event in events:
                if isinstance(event, SpellCast) and event.wizard in known:
                    call("on_cast", event.wizard, self._round.island.book.spells[event.spell].key)
            for event in events:
                if isinstance(event, WizardHit) and event.wizard in known:
                    call("on_hit", event.wizard, event.owner, event.damage)
            for occasion, wizard_id, zone in list(self._world.crossings()):
                call(occasion, wizard_id, zone)
            self._tell_of_things()
            call("think", self._play.ticks)
            self._play.restart_if_due()

    def end(self) -> None:
        with self._budget.spending():
            self._sandbox.call("dispose")

    def abandon(self) -> None:
        """Nobody is left tiny or without spells by a script that can no longer put it right."""
        self._wizards.undo_everything()
        self._things.undo_everything()

    def choose_spawn(self, wizard_id: int) -> Point | None:
        answer = self._ask("choose_spawn", wizard_id)
        return in_the_open(self._round.world.terrain, *answer) if answer else None

    def choose_return(self, wizard_id: int) -> float | None:
        answer = self._ask("choose_return", wizard_id) if wizard_id in self._world.known else ()
        return min(max(float(answer[0]), 0), LONGEST_RETURN_S) if answer else None

    def choose_winner(self) -> int | None:
        """The side that has won: a team or, where there are none, a wizard."""
        answer = self._ask("choose_winner")
        return team_of(self._round, answer[0]) if answer else None

    def choose_bot_goal(self, wizard_id: int) -> BotGoal | None:
        if not (answer := self._ask("choose_bot_goal", wizard_id)):
            return None
        x, y, within_tiles, enemy, flees, kicked, to_x, to_y = answer
        terrain, thing, drive = self._round.world.terrain, self._things.get(kicked), None
        if isinstance(thing, BouncingThing):
            towards = on_the_map(terrain, to_x, to_y)
            drive = Drive(thing, towards, (terrain.width - towards[0], terrain.height - towards[1]))
        return BotGoal(None if x is None else on_the_map(terrain, x, y), within_tiles, enemy, drive, flees)

    def display(self) -> Display:
        return self._display.current()

    def _ask(self, question: str, *arguments: int) -> tuple[Any, ...]:
        if not self._sandbox.defines(question):
            return ()
        with self._budget.spending():
            self._meet_newcomers()
            return self._sandbox.call(question, *arguments)

    def _tell_of_things(self) -> None:
        call, things = self._sandbox.call, self._things
        for number in things.losses():
            call("on_thing_lost", number)
        for wizard_id, number in things.touches():
            call("on_touch", wizard_id, number)
        for number, zone in things.crossings():
            call("on_thing_enter", number, zone)

    def _announce_spawn(self, wizard_id: int) -> None:
        if wizard_id in self._unannounced:
            self._unannounced.remove(wizard_id)
            self._sandbox.call("on_spawn", wizard_id)

    def _see_off_the_departed(self) -> None:
        self._things.let_fall()
        for wizard_id, zone in self._world.departures():
            self._sandbox.call("on_leave", wizard_id, zone)
        for wizard_id in self._world.quitters():
            self._sandbox.call("on_quit", wizard_id)

    def _meet_newcomers(self) -> None:
        """Those who left go first, or a newcomer with the same id would be taken for them."""
        if self._world.has_newcomers():
            self._see_off_the_departed()
            for wizard in self._world.newcomers():
                self._sandbox.introduce(wizard.id, self._round.seating.seats[wizard.id].name)
                self._unannounced.add(wizard.id)
