"""A heavy body that rolls, and belongs to whoever last hit it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from maps.tiles import SOLID, Tile
from shared.sim import harm
from shared.sim.block import Block
from shared.sim.entity import Entity, Form
from shared.sim.events import SpellLanded
from shared.sim.physics import Disc
from shared.sim.spell import HittingSpell, Seconds, Speed
from shared.sim.units import TICK_S, TOP_SPEED_TILES_PER_S, ticks
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

_WALL_BOUNCE_SHARE = 0.7
_CRUSHING_TILES_PER_S = 4.5
_MERCY_S = 1.0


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


class RollingBoulder(Entity[Boulder]):
    form = Form.LOOSE
    stops_spells = True

    def __init__(self, spell: Boulder, owner: int, x: float, y: float) -> None:
        super().__init__(spell, owner, x, y, spell.lasts_s)
        self.radius = spell.radius_tiles
        self.disc = Disc(x, y, self.radius, spell.mass)
        self._kick = 0j
        """What spells have added to its velocity since it last advanced."""
        self._spared_until: dict[int, int] = {}

    def advance(self, world: World) -> None:
        disc = self.disc
        self.x, self.y, self.vx, self.vy = disc.x, disc.y, disc.vx, disc.vy
        if disc.was_stopped():
            for nx, ny, other in world.physics.contacts(disc):
                self._collide(world, nx, ny, other)
        wanted = complex(self.vx, self.vy) * (1 - self.spell.drag_per_s * TICK_S) + self._kick
        wanted /= max(1.0, abs(wanted) / TOP_SPEED_TILES_PER_S)
        disc.wanted_vx, disc.wanted_vy, self._kick = wanted.real, wanted.imag, 0j
        ground = world.terrain.at(self.x, self.y)
        if ground == Tile.VOID or ground in SOLID:
            self.land(world)

    def _collide(self, world: World, nx: float, ny: float, other: Disc | Block | None) -> None:
        into = self.disc.wanted_vx * nx + self.disc.wanted_vy * ny
        crushing = into > _CRUSHING_TILES_PER_S
        if not isinstance(other, Disc) and into > 0:
            rebound = max(0.0, into * _WALL_BOUNCE_SHARE + self.vx * nx + self.vy * ny)
            self.vx, self.vy = self.vx - nx * rebound, self.vy - ny * rebound
            if crushing:
                reach = self.radius + 0.3
                world.tile_changes.break_wall((math.floor(self.x + nx * reach), math.floor(self.y + ny * reach)))
        elif isinstance(other, Wizard) and crushing and world.tick >= self._spared_until.get(other.id, 0):
            self._spared_until[other.id] = world.tick + ticks(_MERCY_S)
            harm.hit(world, other, self.owner, self.spell, nx, ny)
            world.events.append(SpellLanded(self.owner, self.spell.code, other.x, other.y, self.x, self.y))

    def pull(self, owner: int, vx: float, vy: float) -> None:
        self._kick += complex(vx, vy)

    def strike(self, world: World, owner: int, vx: float, vy: float) -> None:
        self.owner = owner
        self.pull(owner, vx, vy)

    def expire(self, world: World) -> None:
        self.land(world)

    def enter(self, world: World) -> None:
        world.physics.add(self.disc)

    def leave(self, world: World) -> None:
        world.physics.remove(self.disc)
