"""Spells that move their caster."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from shared.sim import harm
from shared.sim.entity import Entity, Form
from shared.sim.geometry import Point, direction
from shared.sim.spell import HittingSpell, Range, Spell
from shared.sim.units import TICK_HZ, ticks
from shared.sim.wizard import PATH_TICKS, Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

_DASH_DECAY_PER_S = 4.5
_DASH_S = 0.45
_DASH_REACH_TILES = 0.55
"""More than a tick's travel, so that a dash hits before the bodies collide."""


class Teleport(Spell):
    """Crosses walls but never ends in one. The caster keeps its pushes."""

    effect: Literal["teleport"]
    range_tiles: Range

    def cast(self, world: World, caster: Wizard) -> None:
        # One who is that far out dies this tick. More leaps before then would outrun what a coordinate can hold.
        if not world.terrain.is_far_outside(caster.x, caster.y):
            caster.place(*world.terrain.free_spot(*caster.ahead(caster.aim_tiles(self.range_tiles)), caster.radius))


class Rewind(Spell):
    """Back to where the caster stood a while ago, at rest. Health and cooldowns stay as they are."""

    effect: Literal["rewind"]
    back_s: Annotated[float, Field(ge=0.1, le=(PATH_TICKS - 1) // TICK_HZ)]

    def destination(self, world: World, caster: Wizard) -> Point:
        return world.terrain.free_spot(*caster.was_at(world.tick - ticks(self.back_s)), caster.radius)

    def cast(self, world: World, caster: Wizard) -> None:
        caster.pushes = []
        caster.restore(*self.destination(world, caster), 0, 0)


class Dash(HittingSpell):
    """The caster's own push, which stops dead on the first wizard in its way."""

    effect: Literal["dash"]
    range_tiles: Range

    def cast(self, world: World, caster: Wizard) -> None:
        dx, dy = caster.heading()
        speed = self.range_tiles * _DASH_DECAY_PER_S
        caster.add_push(caster.id, dx * speed, dy * speed, _DASH_DECAY_PER_S)
        world.add_entity(Charge(self, caster.id, caster.x, caster.y, _DASH_S))


class Charge(Entity[Dash]):
    form = Form.WORN

    def advance(self, world: World) -> None:
        caster = world.wizards.get(self.owner)
        if caster is None or not caster.is_solid:
            self.gone = True
            return
        self.x, self.y, self.vx, self.vy = caster.x, caster.y, caster.wanted_vx, caster.wanted_vy
        for wizard in world.wizards.values():
            gap_x, gap_y = wizard.x - caster.x, wizard.y - caster.y
            near = math.hypot(gap_x, gap_y) < caster.radius + wizard.radius + _DASH_REACH_TILES
            if near and wizard.is_solid and gap_x * self.vx + gap_y * self.vy > 0:
                dash = caster.id, _DASH_DECAY_PER_S
                caster.pushes = [push for push in caster.pushes if (push.owner, push.decay_per_s) != dash]
                harm.hit(world, wizard, caster.id, self.spell, *direction(self.vx, self.vy))
                self.land(world)
                return
