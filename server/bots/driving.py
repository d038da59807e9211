"""How a bot moves a thing such as a ball along: where it stands to kick, and when a spell would help."""

import cmath

from server.bots.senses import Situation, is_safe
from server.bots.skill import Skill
from server.match.rules import Drive
from shared.sim.effects.beam import Beam
from shared.sim.effects.blast import Blast
from shared.sim.effects.bolt import FlyingSpell
from shared.sim.effects.boulder import Boulder
from shared.sim.effects.escapes import Dash
from shared.sim.geometry import Point
from shared.sim.spell import HittingSpell, Spell

_LINED_UP_RADIANS = 0.45
_GOOD_SHOT_RADIANS = 0.4
_CLEARING_RADIANS = 1.2
_DANGER_TILES = 9
"""This near to what the bot defends, any shot away from there will do."""
_LEAST_PUSH_TILES = 3


def kicking_spot(now: Situation, drive: Drive, skill: Skill) -> Point:
    """Through the thing if the bot is behind it, and otherwise round it, so as not to kick it the wrong way."""
    me, reach = complex(now.me.x, now.me.y), drive.thing.radius + now.me.radius
    distance = abs(complex(drive.thing.x, drive.thing.y) - me)
    thing = _ahead(now, drive, min(0.8, distance / 7) * skill.lead_share)
    forwards = _unit(complex(*drive.towards) - thing)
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
        case FlyingSpell() if distance < spell.range_tiles * 0.7:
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
    speed = spell.push_tiles * now.world.tuning.push_decay_per_s / drive.thing.kind.mass
    sent = complex(drive.thing.vx, drive.thing.vy) + _unit(way) * speed
    from_home = thing - complex(*drive.away_from)
    scores = abs(cmath.phase(sent / _unit(complex(*drive.towards) - thing))) < _GOOD_SHOT_RADIANS
    clears = abs(from_home) < _DANGER_TILES and abs(cmath.phase(way / _unit(from_home))) < _CLEARING_RADIANS
    return (thing.real, thing.imag) if scores or clears else None


def _ahead(now: Situation, drive: Drive, seconds: float) -> complex:
    thing = drive.thing
    dx, dy = thing.vx * seconds, thing.vy * seconds
    wall = now.world.terrain.first_wall(thing.x, thing.y, dx, dy)
    return complex(thing.x, thing.y) + complex(dx, dy) * (wall.share * 0.6 if wall else 1)


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1
