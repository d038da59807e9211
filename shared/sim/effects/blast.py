"""Explosions: around the caster, from the sky, and from a trap."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from maps.tiles import GROUND, Tile
from shared.sim import harm
from shared.sim.entity import Entity, Form
from shared.sim.events import SpellLanded
from shared.sim.geometry import direction
from shared.sim.spell import HittingSpell, Radius, Range, Seconds
from shared.sim.units import TICK_S, ticks
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

_RIM_PUSH_SHARE = 0.6


class ExplodingSpell(HittingSpell):
    radius_tiles: Radius

    def explode(self, world: World, owner: int, x: float, y: float) -> None:
        """Throws everything but its owner outwards. Walls give shelter, though brittle ones do so only once."""
        world.events.append(SpellLanded(owner, self.code, x, y, x, y))
        for wizard in world.wizards.values():
            if wizard.id != owner and (push := self._push_at(world, x, y, wizard.x, wizard.y, wizard.radius)):
                harm.hit(world, wizard, owner, self, *push)
        speed = self.push_tiles * world.tuning.push_decay_per_s
        for obstacle in world.obstacles:
            if not obstacle.gone and (push := self._push_at(world, x, y, obstacle.x, obstacle.y, obstacle.radius)):
                obstacle.strike(world, owner, push[0] * speed, push[1] * speed)
        for cell in world.terrain.cells_within(x, y, self.radius_tiles):
            world.tile_changes.break_wall(cell)

    def _push_at(
        self, world: World, x: float, y: float, to_x: float, to_y: float, radius: float
    ) -> tuple[float, float] | None:
        outness = math.hypot(to_x - x, to_y - y) / (self.radius_tiles + radius)
        if outness > 1 or not world.terrain.in_sight(x, y, to_x, to_y):
            return None
        dx, dy = direction(to_x - x, to_y - y)
        strength = 1 - (1 - _RIM_PUSH_SHARE) * outness
        return dx * strength, dy * strength


class Blast(ExplodingSpell):
    effect: Literal["blast"]

    def cast(self, world: World, caster: Wizard) -> None:
        self.explode(world, caster.id, caster.x, caster.y)


class Meteor(ExplodingSpell):
    effect: Literal["meteor"]
    range_tiles: Range
    fall_s: Seconds
    lava_radius_tiles: Annotated[float, Field(ge=0, le=4)]
    lava_s: Seconds

    def reach_through_walls(self) -> float:
        return self.radius_tiles

    def is_known_to_its_team(self) -> bool:
        return True

    def cast(self, world: World, caster: Wizard) -> None:
        world.add_entity(MeteorMark(self, caster.id, *caster.ahead(caster.aim_tiles(self.range_tiles)), self.fall_s))


class MeteorMark(Entity[Meteor]):
    form = Form.LOOSE

    def expire(self, world: World) -> None:
        spell, terrain = self.spell, world.terrain
        for cell in terrain.cells_within(self.x, self.y, spell.radius_tiles):
            world.tile_changes.break_wall(cell, even_stone=True)
        spell.explode(world, self.owner, self.x, self.y)
        for cell in terrain.cells_within(self.x, self.y, spell.lava_radius_tiles):
            if terrain.at(*cell) in GROUND:
                world.tile_changes.cover(cell, Tile.LAVA, spell.lava_s)


class Mine(ExplodingSpell):
    effect: Literal["mine"]
    range_tiles: Range
    arm_s: Seconds
    trigger_tiles: Radius
    lasts_s: Seconds

    def cast(self, world: World, caster: Wizard) -> None:
        spot = world.terrain.free_spot(*caster.ahead(caster.aim_tiles(self.range_tiles)), LaidMine.RADIUS)
        world.add_entity(LaidMine(self, caster.id, *spot))


class LaidMine(Entity[Mine]):
    """Any spell that hits it sets it off, so it can be cleared from afar, or used by its owner as a bomb."""

    RADIUS = 0.3
    form = Form.LOOSE
    stops_spells = True

    def __init__(self, spell: Mine, owner: int, x: float, y: float) -> None:
        super().__init__(spell, owner, x, y, spell.lasts_s)
        self.radius = self.RADIUS
        self._struck = False

    def advance(self, world: World) -> None:
        if self._struck or (self.age_ticks >= ticks(self.spell.arm_s) and self._senses_an_enemy(world)):
            self.gone = True
            self.spell.explode(world, self.owner, self.x, self.y)
        elif world.terrain.at(self.x, self.y) == Tile.VOID:
            self.gone = True

    def _senses_an_enemy(self, world: World) -> bool:
        return any(
            math.hypot(wizard.x - self.x, wizard.y - self.y) < self.spell.trigger_tiles
            and world.are_enemies(self.owner, wizard.id)
            and wizard.is_solid
            for wizard in world.wizards.values()
        )

    def pull(self, owner: int, vx: float, vy: float) -> None:
        # It has no momentum: it creeps at the speed that a quarter second of this pull would give it.
        self.x += vx * ticks(0.25) * TICK_S
        self.y += vy * ticks(0.25) * TICK_S

    def strike(self, world: World, owner: int, vx: float, vy: float) -> None:
        self._struck = True
