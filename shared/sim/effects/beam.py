"""A strike that crosses its whole range at once. It does not fly, so no mirror returns it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from shared.sim import harm
from shared.sim.events import SpellLanded
from shared.sim.spell import HittingSpell, Radius, Range
from shared.sim.sweeps import first_met
from shared.sim.terrain import WallHit
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World


class Beam(HittingSpell):
    effect: Literal["beam"]
    range_tiles: Range
    radius_tiles: Radius

    def cast(self, world: World, caster: Wizard) -> None:
        dx, dy = caster.heading()
        reach = self.range_tiles
        share, met = first_met(world, caster.x, caster.y, dx * reach, dy * reach, self.radius_tiles, {caster.id})
        world.events.append(SpellLanded(caster.id, self.code, *caster.ahead(reach * share), caster.x, caster.y))
        if isinstance(met, WallHit):
            world.tile_changes.break_wall(met.cell)
        elif isinstance(met, Wizard):
            harm.hit(world, met, caster.id, self, dx, dy)
        elif met is not None:
            speed = self.push_tiles * world.tuning.push_decay_per_s
            met.strike(world, caster.id, dx * speed, dy * speed)
