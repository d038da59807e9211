"""One run of a script, on one island. Any of its methods may raise a ScriptFault, after which it must be dropped."""

from collections.abc import Sequence

from server.scripting.budget import Budget
from server.scripting.sandbox import Sandbox
from server.scripting.script_world import Referee, ScriptWorld
from shared.sim.events import Event, WizardDied
from shared.sim.world import World


class ScriptRun:
    def __init__(self, world: World, referee: Referee, budget: Budget, *, mode: str, round_: int, seed: int) -> None:
        self._source = world.terrain.arena.script.removeprefix("\ufeff")
        self._referee = referee
        self._budget = budget
        self._world_view = world_view = ScriptWorld(world, referee)
        self._sandbox = Sandbox(
            budget, world_view.host(), world_view.facts() | {"mode": mode, "round": round_, "seed": seed}
        )
        self._ticks = 0

    def begin(self) -> None:
        with self._budget.spending():
            self._meet_newcomers()
            self._sandbox.call("load", self._source)
            self._sandbox.call("init")

    def lay_tiles(self) -> None:
        """Before the world's step, so that the changes are among its events."""
        self._world_view.tiles.apply_some()

    def think(self, events: Sequence[Event]) -> None:
        """After the world's step."""
        self._ticks += 1
        world_view, call = self._world_view, self._sandbox.call
        with self._budget.spending():
            for wizard_id, zone in world_view.departures():
                call("on_leave", wizard_id, zone)
            for event in events:
                if isinstance(event, WizardDied) and event.wizard in world_view.known:
                    call("on_death", event.wizard, event.killer)
            self._meet_newcomers()
            for occasion, wizard_id, zone in list(world_view.crossings()):
                call(occasion, wizard_id, zone)
            call("think", self._ticks)

    def end(self) -> None:
        with self._budget.spending():
            self._sandbox.call("dispose")

    def _meet_newcomers(self) -> None:
        for wizard in self._world_view.newcomers():
            self._sandbox.introduce(wizard.id, self._referee.name_of(wizard.id))
