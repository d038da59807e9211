"""When each effect is worth casting, and where to aim it. A spell made from these effects needs nothing new here."""

import math

from maps.tiles import GROUND, Tile
from server.bots import wayfinding
from server.bots.senses import Situation, is_safe
from server.bots.skill import Skill
from shared.sim.effects.beam import Beam
from shared.sim.effects.blast import Blast, Meteor, Mine
from shared.sim.effects.bolt import Bolt, FlyingSpell
from shared.sim.effects.boulder import Boulder
from shared.sim.effects.bubble import Bubble
from shared.sim.effects.escapes import Dash, Rewind, Teleport
from shared.sim.effects.fissure import Fissure
from shared.sim.effects.guards import Anchor, Heal, Mirror, Phase, Wall
from shared.sim.effects.gust import Gust
from shared.sim.effects.orbit import Orbit
from shared.sim.effects.portal import Portal
from shared.sim.effects.sidearms import Cannon
from shared.sim.effects.tether import Tether
from shared.sim.effects.well import Well
from shared.sim.geometry import Point, direction
from shared.sim.spell import HittingSpell, Spell
from shared.sim.units import TICK_HZ
from shared.sim.wizard import FULL_HEALTH, Status, Wizard

_TOO_LATE_TO_DODGE_S = 0.2


def rescue_aim(spell: Spell, now: Situation) -> Point | None:
    """Where to aim it to save oneself, or None if it would not help now."""
    me, terrain = now.me, now.world.terrain
    sliding_off = terrain.at(*now.resting) not in GROUND and math.dist(now.resting, (me.x, me.y)) > 1.5
    stranded = me.ground not in GROUND and not sliding_off
    incoming = next((danger for danger in now.dangers if danger.flies and danger.in_s < 0.45), None)
    if not me.is_solid:
        return None
    match spell:
        case Anchor() if sliding_off and any(now.world.are_enemies(push.owner, me.id) for push in me.pushes):
            return now.resting
        case Heal() if me.health <= FULL_HEALTH - spell.health:
            return now.resting
        case Wall() if sliding_off and me.ground in GROUND:
            return _towards(me, now.resting, 1.6)
        case Wall() if incoming and incoming.in_s < _TOO_LATE_TO_DODGE_S:  # No sooner: it blocks its own shots too.
            return _towards(me, incoming.source, 1.6)
        case Mirror() | Gust() | Orbit() if incoming:
            return incoming.source
        case Phase() if _is_worth_phasing(now):
            return now.resting
        case Rewind() if sliding_off or stranded:
            back = spell.destination(now.world, me)
            is_deep = math.dist(wayfinding.nearest_safety(terrain, *now.resting), now.resting) > 1.2
            return back if is_deep and is_safe(terrain, *back) else None
        case Cannon() if sliding_off or (stranded and _landing(now, spell.recoil_tiles)):  # The recoil is a brake.
            return _towards(me, wayfinding.nearest_safety(terrain, me.x, me.y), -3) if stranded else now.resting
        # Not in mid-slide: it would keep its pushes, and slide off again.
        case Teleport() | Portal() | Dash() if stranded:
            return _landing(now, spell.range_tiles)
        case Bolt(swaps=True) if me.ground not in GROUND and now.target and now.target.ground in GROUND:
            return (now.target.x, now.target.y) if now.in_sight and now.distance < spell.range_tiles else None
    return None


def attack_aim(spell: Spell, now: Situation, skill: Skill) -> Point | None:
    """Where to aim it at the target, or None if this is not the moment."""
    me, target = now.me, now.target
    if target is None or target.is_untouchable or not me.is_solid:
        return None
    if isinstance(spell, Meteor):
        fits = 3 < now.distance < spell.range_tiles
        return lead(target, spell.fall_s * 0.6, skill) if fits else None
    if not now.in_sight:
        return _brittle_in_the_way(now, target) if spell.slot == "bolt" else None
    match spell:
        case Bolt(swaps=True):
            return None
        case Tether() if now.distance < 4 or not _lava_beyond(now, target, me, 4.5):
            return None
        case Cannon() if not is_safe(now.world.terrain, *_towards(me, (target.x, target.y), -spell.recoil_tiles)):
            return None
        case FlyingSpell() if Status.MIRRORED not in target.statuses and now.distance < min(
            12, spell.range_tiles * 0.8
        ):
            return lead(target, now.distance / spell.speed_tiles_per_s, skill)
        case Beam() if now.distance < spell.range_tiles * 0.85:
            return target.x, target.y
        case Blast() if now.distance < spell.radius_tiles:
            return target.x, target.y
        case Boulder() | Well() if 2 < now.distance < 8:
            return lead(target, min(0.7, now.distance / spell.speed_tiles_per_s), skill)
        case Fissure() if 2 < now.distance < spell.range_tiles + 1:
            return lead(target, now.distance / spell.speed_tiles_per_s + spell.crack_s * 0.5, skill)
        case Gust() if now.distance < spell.range_tiles and Status.MIRRORED not in target.statuses:
            return (target.x, target.y) if _lava_beyond(now, me, target, 5) else None
        case Bubble() if now.distance < spell.range_tiles and (target.ground not in GROUND or _can_follow_up(now)):
            return lead(target, 0.4, skill)
        case Orbit() if now.distance < spell.orbit_tiles + 2:
            return target.x, target.y
        case Mine() if now.distance < spell.range_tiles + 2:
            return lead(target, spell.arm_s * 0.5, skill)
        case Dash() if now.distance < spell.range_tiles * 0.65 and _lava_beyond(now, me, target, 6):
            overshoot = _towards(me, (target.x, target.y), spell.range_tiles * 0.8)
            return (
                lead(target, 0.15, skill) if now.world.terrain.at(*overshoot) in GROUND or now.distance < 2.5 else None
            )
    return None


def travel_aim(spell: Spell, now: Situation, errand: Point) -> Point | None:
    """Where to aim it to get somewhere sooner, or None if it is not for that."""
    me = now.me
    if isinstance(spell, Teleport | Portal) and math.dist(errand, (me.x, me.y)) > spell.range_tiles + 1:
        landing = _towards(me, errand, spell.range_tiles)
        return landing if is_safe(now.world.terrain, *landing) else None
    if isinstance(spell, Dash) and math.dist(errand, (me.x, me.y)) > spell.range_tiles:
        way = [_towards(me, errand, tiles) for tiles in range(1, round(spell.range_tiles) + 3)]
        return errand if all(is_safe(now.world.terrain, *spot) for spot in way) else None
    return None


def lead(target: Wizard, seconds: float, skill: Skill) -> Point:
    seconds *= skill.lead_share
    if target.pushes:
        seconds *= 0.7  # A slide is slowing down.
    return target.x + target.vx * seconds, target.y + target.vy * seconds


def _is_worth_phasing(now: Situation) -> bool:
    """A blow is about to land, or there is lava to wade through."""
    me = now.me
    if me.ground not in GROUND:
        return math.dist(wayfinding.nearest_safety(now.world.terrain, *now.resting), now.resting) > 1.2
    return bool(now.dangers) and now.dangers[0].in_s < 0.3


def _can_follow_up(now: Situation) -> bool:
    """Whether two of its spells that hit, or the only one, will be ready within a second."""
    me, soon = now.me, now.world.tick + TICK_HZ
    ready = [spell for spell, tick in zip(me.spells, me.ready_ticks, strict=True) if tick <= soon]
    return sum(isinstance(spell, HittingSpell) for spell in ready) >= min(
        2, sum(isinstance(spell, HittingSpell) for spell in me.spells)
    )


def _towards(me: Wizard, spot: Point, tiles: float) -> Point:
    dx, dy = direction(spot[0] - me.x, spot[1] - me.y)
    return me.x + dx * tiles, me.y + dy * tiles


def _lava_beyond(now: Situation, one: Wizard, other: Wizard, tiles: float) -> bool:
    """Whether the line from one wizard through the other leaves the floor soon after."""
    x, y = _towards(one, (other.x, other.y), now.distance + tiles)
    return now.world.terrain.at(x, y) in (Tile.LAVA, Tile.VOID)


def _landing(now: Situation, range_tiles: float) -> Point | None:
    """As far inland as the spell reaches, unless safety is only a step away."""
    me, terrain = now.me, now.world.terrain
    shore = wayfinding.nearest_safety(terrain, me.x, me.y)
    if math.dist(shore, now.resting) < 1.6:
        return None
    inland = _towards(me, shore, range_tiles)
    return inland if is_safe(terrain, *inland) else shore


def _brittle_in_the_way(now: Situation, target: Wizard) -> Point | None:
    me, terrain = now.me, now.world.terrain
    dx, dy = direction(target.x - me.x, target.y - me.y)
    for ray in ((dx * 6, dy * 6), (me.input.move_x / 60, me.input.move_y / 60)):
        wall = terrain.first_wall(me.x, me.y, *ray)
        if wall and terrain.at(*wall.cell) == Tile.BRITTLE:
            return wall.cell[0] + 0.5, wall.cell[1] + 0.5
    return None
