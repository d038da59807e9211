"""A slow well that drifts over walls and wizards, and pulls on everything but its owner."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Literal

from shared.sim import harm
from shared.sim.entity import Entity, Form
from shared.sim.events import SpellTurned
from shared.sim.spell import Pull, Radius, Seconds, Speed, Spell
from shared.sim.units import TICK_S
from shared.sim.wizard import Status, Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

_CORE_TILES = 1.2
"""Inside this the pull fades, so that what is caught settles rather than shakes."""

_BOLT_PULL_FACTOR = 4
"""A bolt is past in a moment, so it takes more pull to bend it visibly."""


class Well(Spell):
    effect: Literal["well"]
    speed_tiles_per_s: Speed
    radius_tiles: Radius
    pull_tiles_per_s2: Pull
    lasts_s: Seconds

    def cast(self, world: World, caster: Wizard) -> None:
        well = DriftingWell(self, caster.id, *caster.ahead(1), self.lasts_s)
        dx, dy = caster.heading()
        well.vx, well.vy = dx * self.speed_tiles_per_s, dy * self.speed_tiles_per_s
        world.add_entity(well)


class DriftingWell(Entity[Well]):
    form = Form.FLYING

    def advance(self, world: World) -> None:
        self.x += self.vx * TICK_S
        self.y += self.vy * TICK_S
        reach = self.spell.radius_tiles
        left, right, top, bottom = self.x - reach, self.x + reach, self.y - reach, self.y + reach
        for wizard in world.wizards.values():
            if not (left < wizard.x < right and top < wizard.y < bottom) or wizard.id == self.owner:
                continue
            if not (pull := self._pull_at(world, wizard.x, wizard.y)):
                continue
            if (
                wizard.statuses
                and Status.MIRRORED in wizard.statuses
                and math.dist((wizard.x, wizard.y), (self.x, self.y)) < _CORE_TILES
            ):
                self.owner, self.vx, self.vy, self.age_ticks = wizard.id, -self.vx, -self.vy, 0
                world.events.append(SpellTurned(self.spell.code, self.x, self.y))
                return
            harm.spell_push(world, wizard, self.owner, *pull)
        for entity in world.entities:
            if not (left < entity.x < right and top < entity.y < bottom) or entity is self:
                continue
            if pull := self._pull_at(world, entity.x, entity.y):
                factor = _BOLT_PULL_FACTOR if entity.form == Form.FLYING else 1
                entity.pull(self.owner, pull[0] * factor, pull[1] * factor)
        for thing in world.things:
            if left < thing.x < right and (pull := self._pull_at(world, thing.x, thing.y)):
                thing.pull(self.owner, *pull)

    def _pull_at(self, world: World, x: float, y: float) -> tuple[float, float] | None:
        distance = math.hypot(self.x - x, self.y - y)
        if distance > self.spell.radius_tiles or world.terrain.fog_parts(x, y, self.x, self.y):
            return None
        scale = self.spell.pull_tiles_per_s2 * TICK_S / (distance if distance > _CORE_TILES else _CORE_TILES)
        return (self.x - x) * scale, (self.y - y) * scale
