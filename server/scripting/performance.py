"""One run of a script, on one island. Any of its methods may raise a ScriptFault, after which it must be dropped."""

from collections.abc import Sequence

from server.scripting.budget import Budget
from server.scripting.sandbox import Sandbox
from server.scripting.stage import Referee, Stage
from shared.sim.events import Event, WizardDied
from shared.sim.world import World


class Performance:
    def __init__(self, world: World, referee: Referee, budget: Budget, *, mode: str, round_: int, seed: int) -> None:
        self._source = world.terrain.arena.script.removeprefix("\ufeff")
        self._referee = referee
        self._budget = budget
        self._stage = stage = Stage(world, referee)
        self._sandbox = Sandbox(budget, stage.host(), stage.facts() | {"mode": mode, "round": round_, "seed": seed})
        self._ticks = 0

    def begin(self) -> None:
        with self._budget.spending():
            self._meet_newcomers()
            self._sandbox.call("load", self._source)
            self._sandbox.call("init")

    def lay_tiles(self) -> None:
        """Before the world's step, so that the changes are among its events."""
        self._stage.tiles.apply_some()

    def think(self, events: Sequence[Event]) -> None:
        """After the world's step."""
        self._ticks += 1
        stage, call = self._stage, self._sandbox.call
        with self._budget.spending():
            for wizard_id, zone in stage.departures():
                call("on_leave", wizard_id, zone)
            for event in events:
                if isinstance(event, WizardDied) and event.wizard in stage.known:
                    call("on_death", event.wizard, event.killer)
            self._meet_newcomers()
            for occasion, wizard_id, zone in list(stage.crossings()):
                call(occasion, wizard_id, zone)
            call("think", self._ticks)

    def end(self) -> None:
        with self._budget.spending():
            self._sandbox.call("dispose")

    def _meet_newcomers(self) -> None:
        for wizard in self._stage.newcomers():
            self._sandbox.introduce(wizard.id, self._referee.name_of(wizard.id))
