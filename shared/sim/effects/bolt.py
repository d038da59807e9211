"""Spells that fly until they meet something."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from pydantic import Field

from maps.tiles import Tile
from shared.sim import harm
from shared.sim.entity import Entity, Form
from shared.sim.events import SpellLanded, SpellTurned
from shared.sim.geometry import direction, touch_share
from shared.sim.spell import HittingSpell, Range, Seconds, Speed
from shared.sim.sweeps import Met, first_met, nearest_enemy
from shared.sim.terrain import WallHit
from shared.sim.units import TICK_S, ticks
from shared.sim.wizard import Status, Wizard
from shared.sim.world_object import WorldObject

if TYPE_CHECKING:
    from shared.sim.charms.flight import Flight
    from shared.sim.world import World

_CLASH_MARGIN_TILES = 0.15
"""Shooting down a bolt is hard enough, so bolts are a little fatter to each other."""


class FlyingSpell(HittingSpell):
    speed_tiles_per_s: Speed
    range_tiles: Range
    radius_tiles: Annotated[float, Field(ge=0.05, le=1)]

    def strike(self, world: World, obstacle: WorldObject, owner: int, vx: float, vy: float) -> None:
        """(vx, vy) is the velocity that it flies with."""
        scale = self.push_tiles * world.tuning.push_decay_per_s / self.speed_tiles_per_s
        obstacle.strike(world, owner, vx * scale, vy * scale)


FlyingT = TypeVar("FlyingT", bound=FlyingSpell, covariant=True)


class Projectile(Entity[FlyingT]):
    """Flies straight, and ends on whatever it meets. Subclasses change how it steers and what a meeting does."""

    form = Form.FLYING
    fits_gates = True
    is_heavy = False
    """A heavy one flies on through lighter ones."""

    def __init__(self, spell: FlyingT, caster: Wizard) -> None:
        super().__init__(spell, caster.id, caster.x, caster.y, spell.range_tiles / spell.speed_tiles_per_s)
        self.radius = spell.radius_tiles
        self.spared = {caster.id}
        self.flight: Flight | None = caster.charms.flight_of(spell) if caster.charms else None
        """What its owner's charms do to it."""
        self.head(caster.facing)

    def head(self, angle: float) -> None:
        self.vx = math.cos(angle) * self.spell.speed_tiles_per_s
        self.vy = math.sin(angle) * self.spell.speed_tiles_per_s

    def turn_towards(self, x: float, y: float, degrees_per_s: float) -> None:
        angle, most = math.atan2(self.vy, self.vx), math.radians(degrees_per_s) * TICK_S
        off = math.remainder(math.atan2(y - self.y, x - self.x) - angle, math.tau)
        self.head(angle + min(most, max(-most, off)))

    def advance(self, world: World) -> None:
        self.steer(world)
        if self.flight:
            self.flight.steer(world, self)
        dx, dy = self.vx * TICK_S, self.vy * TICK_S
        share, met = first_met(world, self.x, self.y, dx, dy, self.radius, self.spared)
        if met is not None:
            share = max(0.0, share - 0.02)  # Stops just short, so that a bounce starts outside the wall.
        self.x += dx * share
        self.y += dy * share
        if isinstance(met, Wizard) and Status.MIRRORED in met.statuses:
            self.reflect(world, met)
        elif met is not None and self.flight:
            self.flight.before_meeting(self)
            self._meet(world, met)
            self.flight.after_meeting(world, self, met)
        elif met is not None:
            self._meet(world, met)

    def _meet(self, world: World, met: Met) -> None:
        if isinstance(met, WallHit):
            self.meet_wall(world, met)
        elif isinstance(met, Wizard):
            self.meet_wizard(world, met)
        else:
            self.meet_obstacle(world, met)

    def pull(self, owner: int, vx: float, vy: float) -> None:
        self.head(math.atan2(self.vy + vy, self.vx + vx))

    def steer(self, world: World) -> None:
        pass

    def reflect(self, world: World, mirror: Wizard) -> None:
        self.vx, self.vy = -self.vx, -self.vy
        self.change_hands(world, mirror.id)

    def change_hands(self, world: World, owner: int) -> None:
        self.owner, self.spared, self.age_ticks = owner, {owner}, 0
        taker = world.wizards.get(owner)
        self.flight = taker.charms.flight_of(self.spell) if taker and taker.charms else None
        world.events.append(SpellTurned(self.spell.code, self.x, self.y))

    def meet_wall(self, world: World, wall: WallHit) -> None:
        world.tile_changes.break_wall(wall.cell)
        self.land(world)

    def meet_obstacle(self, world: World, obstacle: WorldObject) -> None:
        self.spell.strike(world, obstacle, self.owner, self.vx, self.vy)
        self.land(world)

    def meet_wizard(self, world: World, wizard: Wizard) -> None:
        self.knock(world, wizard)
        self.land(world)

    def knock(self, world: World, wizard: Wizard) -> None:
        """The push is mostly along the flight and partly away from the point of impact, like a pool shot."""
        along, away = direction(self.vx, self.vy), direction(wizard.x - self.x, wizard.y - self.y)
        harm.hit(world, wizard, self.owner, self.spell, *direction(along[0] * 3 + away[0], along[1] * 3 + away[1]))


class Bolt(FlyingSpell):
    effect: Literal["bolt"]
    homing_degrees_per_s: Annotated[float, Field(ge=0, le=720)] = 0
    bounces: Annotated[int, Field(ge=0, le=12)] = 0
    swaps: bool = False
    chill_s: Seconds = 0
    ice_radius_tiles: Annotated[float, Field(ge=0, le=4)] = 0
    ice_s: Seconds = 0

    def cast(self, world: World, caster: Wizard) -> None:
        world.add_entity(FlyingBolt(self, caster))


class FlyingBolt(Projectile[Bolt]):
    bounced = 0

    def steer(self, world: World) -> None:
        if not self.spell.homing_degrees_per_s:
            return
        # It chases whoever is nearest to a point ahead of it, so it favours the wizard that it was aimed at.
        if prey := nearest_enemy(world, self.owner, self.x + self.vx * 0.5, self.y + self.vy * 0.5):
            self.turn_towards(prey.x, prey.y, self.spell.homing_degrees_per_s)

    def meet_wall(self, world: World, wall: WallHit) -> None:
        if self.bounced >= self.spell.bounces:
            super().meet_wall(world, wall)
            return
        self.bounced += 1
        into = min(0.0, self.vx * wall.nx + self.vy * wall.ny)
        self.vx, self.vy = self.vx - 2 * into * wall.nx, self.vy - 2 * into * wall.ny
        world.tile_changes.break_wall(wall.cell)
        world.events.append(SpellTurned(self.spell.code, self.x, self.y))

    def meet_wizard(self, world: World, wizard: Wizard) -> None:
        if self.spell.chill_s and world.are_enemies(self.owner, wizard.id):
            wizard.statuses[Status.CHILLED] = world.tick + ticks(self.spell.chill_s)
        caster = world.wizards.get(self.owner)
        if not (self.spell.swaps and caster):
            super().meet_wizard(world, wizard)
            return
        self.knock(world, wizard)
        self.gone = True
        world.events.append(SpellLanded(self.owner, self.spell.code, wizard.x, wizard.y, caster.x, caster.y))
        there = wizard.x, wizard.y
        wizard.place(caster.x, caster.y)
        caster.place(*there)

    def expire(self, world: World) -> None:
        if self.spell.ice_s:
            self.land(world)

    def land(self, world: World) -> None:
        super().land(world)
        for cell in world.terrain.cells_within(self.x, self.y, self.spell.ice_radius_tiles):
            if world.terrain.at(*cell) == Tile.FLOOR:
                world.tile_changes.cover(cell, Tile.ICE, self.spell.ice_s)


def clash_bolts(world: World) -> None:
    """Enemies' projectiles that are about to meet in the air end each other."""
    flying = world.bolts
    if len(flying) < 2:
        return
    flying.sort(key=lambda bolt: bolt.x)
    # Not even the fattest and fastest of them can close this gap in a tick.
    far = 2 * max([bolt.radius + math.hypot(bolt.vx, bolt.vy) * TICK_S for bolt in flying]) + _CLASH_MARGIN_TILES
    for index, bolt in enumerate(flying):
        right, top, bottom = bolt.x + far, bolt.y - far, bolt.y + far
        for other in flying[index + 1 :]:
            if other.x > right:
                break
            if other.owner == bolt.owner or not top <= other.y <= bottom:
                continue
            if bolt.gone or other.gone or not world.are_enemies(bolt.owner, other.owner):
                continue
            dx, dy = (bolt.vx - other.vx) * TICK_S, (bolt.vy - other.vy) * TICK_S
            reach = bolt.radius + other.radius + _CLASH_MARGIN_TILES
            if touch_share(other.x - bolt.x, other.y - bolt.y, dx, dy, reach) is not None:
                for one, met in ((bolt, other), (other, bolt)):
                    if (met.is_heavy or not one.is_heavy) and not (one.flight and one.flight.pierce()):
                        one.land(world)
