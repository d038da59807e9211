"""How a bot moves a thing such as a ball along: where it stands to kick, and when a spell would help."""

import cmath
import math
from random import Random

from server.bots.senses import Situation, is_safe
from server.bots.skill import Skill
from server.match.rules import BotGoal, Drive
from shared.sim.effects.beam import Beam
from shared.sim.effects.blast import Blast
from shared.sim.effects.bolt import FlyingSpell
from shared.sim.effects.boulder import Boulder
from shared.sim.effects.escapes import Dash
from shared.sim.effects.gust import Gust
from shared.sim.geometry import Point
from shared.sim.spell import HittingSpell, Spell
from shared.sim.units import ticks

_LINED_UP_RADIANS = 0.45
_GOOD_SHOT_RADIANS = 0.3
_CLEARING_RADIANS = 1.2
_DANGER_TILES = 9
"""This near to what the bot defends, any shot away from there will do."""
_LEAST_PUSH_TILES = 3
_FORESIGHT_S = 2.5
_QUICK_TICKS = 6
"""A delay shorter than this is already in the time between two thoughts."""
_SURPRISING_TILES_PER_S = 4


class Dribbling:
    """A bot takes a moment to notice that the thing has been hit, and its kicks are as far off as its aim."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._seen_velocity = 0j
        self._noticed_tick = 0
        self._error_radians = 0.0
        self._spot: Point | None = None

    def spot(self, now: Situation, goal: BotGoal, drive: Drive, skill: Skill) -> Point:
        """Where to walk: to kick the thing, or to the post that the goal gives."""
        velocity, tick, delay_ticks = (
            complex(drive.thing.vx, drive.thing.vy),
            now.world.tick,
            ticks(skill.reaction_s / 2),
        )
        if abs(velocity - self._seen_velocity) > _SURPRISING_TILES_PER_S and not self._is_surprised(tick, delay_ticks):
            self._noticed_tick = tick + delay_ticks
            self._error_radians = math.radians(self._rng.gauss(0, skill.aim_error_degrees))
        self._seen_velocity = velocity
        if self._spot is None or delay_ticks < _QUICK_TICKS or not self._is_surprised(tick, delay_ticks):
            self._spot = goal.spot or _kicking_spot(now, drive, skill, self._error_radians)
        return self._spot

    def _is_surprised(self, tick: int, delay_ticks: int) -> bool:
        return 0 < self._noticed_tick - tick <= delay_ticks


def _kicking_spot(now: Situation, drive: Drive, skill: Skill, error_radians: float) -> Point:
    """Through the thing if the bot is behind it, and otherwise round it, so as not to kick it the wrong way."""
    me, reach = complex(now.me.x, now.me.y), drive.thing.radius + now.me.radius
    thing = _meeting_place(now, drive, _FORESIGHT_S * skill.lead_share)
    forwards = _unit(complex(*drive.towards) - thing) * cmath.rect(1, error_radians)
    offset = (me - thing) / forwards  # Its real part is how far ahead of the thing the bot is.
    behind = thing - forwards * reach
    if abs(cmath.phase(-offset)) < _LINED_UP_RADIANS or not is_safe(now.world.terrain, behind.real, behind.imag):
        spot = thing - forwards * reach * 0.4
    elif offset.real < -reach * 0.8:
        spot = thing - forwards * (reach + 0.5)
    else:
        spot = thing + forwards * complex(-reach - 0.2, reach + 0.7 if offset.imag > 0 else -reach - 0.7)
    return spot.real, spot.imag


def shot_aim(spell: Spell, now: Situation, drive: Drive, skill: Skill) -> Point | None:
    """Where to aim it at the thing, or None if that would not send the thing the right way."""
    me = complex(now.me.x, now.me.y)
    distance = abs(complex(drive.thing.x, drive.thing.y) - me)
    if not isinstance(spell, HittingSpell) or spell.push_tiles < _LEAST_PUSH_TILES:
        return None
    match spell:
        case FlyingSpell() | Gust() if distance < spell.range_tiles * 0.7:
            delay_s = distance / spell.speed_tiles_per_s
        case Boulder() if distance < 6:
            delay_s = distance / spell.speed_tiles_per_s
        case Beam() if distance < spell.range_tiles * 0.8:
            delay_s = spell.windup_s
        case Blast() if distance < spell.radius_tiles * 0.8:
            delay_s = spell.windup_s
        case Dash() if 2 < distance < spell.range_tiles * 0.6:
            delay_s = 0.15
        case _:
            return None
    thing = _ahead(now, drive, delay_s * skill.lead_share)
    way = thing - me
    if now.world.props.first_barrier(me.real, me.imag, way.real, way.imag):
        return None
    if isinstance(spell, Gust):
        speed = spell.speed_tiles_per_s
    else:
        speed = spell.push_tiles * spell.shots * now.world.tuning.push_decay_per_s / drive.thing.kind.mass
    sent = complex(drive.thing.vx, drive.thing.vy) + _unit(way) * speed
    from_home = thing - complex(*drive.away_from)
    scores = abs(cmath.phase(sent / _unit(complex(*drive.towards) - thing))) < _GOOD_SHOT_RADIANS
    clears = abs(from_home) < _DANGER_TILES and abs(cmath.phase(way / _unit(from_home))) < _CLEARING_RADIANS
    return (thing.real, thing.imag) if scores or clears else None


def _meeting_place(now: Situation, drive: Drive, foresight_s: float) -> complex:
    """The first place on the thing's way that the bot can walk to in time, as far as it can foresee."""
    me, reach = complex(now.me.x, now.me.y), drive.thing.radius + now.me.radius
    for step in range(9):
        place = _ahead(now, drive, seconds := foresight_s * step / 8)
        if abs(place - me) < reach + seconds * now.world.tuning.walk_tiles_per_s:
            break
    return place


def _ahead(now: Situation, drive: Drive, seconds: float) -> complex:
    """Where it will have rolled to, after one bounce at most."""
    thing, kind = drive.thing, drive.thing.kind
    start = complex(thing.x, thing.y)
    way = complex(thing.vx, thing.vy) * (1 - math.exp(-kind.drag_per_s * seconds)) / kind.drag_per_s
    wall = now.world.terrain.first_wall(thing.x, thing.y, way.real, way.imag) if way else None
    if wall is None:
        return start + way
    normal, rest = complex(wall.nx, wall.ny), way * (1 - wall.share)
    rest -= normal * (rest * normal.conjugate()).real * (1 + kind.bounce_share)
    return start + way * wall.share + normal * thing.radius + rest


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1
