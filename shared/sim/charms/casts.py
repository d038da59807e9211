"""Charms that cast a spell. It is the bearer's like any other, so the bearer's other charms work on it."""

from __future__ import annotations

import copy
import math
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from pydantic import Field

from shared.base.text import AnyCase
from shared.sim.casting import Windup
from shared.sim.charms.charm import HookedCharm, Moment
from shared.sim.charms.limits import has_room, scaled
from shared.sim.inputs import Input
from shared.sim.spell import Spell, SpellKey
from shared.sim.sweeps import nearest_enemy
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

_LEAP_TILES = 8
"""How far off the next enemy may be."""
_CLEARANCE_TILES = 0.5
_FURTHEST_REST_TILES = 8


class _Shot(NamedTuple):
    x: float
    y: float
    facing: float
    aim_tiles: float


class CastingCharm(HookedCharm):
    effect: Literal["cast"]
    spell: SpellKey | None = None
    """It is cast at its first level. Without one, the charm repeats the spell that set it off."""
    power: Annotated[float, Field(ge=0, le=2)] = 1
    """A factor on the spell's damage and push."""
    count: Annotated[int, Field(ge=1, le=8)] = 1
    spread_degrees: Annotated[float, Field(ge=0, le=180)] = 0
    """Between one and the next."""
    aim: Annotated[Literal["ahead", "other", "rest", "next"], AnyCase] = "ahead"
    """As the bearer aims, at the other wizard, at where that one's slide will end, or from it to the next enemy."""
    delay_s: Annotated[float, Field(ge=0, le=3)] = 0
    """With this it winds up on the bearer, and then goes wherever the bearer aims."""

    def act(self, world: World, bearer: Wizard, moment: Moment) -> bool:
        spell = world.book.spell(self.spell) if self.spell else moment.spell
        if spell is None or not has_room(world, bearer.id) or not (shot := self._shot(world, bearer, moment)):
            return False
        if self.delay_s:
            world.add_entity(_Delayed(self, spell, bearer))
        else:
            self.release(world, bearer, spell, shot)
        return True

    def release(self, world: World, bearer: Wizard, spell: Spell, shot: _Shot) -> None:
        spell = scaled(spell, self.power)
        for index in range(self.count):
            if has_room(world, bearer.id):
                facing = shot.facing + math.radians(self.spread_degrees) * (index - (self.count - 1) / 2)
                spell.cast(world, _stand_in(bearer, shot._replace(facing=facing)))

    def _shot(self, world: World, bearer: Wizard, moment: Moment) -> _Shot | None:
        """In fog it aims only at those whom the bearer's team sees, or it would point them out."""
        if self.aim == "ahead":
            return _Shot(moment.x, moment.y, bearer.facing, bearer.aim_tiles(math.inf))
        other = moment.other
        if other is None or not world.team_sees(bearer.team, other.x, other.y):
            return None
        if self.aim == "other":
            return _towards(bearer.x, bearer.y, other.x, other.y)
        if self.aim == "rest":
            dx = sum(push.vx / push.decay_per_s for push in other.pushes)
            dy = sum(push.vy / push.decay_per_s for push in other.pushes)
            share = min(1, _FURTHEST_REST_TILES / (math.hypot(dx, dy) or 1))
            if wall := world.terrain.first_wall(other.x, other.y, dx * share, dy * share):
                share *= wall.share * 0.9
            return _towards(other.x, other.y, other.x + dx * share, other.y + dy * share)
        after = nearest_enemy(world, bearer.id, other.x, other.y, within=_LEAP_TILES, spared={other.id})
        if after is None or not world.terrain.in_sight(other.x, other.y, after.x, after.y):
            return None
        shot = _towards(other.x, other.y, after.x, after.y)
        clear = min(other.radius + _CLEARANCE_TILES, shot.aim_tiles)  # Or it would meet the same wizard again.
        x, y = other.x + math.cos(shot.facing) * clear, other.y + math.sin(shot.facing) * clear
        return _Shot(x, y, shot.facing, shot.aim_tiles - clear)


class _Delayed(Windup):
    def __init__(self, charm: CastingCharm, spell: Spell, bearer: Wizard) -> None:
        super().__init__(spell, bearer.id, bearer.x, bearer.y, charm.delay_s)
        self._charm = charm

    def expire(self, world: World) -> None:
        bearer = world.wizards[self.owner]
        shot = _Shot(bearer.x, bearer.y, bearer.facing, bearer.aim_tiles(math.inf))
        self._charm.release(world, bearer, self.spell, shot)


def _towards(x: float, y: float, to_x: float, to_y: float) -> _Shot:
    return _Shot(x, y, math.atan2(to_y - y, to_x - x), math.hypot(to_x - x, to_y - y))


def _stand_in(bearer: Wizard, shot: _Shot) -> Wizard:
    """A caster with the bearer's id, that stands and aims elsewhere. It takes any recoil in the bearer's place."""
    caster = copy.copy(bearer)
    caster.x, caster.y, caster.facing, caster.pushes = shot.x, shot.y, shot.facing, []
    caster.input = Input.of(aim=(math.cos(shot.facing) * shot.aim_tiles, math.sin(shot.facing) * shot.aim_tiles))
    return caster
