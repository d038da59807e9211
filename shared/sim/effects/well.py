"""A slow well that drifts over walls and wizards, and pulls on everything but its owner."""

from __future__ import annotations

from math import hypot
from typing import TYPE_CHECKING, Literal

from shared.sim import harm
from shared.sim.entity import Entity, Form
from shared.sim.events import SpellTurned
from shared.sim.spell import Pull, Radius, Seconds, Speed, Spell
from shared.sim.sweeps import wizards_within
from shared.sim.units import TICK_S
from shared.sim.wizard import Status, Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

_CORE_TILES = 1.2
"""Inside this the pull fades, so that what is caught settles rather than shakes."""

_BOLT_PULL_FACTOR = 4
"""A bolt is past in a moment, so it takes more pull to bend it visibly."""

_PULL_EVERY_TICKS = 2
"""Once a snapshot. It looks the same as a pull on every tick, and wells are the costliest thing in a plain fight."""
_PULL_S = _PULL_EVERY_TICKS * TICK_S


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
        if self.age_ticks % _PULL_EVERY_TICKS == 0:
            self._pull_all(world)

    def _pull_all(self, world: World) -> None:
        x, y, reach = self.x, self.y, self.spell.radius_tiles
        for wizard, gap in wizards_within(world, x, y, reach):
            if wizard.id == self.owner or not (pull := self._pull_at(world, wizard.x, wizard.y, gap)):
                continue
            if gap < _CORE_TILES and Status.MIRRORED in wizard.statuses:
                self.owner, self.vx, self.vy, self.age_ticks = wizard.id, -self.vx, -self.vy, 0
                world.events.append(SpellTurned(self.spell.code, self.x, self.y))
                return
            harm.spell_push(world, wizard, self.owner, pull[0], pull[1], self.spell)
        for entity in world.entities:
            if entity is self or (gap := hypot(entity.x - x, entity.y - y)) > reach:
                continue
            if pull := self._pull_at(world, entity.x, entity.y, gap):
                factor = _BOLT_PULL_FACTOR if entity.form is Form.FLYING else 1
                entity.pull(self.owner, pull[0] * factor, pull[1] * factor)
        for thing in world.things:
            gap = hypot(thing.x - x, thing.y - y)
            if gap <= reach and (pull := self._pull_at(world, thing.x, thing.y, gap)):
                thing.pull(self.owner, *pull)

    def _pull_at(self, world: World, x: float, y: float, gap: float) -> tuple[float, float] | None:
        """For a place that lies this far from it, within its reach."""
        if world.terrain.fog_parts(x, y, self.x, self.y):
            return None
        scale = self.spell.pull_tiles_per_s2 * _PULL_S / (gap if gap > _CORE_TILES else _CORE_TILES)
        return (self.x - x) * scale, (self.y - y) * scale
