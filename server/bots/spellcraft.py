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
from shared.sim.effects.escapes import Dash, Teleport
from shared.sim.effects.guards import Anchor, Heal, Mirror, Wall
from shared.sim.effects.tether import Tether
from shared.sim.effects.well import Well
from shared.sim.geometry import Point, direction
from shared.sim.spell import Spell
from shared.sim.wizard import FULL_HEALTH, Status, Wizard


def rescue_aim(spell: Spell, now: Situation) -> Point | None:
    """Where to aim it to save oneself, or None if it would not help now."""
    me, terrain = now.me, now.world.terrain
    sliding_off = terrain.at(*now.resting) not in GROUND and math.dist(now.resting, (me.x, me.y)) > 1.5
    stranded = me.ground not in GROUND and not sliding_off
    incoming = next((danger for danger in now.dangers if danger.flies and danger.in_s < 0.45), None)
    match spell:
        case Anchor() if sliding_off and any(now.world.are_enemies(push.owner, me.id) for push in me.pushes):
            return now.resting
        case Heal() if me.health <= FULL_HEALTH - spell.health:
            return now.resting
        case Mirror() | Wall() if incoming:
            return _towards(me, incoming.source, 1.6)
        case Wall() if sliding_off and me.ground in GROUND:
            return _towards(me, now.resting, 1.6)
        case Teleport() | Dash() if stranded:  # Not in mid-slide: it would keep its pushes, and slide off again.
            return _landing(now, spell.range_tiles)
        case Bolt(swaps=True) if me.ground not in GROUND and now.target and now.target.ground in GROUND:
            return (now.target.x, now.target.y) if now.in_sight and now.distance < spell.range_tiles else None
    return None


def attack_aim(spell: Spell, now: Situation, skill: Skill) -> Point | None:
    """Where to aim it at the target, or None if this is not the moment."""
    me, target = now.me, now.target
    if target is None or Status.PROTECTED in target.statuses:
        return None
    if isinstance(spell, Meteor):
        fits = 3 < now.distance < spell.range_tiles
        return lead(target, spell.fall_s * 0.6, skill) if fits else None
    if not now.in_sight:
        return _brittle_in_the_way(now, target) if spell.slot == "bolt" else None
    match spell:
        case Bolt(swaps=True):
            return None
        case Tether() if now.distance < 4 or not _lava_beyond(now, target, me, 3):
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
    if isinstance(spell, Teleport) and math.dist(errand, (me.x, me.y)) > spell.range_tiles + 1:
        landing = _towards(me, errand, spell.range_tiles)
        return landing if is_safe(now.world.terrain, *landing) else None
    return None


def lead(target: Wizard, seconds: float, skill: Skill) -> Point:
    seconds *= skill.lead_share
    if target.pushes:
        seconds *= 0.7  # A slide is slowing down.
    return target.x + target.vx * seconds, target.y + target.vy * seconds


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
