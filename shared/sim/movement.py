"""Pseudo-force movement, which the server and the predicting client both run.

A wizard's velocity is not kept from tick to tick. It is made anew from the walk and the pushes. So walking speed is
exact whatever hits you, you steer while you slide, and every push has an owner to credit or to cancel.
"""

from __future__ import annotations

from math import hypot
from typing import TYPE_CHECKING, Final

from maps.tiles import GROUND, SOLID, Tile
from shared.sim import harm
from shared.sim.physics import Disc
from shared.sim.props import TOUCH_TILES
from shared.sim.units import TICK_S, TOP_SPEED_TILES_PER_S
from shared.sim.wizard import Status, Wizard

if TYPE_CHECKING:
    from shared.sim.charms.charm import Hook
    from shared.sim.world import World

SPENT_TILES_PER_S: Final = 0.05
"""A push that has faded to this speed is dropped."""
_HEAVY_MASS: Final = 3
_SLIDING_TILES_PER_S: Final = 3.0
"""A push this fast is a slide, and if something stops it, a slam."""
_TOP_SPEED_SQUARED: Final = float(TOP_SPEED_TILES_PER_S**2)
_ICE: Final = int(Tile.ICE)  # Looking a member up on its enum is slow for something done every tick.
_ALLOWED_SINK_TILES: Final = 0.03


def choose_velocities(world: World) -> None:
    tuning = world.tuning
    walk_tiles_per_s = tuning.walk_tiles_per_s
    for wizard in world.wizards.values():
        speed = walk_tiles_per_s * wizard.stats.speed
        if wizard.ground not in GROUND:
            speed *= tuning.off_floor_walk_share
        if wizard.statuses:
            if Status.CHILLED in wizard.statuses:
                speed *= tuning.chilled_walk_share
            if Status.HELD in wizard.statuses:
                speed = 0.0
        vx = wizard.walk_x * speed
        vy = wizard.walk_y * speed
        pace = wizard.pace
        if wizard.pushes:
            for push in wizard.pushes:
                vx += push.vx
                vy += push.vy
            if vx * vx + vy * vy > _TOP_SPEED_SQUARED:
                pace *= TOP_SPEED_TILES_PER_S / hypot(vx, vy)
        wizard.wanted_vx = vx * pace
        wizard.wanted_vy = vy * pace


def spend_pushes(world: World) -> None:
    """After the physics step: pushes bounce off walls, pass to whoever was in the way, and fade."""
    for wizard in world.wizards.values():
        if not wizard.pushes:
            continue
        if wizard.was_stopped():
            _bounce(world, wizard)
        elapsed_s = wizard.pace * TICK_S
        if wizard.ground == _ICE or (wizard.statuses and Status.CHILLED in wizard.statuses):
            elapsed_s *= world.tuning.ice_decay_share
        for push in wizard.pushes:
            kept = 1.0 - push.decay_per_s * elapsed_s
            vx = push.vx = push.vx * kept
            vy = push.vy = push.vy * kept
            if (speed := hypot(vx, vy)) > _SLIDING_TILES_PER_S:
                _tell_pusher(world, wizard, push.owner, "slide")
            elif speed < SPENT_TILES_PER_S:
                wizard.drop_push(push)


def _bounce(world: World, wizard: Wizard) -> None:
    tuning = world.tuning
    for nx, ny, other in world.physics.contacts(wizard):
        for push in wizard.pushes:
            into = push.vx * nx + push.vy * ny
            if into <= 0:
                continue
            gives_way = isinstance(other, Disc) and other.mass < _HEAVY_MASS * wizard.mass
            lost = into * (tuning.pass_on_share if gives_way else 1 + tuning.wall_bounce_share)
            push.vx -= lost * nx
            push.vy -= lost * ny
            if isinstance(other, Wizard):
                means = wizard.last_means if push.owner == wizard.last_foe else None
                harm.push(world, other, push.owner, lost * nx, lost * ny, means)
            if into > _SLIDING_TILES_PER_S:
                _tell_pusher(world, wizard, push.owner, "slam")


def _tell_pusher(world: World, wizard: Wizard, owner: int, hook: Hook) -> None:
    pusher = world.wizards.get(owner)
    if pusher and pusher.charms and world.are_enemies(owner, wizard.id):
        pusher.charms.on(hook, world, wizard.x, wizard.y, wizard)


def settle(world: World) -> None:
    """At the end of a tick: moves each wizard out of any wall, and notes where it stands, and on what.

    A hard impact sinks in, a crowd squeezes, and a wall can rise underfoot. pymunk mends none of them in time.
    """
    terrain, props = world.terrain, world.props
    for wizard in world.wizards.values():
        wizard.ground = terrain.at(wizard.x, wizard.y)
        at_a_block = props.blocks and props.is_blocked(wizard.x, wizard.y, wizard.radius + TOUCH_TILES)
        if at_a_block or wizard.ground in SOLID or (wizard.pushes and wizard.was_stopped()):
            wizard.place(*terrain.free_spot(wizard.x, wizard.y, wizard.radius - _ALLOWED_SINK_TILES))
            if at_a_block:
                props.meet_blocks(wizard)
            wizard.ground = terrain.at(wizard.x, wizard.y)
        wizard.note_place(world.tick)
