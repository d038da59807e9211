"""A crack that runs along the ground. A moment later each piece of it bursts, and melts."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from maps.tiles import GROUND, Tile
from shared.sim import harm
from shared.sim.entity import Entity, Form
from shared.sim.geometry import Point, direction
from shared.sim.spell import HittingSpell, Range, Seconds, Speed
from shared.sim.units import TICK_S
from shared.sim.wizard import Wizard
from shared.sim.world_object import WorldObject

if TYPE_CHECKING:
    from shared.sim.world import World

_CLEARANCE_TILES = 1.5
"""Between its caster and the first lava."""


class Fissure(HittingSpell):
    """It pushes along its line, so that whoever is caught is dragged through the lava. A wall ends it."""

    effect: Literal["fissure"]
    speed_tiles_per_s: Speed
    range_tiles: Range
    radius_tiles: Annotated[float, Field(ge=0.5, le=2)]
    """Half of its width."""
    crack_s: Seconds
    lava_s: Seconds

    def cast(self, world: World, caster: Wizard) -> None:
        start, (dx, dy) = caster.ahead(self.radius_tiles + _CLEARANCE_TILES), caster.heading()
        if world.terrain.in_sight(caster.x, caster.y, *start):
            tip = self.stand_in(caster.id, *start)
            tip.vx, tip.vy = dx * self.speed_tiles_per_s, dy * self.speed_tiles_per_s
            world.add_entity(tip)

    def stand_in(self, owner: int, x: float, y: float) -> Tip:
        return Tip(self, owner, x, y, self.range_tiles / self.speed_tiles_per_s)


class Tip(Entity[Fissure]):
    """It leaves a `Crack` in each column that it enters, or each row if it runs more down than across."""

    form = Form.FLYING

    def __init__(self, spell: Fissure, owner: int, x: float, y: float, lasts_s: float) -> None:
        super().__init__(spell, owner, x, y, lasts_s)
        self.radius = spell.radius_tiles
        self._caught: set[Wizard | WorldObject] = set()

    def advance(self, world: World) -> None:
        x, y, dx, dy = self.x, self.y, self.vx * TICK_S, self.vy * TICK_S
        if wall := world.terrain.first_wall(x, y, dx, dy):
            world.tile_changes.break_wall(wall.cell)
            self.gone = True
            return
        self.x, self.y = x + dx, y + dy
        before, after = (x, self.x) if abs(dx) > abs(dy) else (y, self.y)
        if math.floor(before) != math.floor(after) and world.terrain.at(self.x, self.y) != Tile.VOID:
            world.add_entity(Crack(self.spell, self.owner, self.x, self.y, direction(dx, dy), self._caught))


class Crack(Entity[Fissure]):
    form = Form.LOOSE

    def __init__(
        self, spell: Fissure, owner: int, x: float, y: float, heading: Point, caught: set[Wizard | WorldObject]
    ) -> None:
        """`caught` is shared by the whole fissure, which hits nothing twice."""
        super().__init__(spell, owner, x, y, spell.crack_s)
        self.heading, self._caught = heading, caught

    def expire(self, world: World) -> None:
        spell, terrain, (dx, dy) = self.spell, world.terrain, self.heading
        self.land(world)
        for wizard in world.wizards.values():
            if wizard.id != self.owner and self._catches(world, wizard):
                harm.hit(world, wizard, self.owner, spell, dx, dy)
        speed = spell.push_tiles * world.tuning.push_decay_per_s
        for obstacle in world.obstacles:
            if not obstacle.gone and self._catches(world, obstacle):
                obstacle.strike(world, self.owner, dx * speed, dy * speed)
        for column, row in terrain.cells_within(self.x, self.y, spell.radius_tiles):
            if terrain.at(column, row) in GROUND and terrain.in_sight(self.x, self.y, column + 0.5, row + 0.5):
                world.tile_changes.cover((column, row), Tile.LAVA, spell.lava_s)

    def _catches(self, world: World, it: Wizard | WorldObject) -> bool:
        if it in self._caught or math.hypot(it.x - self.x, it.y - self.y) > self.spell.radius_tiles + it.radius:
            return False
        if in_sight := world.terrain.in_sight(self.x, self.y, it.x, it.y):
            self._caught.add(it)
        return in_sight
