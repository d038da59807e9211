"""A wide band of wind. It shoves whatever it passes, and takes enemies' bolts along as its caster's own."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from shared.sim import harm
from shared.sim.effects.bolt import Projectile
from shared.sim.entity import Entity, Form
from shared.sim.events import SpellTurned
from shared.sim.geometry import direction
from shared.sim.spell import Pull, Range, Speed, Spell
from shared.sim.units import TICK_S
from shared.sim.wizard import Status, Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

DEPTH_TILES = 2.4
_LEE_TILES = 2.5
"""How far downwind a wall gives shelter."""


class Gust(Spell):
    effect: Literal["gust"]
    speed_tiles_per_s: Speed
    range_tiles: Range
    width_tiles: Annotated[float, Field(ge=1, le=12)]
    pull_tiles_per_s2: Pull

    def cast(self, world: World, caster: Wizard) -> None:
        wind, (dx, dy) = self.stand_in(caster.id, caster.x, caster.y), caster.heading()
        wind.vx, wind.vy = dx * self.speed_tiles_per_s, dy * self.speed_tiles_per_s
        world.add_entity(wind)

    def stand_in(self, owner: int, x: float, y: float) -> Wind:
        wind = Wind(self, owner, x, y, self.range_tiles / self.speed_tiles_per_s)
        wind.radius = self.width_tiles / 2
        return wind


class Wind(Entity[Gust]):
    """The band reaches from its place to DEPTH_TILES ahead."""

    form = Form.FLYING

    def advance(self, world: World) -> None:
        self.x += self.vx * TICK_S
        self.y += self.vy * TICK_S
        dx, dy = direction(self.vx, self.vy)
        vx, vy = dx * self.spell.pull_tiles_per_s2 * TICK_S, dy * self.spell.pull_tiles_per_s2 * TICK_S
        for wizard in world.wizards.values():
            if wizard.id == self.owner or not self._reaches(world, wizard.x, wizard.y, dx, dy):
                continue
            if Status.MIRRORED in wizard.statuses:
                self.owner, self.vx, self.vy, self.age_ticks = wizard.id, -self.vx, -self.vy, 0
                world.events.append(SpellTurned(self.spell.code, wizard.x, wizard.y))
                return
            harm.spell_push(world, wizard, self.owner, vx, vy, self.spell)
        for it in world.entities:
            if isinstance(it, Projectile):
                if world.are_enemies(it.owner, self.owner) and self._reaches(world, it.x, it.y, dx, dy):
                    it.change_hands(world, self.owner)
                    it.head(math.atan2(dy, dx))
            elif it.stops_spells and self._reaches(world, it.x, it.y, dx, dy):
                it.pull(self.owner, vx, vy)
        for thing in world.things:
            if self._reaches(world, thing.x, thing.y, dx, dy):
                thing.strike(world, self.owner, vx, vy)

    def _reaches(self, world: World, x: float, y: float, dx: float, dy: float) -> bool:
        ahead, aside = (x - self.x) * dx + (y - self.y) * dy, (y - self.y) * dx - (x - self.x) * dy
        if not (0 <= ahead <= DEPTH_TILES and -self.radius <= aside <= self.radius):
            return False
        terrain, lee = world.terrain, min(_LEE_TILES, ahead + self.age_ticks * TICK_S * self.spell.speed_tiles_per_s)
        return terrain.in_sight(x, y, x - dx * lee, y - dy * lee) and not terrain.fog_parts(x, y, self.x, self.y)
