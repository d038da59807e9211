"""Charms that change how a shot flies. They go round a projectile's own rules, so they work on every kind."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from shared.sim.charms.charm import Charm, Slots
from shared.sim.charms.limits import has_room, is_crowded, scaled
from shared.sim.events import SpellTurned
from shared.sim.sweeps import Met, nearest_enemy
from shared.sim.terrain import WallHit
from shared.sim.units import TICK_S
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.effects.bolt import FlyingSpell, Projectile
    from shared.sim.world import World

    Shot = Projectile[FlyingSpell]

MOST_GROWTH = 2.0
_MOST_SHARDS = 4
_SHARD_SPREAD_DEGREES = 32
_SHARD_LIFE_SHARE = 0.6
_SCENT_AHEAD_TILES = 3.0
_SCENT_TILES = 3.5
"""A homing shot turns to whoever is this near to a point ahead of it, so it still has to be aimed."""
_RETURN_DEGREES_PER_S = 240
_CAUGHT_TILES = 1.0


class FlightCharm(Charm):
    effect: Literal["flight"]
    slots: Slots = ("bolt", "strike")
    """It works on whatever the spells of these slots send flying."""
    pierces: Annotated[int, Field(ge=0, le=8)] = 0
    """How many wizards and enemies' shots it goes on through."""
    bounces: Annotated[int, Field(ge=0, le=6)] = 0
    """Off a wall, towards the nearest enemy that is in line."""
    returns: bool = False
    homing_degrees_per_s: Annotated[float, Field(ge=0, le=360)] = 0
    growth_per_tile: Annotated[float, Field(ge=0, le=0.5)] = 0
    """What its damage and push gain with each tile that it flies, up to double."""
    shards: Annotated[int, Field(ge=0, le=_MOST_SHARDS)] = 0
    """They fly on from the first thing that it meets, and do not split again."""
    shard_power: Annotated[float, Field(ge=0, le=1)] = 0


class Flight:
    """What a wizard's flight charms add up to, and how much of that one shot has left."""

    def __init__(self, charms: Sequence[FlightCharm]) -> None:
        self._pierces = sum(charm.pierces for charm in charms)
        self._bounces = sum(charm.bounces for charm in charms)
        self._returns = any(charm.returns for charm in charms)
        self._homing_degrees_per_s = sum(charm.homing_degrees_per_s for charm in charms)
        self._growth_per_tile = sum(charm.growth_per_tile for charm in charms)
        self._shards = min(_MOST_SHARDS, sum(charm.shards for charm in charms))
        self._shard_power = max(charm.shard_power for charm in charms)
        self._is_returning = False
        self._flown_tiles = 0.0
        self._grown = 1.0

    def steer(self, world: World, shot: Shot) -> None:
        speed = shot.spell.speed_tiles_per_s
        self._flown_tiles += speed * TICK_S
        if self._returns and shot.age_ticks >= shot.life_ticks and not is_crowded(world):
            self._turn_back(world, shot)
        if self._homing_degrees_per_s:
            x, y = shot.x + shot.vx * _SCENT_AHEAD_TILES / speed, shot.y + shot.vy * _SCENT_AHEAD_TILES / speed
            if prey := nearest_enemy(world, shot.owner, x, y, within=_SCENT_TILES, spared=shot.spared):
                shot.turn_towards(prey.x, prey.y, self._homing_degrees_per_s)
                return
        if self._is_returning and (owner := world.wizards.get(shot.owner)):
            shot.turn_towards(owner.x, owner.y, _RETURN_DEGREES_PER_S)
            shot.gone = shot.gone or math.hypot(owner.x - shot.x, owner.y - shot.y) < _CAUGHT_TILES

    def before_meeting(self, shot: Shot) -> None:
        if self._growth_per_tile:
            before, self._grown = self._grown, min(MOST_GROWTH, 1 + self._growth_per_tile * self._flown_tiles)
            shot.spell = scaled(shot.spell, self._grown / before)

    def after_meeting(self, world: World, shot: Shot, met: Met) -> None:
        """The shot has done what it does to what it met, and most kinds have ended. This may let it fly on."""
        if isinstance(met, Wizard):
            shot.spared.add(met.id)
            self._split(world, shot)
            if shot.gone and self.pierce():
                shot.gone = False
        elif isinstance(met, WallHit) and (met.nx or met.ny):
            into = min(0.0, shot.vx * met.nx + shot.vy * met.ny)
            shot.vx, shot.vy = shot.vx - 2 * into * met.nx, shot.vy - 2 * into * met.ny
            self._split(world, shot)
            if is_crowded(world):
                return
            if self._bounces:
                self._bounce(world, shot, met)
            elif shot.gone and self._returns:
                shot.gone = False
                self._turn_back(world, shot)

    def pierce(self) -> bool:
        """Uses one up, if it has any left."""
        self._pierces -= 1
        return self._pierces >= 0

    def _turn_back(self, world: World, shot: Shot) -> None:
        self._returns = False
        if owner := world.wizards.get(shot.owner):
            self._is_returning, shot.age_ticks, shot.spared = True, 0, {owner.id}
            shot.head(math.atan2(owner.y - shot.y, owner.x - shot.x))
            world.events.append(SpellTurned(shot.spell.code, shot.x, shot.y))

    def _bounce(self, world: World, shot: Shot, wall: WallHit) -> None:
        self._bounces -= 1
        shot.gone, shot.age_ticks, shot.spared = False, 0, {shot.owner}
        prey = nearest_enemy(world, shot.owner, shot.x, shot.y, within=shot.spell.range_tiles)
        if prey and world.terrain.in_sight(shot.x, shot.y, prey.x, prey.y):
            dx, dy = prey.x - shot.x, prey.y - shot.y
            if dx * wall.nx + dy * wall.ny > 0:
                shot.head(math.atan2(dy, dx))

    def _split(self, world: World, shot: Shot) -> None:
        count, self._shards = self._shards, 0
        for index in range(count):
            if has_room(world, shot.owner):
                shard = copy.copy(shot)
                shard.spell, shard.flight = scaled(shot.spell, self._shard_power), copy.copy(self)
                shard.gone, shard.spared = False, shot.spared.copy()
                shard.age_ticks, shard.life_ticks = 0, math.ceil(shot.life_ticks * _SHARD_LIFE_SHARE)
                aside = math.radians(_SHARD_SPREAD_DEGREES) * (index - (count - 1) / 2)
                shard.head(math.atan2(shot.vy, shot.vx) + aside)
                world.add_entity(shard)
