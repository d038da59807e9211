"""The charms on one wizard. The simulation calls its hooks, and a wizard with no charms has no such object."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from shared.sim.charms.charm import BodyCharm, Charm, Hook, HookedCharm, Moment
from shared.sim.charms.flight import Flight, FlightCharm
from shared.sim.events import CharmActed
from shared.sim.spell import Spell
from shared.sim.stats import stacked
from shared.sim.units import ticks

if TYPE_CHECKING:
    from shared.sim.wizard import Wizard
    from shared.sim.world import World

_AT_THE_ENEMY = "hit", "slide", "slam"


class Worn:
    def __init__(self, bearer: Wizard, charms: Sequence[Charm], ready_ticks: dict[int, int]) -> None:
        self.ready_ticks = ready_ticks
        """By code, the first tick on which each charm that has acted can act again."""
        self._bearer = bearer
        self._flights = [charm for charm in charms if isinstance(charm, FlightCharm)]
        self._hooked: dict[Hook, list[HookedCharm]] = {}
        for charm in charms:
            if isinstance(charm, HookedCharm):
                self._hooked.setdefault(charm.on, []).append(charm)

    def on(
        self, hook: Hook, world: World, x: float, y: float, other: Wizard | None = None, blow: object = None
    ) -> None:
        """The blow is what was cast, or what hit: a spell, or a thing such as a crate."""
        for charm in self._hooked.get(hook, ()):
            spell = blow if isinstance(blow, Spell) else None
            if world.tick < self.ready_ticks.get(charm.code, 0):
                continue
            if charm.slots and not (spell and spell.slot in charm.slots):
                continue
            # In fog, a charm that answered a hit in the dark would tell where an enemy stands.
            if hook in _AT_THE_ENEMY and not world.team_sees(self._bearer.team, x, y):
                return
            self.ready_ticks[charm.code] = world.tick + ticks(charm.cooldown_s)
            if not charm.act(world, self._bearer, Moment(x, y, other, spell)):
                del self.ready_ticks[charm.code]
            elif not charm.quiet:
                world.events.append(CharmActed(self._bearer.id, charm.code, x, y))

    def flight_of(self, spell: Spell) -> Flight | None:
        charms = [charm for charm in self._flights if spell.slot in charm.slots]
        return Flight(charms) if charms else None


def put_on(wizard: Wizard, charms: Sequence[Charm]) -> None:
    """In place of any that it wore."""
    wizard.charms = Worn(wizard, charms, {}) if charms else None
    wizard.change_stats("charms", stacked(charm.stats for charm in charms if isinstance(charm, BodyCharm)))
