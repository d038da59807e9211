"""A heavy body that rolls, and belongs to whoever last hit it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from shared.sim import harm
from shared.sim.entity import Entity, Form
from shared.sim.events import SpellLanded
from shared.sim.rolling import RollingObject
from shared.sim.rolling_disc import RollingDisc
from shared.sim.spell import HittingSpell, Seconds, Speed
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World


class Boulder(HittingSpell):
    effect: Literal["boulder"]
    speed_tiles_per_s: Speed
    radius_tiles: Annotated[float, Field(ge=0.5, le=1.2)]
    mass: Annotated[float, Field(ge=0.5, le=50)]
    """A wizard's is 1."""
    drag_per_s: Annotated[float, Field(ge=0.1, le=20)]
    lasts_s: Seconds

    def cast(self, world: World, caster: Wizard) -> None:
        dx, dy = caster.heading()
        clearance = caster.radius + self.radius_tiles + 0.05
        wall = world.terrain.first_wall(caster.x, caster.y, dx * clearance, dy * clearance)
        spot = world.terrain.free_spot(*caster.ahead(clearance * wall.share * 0.9 if wall else clearance), 0.45)
        boulder = RollingBoulder(self, caster.id, *spot)
        boulder.pull(caster.id, dx * self.speed_tiles_per_s, dy * self.speed_tiles_per_s)
        world.add_entity(boulder)


class RollingBoulder(RollingObject, Entity[Boulder]):
    form = Form.LOOSE

    def __init__(self, spell: Boulder, owner: int, x: float, y: float) -> None:
        super().__init__(spell, owner, x, y, spell.lasts_s)
        self.radius = spell.radius_tiles
        self.disc = RollingDisc(x, y, self.radius, spell.mass, spell.drag_per_s)

    def advance(self, world: World) -> None:
        for wizard, nx, ny in self.roll(world):
            harm.hit(world, wizard, self.owner, self.spell, nx, ny)
            world.events.append(SpellLanded(self.owner, self.spell.code, wizard.x, wizard.y, self.x, self.y))
        if self.disc.is_lost(world):
            self.land(world)

    def expire(self, world: World) -> None:
        self.land(world)
