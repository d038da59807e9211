"""Spells that move their caster."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Literal

from shared.sim import harm
from shared.sim.entity import Entity, Form
from shared.sim.geometry import direction
from shared.sim.spell import HittingSpell, Range, Spell
from shared.sim.wizard import Wizard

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
        if caster is None:
            self.gone = True
            return
        self.x, self.y, self.vx, self.vy = caster.x, caster.y, caster.wanted_vx, caster.wanted_vy
        for wizard in world.wizards.values():
            gap_x, gap_y = wizard.x - caster.x, wizard.y - caster.y
            near = math.hypot(gap_x, gap_y) < caster.radius + wizard.radius + _DASH_REACH_TILES
            if near and gap_x * self.vx + gap_y * self.vy > 0:
                dash = caster.id, _DASH_DECAY_PER_S
                caster.pushes = [push for push in caster.pushes if (push.owner, push.decay_per_s) != dash]
                harm.hit(world, wizard, caster.id, self.spell, *direction(self.vx, self.vy))
                self.land(world)
                return
