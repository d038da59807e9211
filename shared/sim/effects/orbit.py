"""Motes that circle their caster. Each is spent on the first enemy's bolt, enemy or thing that it meets."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from shared.sim import harm
from shared.sim.entity import Entity, Form
from shared.sim.geometry import Point, direction, touch_share
from shared.sim.spell import HittingSpell
from shared.sim.units import TICK_S, WIZARD_RADIUS, ticks
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

_TURN_S = 1.0


class Orbit(HittingSpell):
    """Its damage and push are those of one mote. A new ring replaces the old."""

    effect: Literal["orbit"]
    motes: Annotated[int, Field(ge=1, le=6)]
    orbit_tiles: Annotated[float, Field(ge=1, le=4)]
    radius_tiles: Annotated[float, Field(ge=0.1, le=1)]
    lasts_s: Annotated[float, Field(ge=_TURN_S, le=30)]

    def cast(self, world: World, caster: Wizard) -> None:
        world.end_spell_of(caster.id, self)
        for number in range(self.motes):
            mote = self.stand_in(caster.id, caster.x, caster.y)
            # A mote's age says where on the ring it is, so a client needs to be told nothing else.
            mote.age_ticks = ticks(_TURN_S * number / self.motes)
            world.add_entity(mote)

    def stand_in(self, owner: int, x: float, y: float) -> Mote:
        return Mote(self, owner, x, y, self.lasts_s)

    def offset(self, age_s: float, wizard_radius: float) -> Point:
        """Of a mote from its caster."""
        angle, reach = math.tau * age_s / _TURN_S, self.orbit_tiles + wizard_radius - WIZARD_RADIUS
        return math.cos(angle) * reach, math.sin(angle) * reach


class Mote(Entity[Orbit]):
    form = Form.WORN

    def advance(self, world: World) -> None:
        caster = world.wizards.get(self.owner)
        if caster is None:
            self.gone = True
            return
        dx, dy = self.spell.offset(self.age_ticks * TICK_S, caster.radius)
        self.x, self.y = caster.x + dx, caster.y + dy
        if self._blocks_a_bolt(world, caster) or self._shoves(world, caster):
            self.land(world)

    def _blocks_a_bolt(self, world: World, caster: Wizard) -> bool:
        x, y, radius = self.x, self.y, self.spell.radius_tiles
        for bolt in world.bolts:
            if not (-3 < bolt.x - x < 3 and -3 < bolt.y - y < 3) or bolt.gone:
                continue
            meets = touch_share(x - bolt.x, y - bolt.y, bolt.vx * TICK_S, bolt.vy * TICK_S, radius + bolt.radius)
            if meets is None or not world.are_enemies(bolt.owner, self.owner):
                continue
            if world.terrain.in_sight(caster.x, caster.y, bolt.x, bolt.y):
                bolt.land(world)
                return True
        return False

    def _shoves(self, world: World, caster: Wizard) -> bool:
        for wizard in world.wizards.values():
            if not (-3 < wizard.x - self.x < 3 and -3 < wizard.y - self.y < 3) or wizard.team == caster.team:
                continue
            if not wizard.is_untouchable and self._touches(world, caster, wizard.x, wizard.y, wizard.radius):
                harm.hit(world, wizard, self.owner, self.spell, *direction(wizard.x - caster.x, wizard.y - caster.y))
                return True
        for it in world.obstacles:
            if not it.gone and self._touches(world, caster, it.x, it.y, it.radius):
                dx, dy = direction(it.x - caster.x, it.y - caster.y)
                speed = self.spell.push_tiles * world.tuning.push_decay_per_s
                it.strike(world, self.owner, dx * speed, dy * speed)
                return True
        return False

    def _touches(self, world: World, caster: Wizard, x: float, y: float, radius: float) -> bool:
        is_near = math.hypot(x - self.x, y - self.y) < radius + self.spell.radius_tiles
        return is_near and world.terrain.in_sight(caster.x, caster.y, x, y)
