"""A blade that curves out to the aim, comes back, and cuts through wizards both ways."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from shared.sim.effects.bolt import FlyingSpell, Projectile
from shared.sim.events import SpellLanded
from shared.sim.units import ticks
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

_OVERSHOOT_S = 0.15
_RETURN_S = 2.0
_RETURN_DEGREES_PER_S = 600


class Boomerang(FlyingSpell):
    effect: Literal["boomerang"]
    curve_degrees: Annotated[float, Field(ge=1, le=80)]
    """How far to the side of the aim it sets off."""

    def cast(self, world: World, caster: Wizard) -> None:
        world.add_entity(FlyingBoomerang(self, caster))


class FlyingBoomerang(Projectile[Boomerang]):
    def __init__(self, spell: Boomerang, caster: Wizard) -> None:
        super().__init__(spell, caster)
        # The way out is the arc of a circle that passes through the aim.
        off = math.radians(spell.curve_degrees)
        arc_tiles = max(2.0, caster.aim_tiles(spell.range_tiles)) * off / math.sin(off)
        arc_ticks = ticks(arc_tiles / spell.speed_tiles_per_s)
        self._turn_per_tick = 2 * off / (arc_ticks + 1)
        self._out_ticks = arc_ticks + ticks(_OVERSHOOT_S)
        self.life_ticks = self._out_ticks + ticks(_RETURN_S)
        self.head(caster.facing - off)

    def steer(self, world: World) -> None:
        if self.age_ticks < self._out_ticks:
            self.head(math.atan2(self.vy, self.vx) + self._turn_per_tick)
            return
        if self.age_ticks == self._out_ticks + ticks(0.25):
            self.spared = {self.owner}
        if thrower := world.wizards.get(self.owner):
            self.turn_towards(thrower.x, thrower.y, _RETURN_DEGREES_PER_S)
            self.gone = math.hypot(thrower.x - self.x, thrower.y - self.y) < 1

    def reflect(self, world: World, mirror: Wizard) -> None:
        super().reflect(world, mirror)
        self._turn_per_tick *= -1

    def meet_wizard(self, world: World, wizard: Wizard) -> None:
        self.knock(world, wizard)
        self.spared.add(wizard.id)
        world.events.append(SpellLanded(self.owner, self.spell.code, self.x, self.y, self.x, self.y))
