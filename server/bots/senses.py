"""What a bot makes of the world at one moment."""

import math
from typing import NamedTuple

from maps.tiles import GROUND, Tile
from server.bots.skill import Skill
from server.match.rules import BotGoal
from shared.sim.casting import Windup
from shared.sim.effects.beam import Beam
from shared.sim.effects.blast import ExplodingSpell
from shared.sim.effects.bubble import SlowZone
from shared.sim.effects.fissure import Crack, Tip
from shared.sim.effects.orbit import Mote
from shared.sim.effects.portal import GATE_RADIUS_TILES, Gate
from shared.sim.effects.well import Well
from shared.sim.entity import Entity, Form
from shared.sim.geometry import Point, direction
from shared.sim.spell import Spell
from shared.sim.terrain import Terrain
from shared.sim.units import TICK_S, ticks
from shared.sim.wizard import Status, Wizard
from shared.sim.world import World
from shared.sim.world_object import WorldObject

_LOOK_AHEAD_S = 0.9
_MARGIN_TILES = 0.5
_WANTED_TILES = 30
"""The wizard that the rules single out counts as this much nearer."""


class Danger(NamedTuple):
    away: Point
    """The shortest way out of it."""
    in_s: float
    flies: bool
    source: Point


class Situation(NamedTuple):
    world: World
    me: Wizard
    target: Wizard | None
    distance: float
    in_sight: bool
    resting: Point
    """Where its pushes will leave it, if it does nothing."""
    dangers: list[Danger]
    """Soonest first."""
    goal: BotGoal | None


def assess(world: World, me: Wizard, skill: Skill, old_target: Wizard | None, goal: BotGoal | None) -> Situation:
    target = _choose_target(world, me, old_target, goal.enemy if goal else None)
    distance = math.hypot(target.x - me.x, target.y - me.y) if target else math.inf
    in_sight = target is not None and distance < 20 and _has_a_clear_shot(world, me, target)
    reaction_ticks = ticks(skill.reaction_s)
    noticed = (
        e
        for e in world.entities
        if e.age_ticks >= reaction_ticks and (world.are_enemies(e.owner, me.id) or type(e) is Gate)
    )
    dangers = [danger for entity in noticed if (danger := _danger_from(world, me, entity)) and sees(world, me, entity)]
    dangers.sort(key=lambda danger: danger.in_s)
    return Situation(world, me, target, distance, in_sight, resting_point(world, me), dangers, goal)


def sees(world: World, me: Wizard, thing: Wizard | WorldObject) -> bool:
    """In fog, a bot knows no more than a person in its place would be sent."""
    return world.team_sees(me.team, thing.x, thing.y)


def _has_a_clear_shot(world: World, me: Wizard, target: Wizard) -> bool:
    return world.props.first_barrier(me.x, me.y, target.x - me.x, target.y - me.y) is None


def is_safe(terrain: Terrain, x: float, y: float) -> bool:
    return terrain.at(x, y) in GROUND and not terrain.is_doomed(x, y)


def resting_point(world: World, wizard: Wizard) -> Point:
    if not wizard.pushes:
        return wizard.x, wizard.y
    slide = 1 / world.tuning.ice_decay_share if wizard.ground == Tile.ICE or Status.CHILLED in wizard.statuses else 1
    dx = sum(push.vx / push.decay_per_s for push in wizard.pushes) * slide
    dy = sum(push.vy / push.decay_per_s for push in wizard.pushes) * slide
    wall = world.terrain.first_wall(wizard.x, wizard.y, dx, dy)
    share = wall.share * 0.8 if wall else 1
    return wizard.x + dx * share, wizard.y + dy * share


def _choose_target(world: World, me: Wizard, old_target: Wizard | None, wanted: int | None) -> Wizard | None:
    """Someone near, hurt, and with lava behind them. It takes a clearly better one to change its mind."""
    best, lowest = None, math.inf
    for wizard in world.wizards.values():
        if wizard.team == me.team:
            continue
        dx, dy = wizard.x - me.x, wizard.y - me.y
        distance = math.hypot(dx, dy) or 1
        cost = distance + wizard.health / 40 - 2 * (wizard is old_target) + 20 * wizard.is_untouchable
        cost -= _WANTED_TILES * (wizard.id == wanted)
        if (
            cost - 2.5 < lowest
            and world.terrain.at(wizard.x + dx * 4 / distance, wizard.y + dy * 4 / distance) not in GROUND
        ):
            cost -= 2.5
        if cost < lowest and sees(world, me, wizard):
            best, lowest = wizard, cost
    return best


def _danger_from(world: World, me: Wizard, entity: Entity[Spell]) -> Danger | None:
    spell = entity.spell
    if isinstance(entity, Windup) and isinstance(spell, Beam):
        caster = world.wizards.get(entity.owner)
        if caster is None:
            return None
        dx, dy = caster.heading()
        reach_per_s = spell.range_tiles / _LOOK_AHEAD_S
        passing = _passing(me, entity, dx * reach_per_s, dy * reach_per_s, spell.radius_tiles)
        return passing and passing._replace(in_s=_seconds_left(entity), flies=False)
    if isinstance(spell, ExplodingSpell | Well):
        dx, dy = me.x - entity.x, me.y - entity.y
        distance = math.hypot(dx, dy) or 1
        if distance > spell.radius_tiles + me.radius + _MARGIN_TILES:
            return None
        return Danger((dx / distance, dy / distance), min(_seconds_left(entity), 1), False, (entity.x, entity.y))
    if isinstance(entity, Crack | Gate | Mote | SlowZone):
        return _danger_nearby(world, me, entity)
    if entity.form == Form.LINE or abs(entity.vx) + abs(entity.vy) < 1:
        return None
    return _passing(me, entity, entity.vx * entity.pace, entity.vy * entity.pace, entity.radius)


def _danger_nearby(world: World, me: Wizard, entity: Crack | Gate | Mote | SlowZone) -> Danger | None:
    """Of those that threaten a place. A bolt is dodged before any but a crack."""
    source = entity.x, entity.y
    match entity:
        case Crack(heading=(dx, dy)):
            if math.dist(source, (me.x, me.y)) > entity.spell.radius_tiles + me.radius + _MARGIN_TILES:
                return None
            side = math.copysign(1, (me.y - entity.y) * dx - (me.x - entity.x) * dy)
            return Danger((-dy * side, dx * side), _seconds_left(entity), False, source)
        case Gate():
            gap = math.dist(source, (me.x, me.y))
            if not GATE_RADIUS_TILES < gap < GATE_RADIUS_TILES + 1:
                return None
            twin = entity.twin(world)
            is_known = twin and (sees(world, me, twin) or not world.are_enemies(twin.owner, me.id))
            reach = 0 if twin and is_known and is_safe(world.terrain, twin.x, twin.y) else math.inf
        case Mote():
            if caster := world.wizards.get(entity.owner):
                source = caster.x, caster.y
            reach = entity.spell.orbit_tiles + entity.spell.radius_tiles + me.radius + 2 * _MARGIN_TILES
        case SlowZone():
            reach = entity.spell.radius_tiles + _MARGIN_TILES
    if math.dist(source, (me.x, me.y)) >= reach:
        return None
    return Danger(direction(me.x - source[0], me.y - source[1]), _LOOK_AHEAD_S, False, source)


def _passing(me: Wizard, entity: Entity[Spell], vx: float, vy: float, radius: float) -> Danger | None:
    dx, dy, speed = me.x - entity.x, me.y - entity.y, math.hypot(vx, vy)
    in_s, aside = (dx * vx + dy * vy) / speed**2, (dy * vx - dx * vy) / speed
    if not 0 < in_s < _LOOK_AHEAD_S or abs(aside) > radius + me.radius + 2 * _MARGIN_TILES:
        return None
    side = math.copysign(1, aside + (me.vy * vx - me.vx * vy) / speed * in_s / 2)
    return Danger(
        (-vy / speed * side, vx / speed * side),
        in_s,
        entity.form == Form.FLYING and type(entity) is not Tip,
        (entity.x, entity.y),
    )


def _seconds_left(entity: Entity[Spell]) -> float:
    return (entity.life_ticks - entity.age_ticks) * TICK_S
