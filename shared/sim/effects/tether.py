"""A hook that drags a wizard or a thing to its caster, or its caster to a wall."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Literal

from shared.sim import harm
from shared.sim.effects.bolt import FlyingSpell, Projectile
from shared.sim.entity import Entity, Form
from shared.sim.spell import Pull, Seconds
from shared.sim.terrain import WallHit
from shared.sim.things.thing import Thing
from shared.sim.units import TICK_S
from shared.sim.wizard import Status, Wizard
from shared.sim.world_object import WorldObject

if TYPE_CHECKING:
    from shared.sim.world import World

_SLACK_TILES = 1.5


class Tether(FlyingSpell):
    effect: Literal["tether"]
    pull_tiles_per_s2: Pull
    lasts_s: Seconds

    def cast(self, world: World, caster: Wizard) -> None:
        world.add_entity(Hook(self, caster))


class Hook(Projectile[Tether]):
    def meet_wall(self, world: World, wall: WallHit) -> None:
        self.land(world)
        world.add_entity(Leash(self, None))

    def meet_wizard(self, world: World, wizard: Wizard) -> None:
        super().meet_wizard(world, wizard)
        world.add_entity(Leash(self, wizard))

    def meet_obstacle(self, world: World, obstacle: WorldObject) -> None:
        super().meet_obstacle(world, obstacle)
        if isinstance(obstacle, Thing):
            world.add_entity(Leash(self, obstacle))


class Leash(Entity[Tether]):
    form = Form.LINE

    def __init__(self, hook: Hook, caught: Wizard | WorldObject | None) -> None:
        super().__init__(hook.spell, hook.owner, hook.x, hook.y, hook.spell.lasts_s)
        self._caught = caught

    def advance(self, world: World) -> None:
        caster, caught = world.wizards.get(self.owner), self._caught
        if caught:
            self.x, self.y = caught.x, caught.y
        length = math.hypot(caster.x - self.x, caster.y - self.y) if caster else 0
        if caster is None or self._has_snapped(world) or length < _SLACK_TILES:
            self.gone = True
            return
        scale = self.spell.pull_tiles_per_s2 * TICK_S / length
        vx, vy = (caster.x - self.x) * scale, (caster.y - self.y) * scale
        if caught is None:
            harm.push(world, caster, self.owner, -vx, -vy, self.spell)
        elif isinstance(caught, Wizard):
            harm.spell_push(world, caught, self.owner, vx, vy, self.spell)
        else:
            caught.strike(world, self.owner, vx, vy)

    def _has_snapped(self, world: World) -> bool:
        caught = self._caught
        if isinstance(caught, Wizard):
            return (
                world.wizards.get(caught.id) is not caught or Status.ANCHORED in caught.statuses or not caught.is_solid
            )
        return caught is not None and caught.gone
