"""A bolt that latches on, and feeds its caster for as long as the two stay in sight of each other."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from shared.sim import harm
from shared.sim.effects.bolt import FlyingSpell, Projectile
from shared.sim.entity import Entity, Form
from shared.sim.spell import Seconds
from shared.sim.units import ticks
from shared.sim.wizard import FULL_HEALTH, Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

_SIP_EVERY_S = 0.5
_STRETCH_TILES = 4
"""How far beyond its range the thread holds, so that its own push does not snap it."""


class Drain(FlyingSpell):
    """Pushes grow as health falls, so what it heals also steadies its caster."""

    effect: Literal["drain"]
    sip_damage: Annotated[float, Field(ge=0, le=50)]
    """Taken twice a second."""
    heal_share: Annotated[float, Field(ge=0, le=4)]
    lasts_s: Seconds

    def cast(self, world: World, caster: Wizard) -> None:
        world.add_entity(Fang(self, caster))


class Fang(Projectile[Drain]):
    def knock(self, world: World, wizard: Wizard) -> None:
        super().knock(world, wizard)
        is_latched = any(
            isinstance(it, Thread) and (it.owner, it.prey) == (self.owner, wizard) for it in world.entities
        )
        if world.are_enemies(self.owner, wizard.id) and not is_latched:
            world.add_entity(Thread(self.spell, self.owner, wizard))


class Thread(Entity[Drain]):
    form = Form.LINE

    def __init__(self, spell: Drain, owner: int, prey: Wizard) -> None:
        super().__init__(spell, owner, prey.x, prey.y, spell.lasts_s)
        self.prey = prey
        self._sip = spell.model_copy(update={"damage": spell.sip_damage, "push_tiles": 0})

    def advance(self, world: World) -> None:
        caster, prey = world.wizards.get(self.owner), self.prey
        self.x, self.y = prey.x, prey.y
        if caster is None or self._has_snapped(world, caster):
            self.gone = True
        elif self.age_ticks % ticks(_SIP_EVERY_S) == 0 and caster.health > 0:
            before = prey.health
            harm.hit(world, prey, self.owner, self._sip, 0, 0)
            caster.health = min(FULL_HEALTH, caster.health + max(0, before - prey.health) * self.spell.heal_share)

    def _has_snapped(self, world: World, caster: Wizard) -> bool:
        prey = self.prey
        return (
            world.wizards.get(prey.id) is not prey
            or prey.is_untouchable
            or not caster.is_solid
            or math.hypot(prey.x - caster.x, prey.y - caster.y) > self.spell.range_tiles + _STRETCH_TILES
            or not world.terrain.in_sight(caster.x, caster.y, prey.x, prey.y)
            or not world.team_sees(caster.team, prey.x, prey.y)
        )
