"""Where a bot walks: out of lava, out of harm's way, to its goal, and then to where its pushes send someone off."""

import math
from random import Random

from maps.tiles import GROUND, SOLID
from server.bots import wayfinding
from server.bots.senses import Situation, is_safe, sees
from shared.sim.geometry import Point, direction
from shared.sim.teleporters import Pad
from shared.sim.things.healing import HealingThing
from shared.sim.units import ticks
from shared.sim.world import World

_DETOURS = [math.radians(degrees) for degrees in (0, 35, -35, 70, -70, 110, -110, 150, -150)]
_REROUTE_S = 1.0
_ASTRAY_TILES = 4
"""When the bot or its goal is this far from where the route has it, it looks for another at once."""
_BELT_FORESIGHT_S = 0.4
_HURT_HEALTH = 65
_WORTH_A_HIT_TILES = 2.5
"""This near to its goal, it no longer stops to dodge."""


class Footwork:
    def __init__(self, rng: Random, range_tiles: float) -> None:
        self._rng = rng
        self._range_tiles = range_tiles
        self._circling = rng.choice((-1, 1))
        self._way: list[Point] = []
        self._routed_tick = 0
        self._routed_to: Point = 0, 0
        self._hunch: Point | None = None
        """Where an enemy was last seen, or might be."""

    def choose(self, now: Situation, errand: Point | None) -> Point:
        """`errand` is where its goal would have it go."""
        heading = self._heading(now, errand)
        belt = _belt_under(now)
        return _against_the_drift(heading, belt, now.world.tuning.walk_tiles_per_s) if any(belt) else heading

    def _heading(self, now: Situation, errand: Point | None) -> Point:
        terrain, me = now.world.terrain, now.me
        if me.ground in GROUND and (pad := _last_way_out(now)):
            return self._approach(now, (pad.to_x, pad.to_y))
        if not is_safe(terrain, me.x, me.y):
            x, y = wayfinding.nearest_safety(terrain, me.x, me.y)
            return direction(x - me.x, y - me.y) if math.hypot(x - me.x, y - me.y) > 0.2 else (0, 0)
        if terrain.at(*now.resting) not in GROUND:
            return direction(me.x - now.resting[0], me.y - now.resting[1])
        if now.dangers and not (errand and math.dist(errand, (me.x, me.y)) < _WORTH_A_HIT_TILES):
            return self._on_safe_ground(now, now.dangers[0].away)
        if errand:
            return self._run_to(now, errand)
        if now.goal and now.goal.keeps_away:
            return self._on_safe_ground(now, self._away_from_enemies(now))
        if now.goal and now.goal.spot:
            return self._on_safe_ground(now, self._duel(now)) if now.goal.within_tiles > 1 else (0, 0)
        if pickup := self._wanted_pickup(now):
            return self._approach(now, pickup)
        if now.target is None and terrain.arena.fog:
            return self._approach(now, self._search(now))
        if now.target:
            self._hunch = now.target.x, now.target.y
            if not (now.in_sight and now.distance < 11):
                return self._approach(now, self._hunch)
        return self._on_safe_ground(now, self._duel(now))

    def _wanted_pickup(self, now: Situation) -> Point | None:
        me, world = now.me, now.world
        if me.health > _HURT_HEALTH or not world.terrain.arena.pickups:
            return None
        lying = [(it.x, it.y) for it in world.things if isinstance(it, HealingThing) and sees(world, me, it)]
        nearest = min(lying, key=lambda spot: math.dist(spot, (me.x, me.y)), default=None)
        return (
            nearest if nearest and math.dist(nearest, (me.x, me.y)) < 10 and is_safe(world.terrain, *nearest) else None
        )

    def _search(self, now: Situation) -> Point:
        terrain, me = now.world.terrain, now.me
        if self._hunch is None or math.dist(self._hunch, (me.x, me.y)) < 2 or not is_safe(terrain, *self._hunch):
            x, y = self._rng.choice(terrain.arena.spawn_cells)
            inland = wayfinding.route_to_heart(terrain, (x, y), tiles=self._rng.randrange(40))
            self._hunch = inland[-1]
        return self._hunch

    def _run_to(self, now: Situation, spot: Point) -> Point:
        """Straight there over open ground, which also follows a spot that moves."""
        terrain, me = now.world.terrain, now.me
        dx, dy = spot[0] - me.x, spot[1] - me.y
        steps = min(max(4, round(math.hypot(dx, dy))), 24)
        on_the_way = [(me.x + dx * step / steps, me.y + dy * step / steps) for step in range(1, steps)]
        is_open = terrain.in_sight(me.x, me.y, *spot) and all(is_safe(terrain, *point) for point in on_the_way)
        if not is_open or _may_have_a_quicker_way(now.world, on_the_way, dx, dy):
            return self._approach(now, spot, wayfinding.ERRAND_SEARCH_TILES)
        heading = direction(dx, dy)
        is_clear = is_safe(terrain, *spot) and not _is_in_the_way(now, *heading)
        return heading if is_clear else self._on_safe_ground(now, heading)

    def _away_from_enemies(self, now: Situation) -> Point:
        """It leans inland as it runs, or it would end with its back to the lava."""
        me, away = now.me, 0j
        for wizard in now.world.wizards.values():
            if (
                wizard.team != me.team
                and (gap := complex(me.x - wizard.x, me.y - wizard.y))
                and sees(now.world, me, wizard)
            ):
                away += gap / abs(gap) ** 2
        inland_x, inland_y = wayfinding.route_to_heart(now.world.terrain, (me.x, me.y), tiles=4)[-1]
        away += away * 0.6j * self._circling + complex(inland_x - me.x, inland_y - me.y) * 0.015
        return direction(away.real, away.imag)

    def _approach(self, now: Situation, goal: Point, most_tiles: int = wayfinding.USUAL_SEARCH_TILES) -> Point:
        world, terrain, me = now.world, now.world.terrain, now.me
        if (
            not self._way
            or abs(world.tick - self._routed_tick) > ticks(_REROUTE_S)
            or max(math.dist(goal, self._routed_to), math.dist((me.x, me.y), self._way[0])) > _ASTRAY_TILES
        ):
            self._way = wayfinding.route(world, (me.x, me.y), goal, most_tiles)
            self._routed_tick, self._routed_to = world.tick, goal
        x, y = wayfinding.next_stop(terrain, me.x, me.y, self._way)
        belt = _belt_under(now)
        if world.conveyors and belt[0] * (x - me.x) + belt[1] * (y - me.y) < 0:  # Straight off it, and not aslant.
            x, y = next((stop for stop in self._way[:2] if world.conveyors.at(*stop) != belt), (x, y))
        dx, dy = direction(x - me.x, y - me.y)
        pad = world.teleporters.pad_at(*self._way[-1]) if world.teleporters and self._way else None
        if pad and math.dist(pad[:2], (me.x, me.y)) < 2.5 and terrain.in_sight(me.x, me.y, pad.x, pad.y):
            return direction(pad.x - me.x, pad.y - me.y)
        is_hot = terrain.at(x, y) not in SOLID and not is_safe(terrain, x, y)
        return self._on_safe_ground(now, (dx, dy)) if is_hot or _is_in_the_way(now, dx, dy) else (dx, dy)

    def _duel(self, now: Situation) -> Point:
        """Circles at its favourite range, leaning inland, so that the enemy is the one with lava behind."""
        me = now.me
        inland_x, inland_y = wayfinding.route_to_heart(now.world.terrain, (me.x, me.y), tiles=4)[-1]
        x, y = (inland_x - me.x) * 0.17, (inland_y - me.y) * 0.17
        if now.target:
            dx, dy = direction(now.target.x - me.x, now.target.y - me.y)
            if self._rng.random() < 0.25:
                # It favours the way round that leads inland, but not so much that it can be read.
                self._circling = 1 if y * dx - x * dy + self._rng.uniform(-0.5, 0.5) > 0 else -1
            closer = max(-1.0, min(1.0, (now.distance - self._range_tiles) / 2.5))
            x, y = x + dx * closer - dy * self._circling * 0.8, y + dy * closer + dx * self._circling * 0.8
        return direction(x, y)

    def _on_safe_ground(self, now: Situation, wish: Point) -> Point:
        terrain, me, angle = now.world.terrain, now.me, math.atan2(wish[1], wish[0])
        drift_x, drift_y = (speed * _BELT_FORESIGHT_S for speed in _belt_under(now))
        for detour in _DETOURS:
            dx, dy = math.cos(angle + detour), math.sin(angle + detour)
            if _is_in_the_way(now, dx, dy):
                continue
            if is_safe(terrain, me.x + dx * 0.8, me.y + dy * 0.8) and is_safe(
                terrain, me.x + dx * 1.6 + drift_x, me.y + dy * 1.6 + drift_y
            ):
                if abs(detour) > math.pi / 3:
                    self._circling *= -1
                return dx, dy
        return 0, 0


def _is_in_the_way(now: Situation, dx: float, dy: float) -> bool:
    """A mover, a bumper, or a teleporter that it is not standing on."""
    props, teleporters, me = now.world.props, now.world.teleporters, now.me
    if teleporters:
        ahead = (teleporters.pad_at(me.x + dx * reach, me.y + dy * reach) for reach in (0.6, 1.3))
        if any(pad and not pad.holds(me.x, me.y) for pad in ahead):
            return True
    return bool(props.blocks) and props.is_blocked(me.x + dx * 0.9, me.y + dy * 0.9, me.radius + 0.1)


def _may_have_a_quicker_way(world: World, line: list[Point], dx: float, dy: float) -> bool:
    """Whether a route may beat the straight line: by a belt or a teleporter, or round a belt that opposes it."""
    if math.hypot(dx, dy) > _ASTRAY_TILES:
        return bool(world.conveyors or world.teleporters)
    belts = (world.conveyors.at(*point) for point in line) if world.conveyors else ()
    return any(belt and belt[0] * dx + belt[1] * dy < 0 for belt in belts) and math.hypot(dx, dy) > 1.5


def _last_way_out(now: Situation) -> Pad | None:
    """The pad through which its way to the heart leads, if that will soon have crumbled."""
    terrain, teleporters = now.world.terrain, now.world.teleporters
    if not (teleporters and terrain.progress):
        return None
    pad = teleporters.pad_at(*wayfinding.route_to_heart(terrain, (now.me.x, now.me.y), tiles=12)[-1])
    return pad if pad and wayfinding.is_being_left(terrain, pad[:2], pad[2:4]) else None


def _belt_under(now: Situation) -> Point:
    return (now.world.conveyors and now.world.conveyors.at(now.me.x, now.me.y)) or (0, 0)


def _against_the_drift(heading: Point, belt: Point, walk_tiles_per_s: float) -> Point:
    """The walk that, with the belt, goes along the heading, or with no heading stays put."""
    forwards, drift = complex(*heading), complex(*belt) / walk_tiles_per_s
    if not forwards:
        return -drift.real, -drift.imag
    aside = max(-0.85, min(0.85, (drift / forwards).imag))
    walk = forwards * complex(math.sqrt(1 - aside**2), -aside)
    return walk.real, walk.imag
