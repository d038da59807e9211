"""A hook that drags a wizard to its caster, or its caster to a wall."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Literal

from shared.sim import harm
from shared.sim.effects.bolt import FlyingSpell, Projectile
from shared.sim.entity import Entity, Form
from shared.sim.spell import Pull, Seconds
from shared.sim.terrain import WallHit
from shared.sim.units import TICK_S
from shared.sim.wizard import Status, Wizard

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


class Leash(Entity[Tether]):
    form = Form.LINE

    def __init__(self, hook: Hook, caught: Wizard | None) -> None:
        super().__init__(hook.spell, hook.owner, hook.x, hook.y, hook.spell.lasts_s)
        self._caught = caught

    def advance(self, world: World) -> None:
        caster, caught = world.wizards.get(self.owner), self._caught
        if caught:
            self.x, self.y = caught.x, caught.y
            self.gone = world.wizards.get(caught.id) is not caught or Status.ANCHORED in caught.statuses
        length = math.hypot(caster.x - self.x, caster.y - self.y) if caster else 0
        if caster is None or self.gone or length < _SLACK_TILES:
            self.gone = True
            return
        pull = self.spell.pull_tiles_per_s2 * TICK_S / length * (1 if caught else -1)
        harm.push(world, caught or caster, self.owner, (caster.x - self.x) * pull, (caster.y - self.y) * pull)
