"""A light thing that bounces, such as a ball. Wizards and spells move it, and it never moves them.

It is stepped here and not by pymunk, so its position and velocity are its whole state. A client can therefore carry on
from a snapshot exactly as the server does, and a wrong guess about the thing never disturbs the player's own wizard.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal, Protocol

from pydantic import Field

from maps.tiles import SOLID, Tile
from shared.sim.block import Block
from shared.sim.geometry import direction
from shared.sim.things.thing import Kind, Thing
from shared.sim.tuning import Share
from shared.sim.units import NOBODY, TICK_S
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

TOP_SPEED_TILES_PER_S = 22
"""In a tick that is less than the smallest radius, so its middle never reaches a wall."""
_RESTING_TILES_PER_S = 0.15
_WALL_BREAKING_TILES_PER_S = 5
_MOST_WALLS_A_TICK = 3


class Bouncing(Kind):
    behaviour: Literal["bouncing"]
    radius_tiles: Annotated[float, Field(ge=0.4, le=1.5)]
    mass: Annotated[float, Field(ge=0.2, le=10)] = 1
    """At 1, a spell gives it the speed that it would give a wizard."""
    drag_per_s: Annotated[float, Field(ge=0.1, le=20)]
    bounce_share: Share
    solid: bool = True
    """Without this, wizards and bolts pass through it."""

    def make(self, x: float, y: float) -> BouncingThing:
        return BouncingThing(self, x, y)


class Body(Protocol):
    """Something round that a thing bounces off."""

    x: float
    y: float
    vx: float
    vy: float
    radius: float


class BouncingThing(Thing[Bouncing]):
    fits_gates = True

    def __init__(self, kind: Bouncing, x: float, y: float) -> None:
        super().__init__(kind, x, y)
        self.radius = kind.radius_tiles
        self.stops_spells = kind.solid

    @property
    def speed(self) -> float:
        return math.hypot(self.vx, self.vy)

    def place(self, x: float, y: float, vx: float = 0, vy: float = 0) -> None:
        self.x, self.y, self.vx, self.vy = x, y, vx, vy

    def advance(self, world: World) -> None:
        if self.carrier != NOBODY:
            if carrier := world.wizards.get(self.carrier):
                self.place(carrier.x, carrier.y)
            return
        self._roll(world)
        if self.kind.solid:
            for disc in world.physics.discs:
                if disc.is_solid and self.bounce_off(disc) and isinstance(disc, Wizard):
                    self.owner = disc.id
        for block in world.props.blocks:
            if block.gap(self.x, self.y) < self.radius:
                self._meet_block(world, block)
        self._meet_walls(world)

    def pull(self, owner: int, vx: float, vy: float) -> None:
        self.vx += vx / self.kind.mass
        self.vy += vy / self.kind.mass

    def strike(self, world: World, owner: int, vx: float, vy: float) -> None:
        self.owner = owner
        given = world.push_given_by(owner)
        self.pull(owner, vx * given, vy * given)

    def bounce_off(self, body: Body) -> bool:
        """Says whether they touched. A body that moves kicks it, since the bounce is measured against the body."""
        depth = self.radius + body.radius - math.hypot(self.x - body.x, self.y - body.y)
        if depth > 0:
            self._rebound(*direction(self.x - body.x, self.y - body.y), depth, body.vx, body.vy)
        return depth > 0

    def _roll(self, world: World) -> None:
        speed = self.speed
        if speed < _RESTING_TILES_PER_S:
            self.vx = self.vy = 0.0
            return
        on_ice = world.terrain.at(self.x, self.y) == Tile.ICE
        drag_per_s = self.kind.drag_per_s * (world.tuning.ice_decay_share if on_ice else 1)
        elapsed_s = TICK_S * self.pace
        kept = (1 - drag_per_s * elapsed_s) * min(1, TOP_SPEED_TILES_PER_S / speed)
        self.vx *= kept
        self.vy *= kept
        self.x += self.vx * elapsed_s
        self.y += self.vy * elapsed_s

    def _rebound(self, nx: float, ny: float, depth: float, surface_vx: float = 0, surface_vy: float = 0) -> float:
        """Out of a surface that faces (nx, ny). Gives the speed at which they met.

        It is moved only a little a tick, so that a wizard who pins it cannot shove its middle into a wall.
        """
        step = min(depth, self.radius / 4)
        self.x += nx * step
        self.y += ny * step
        closing = max(0.0, (surface_vx - self.vx) * nx + (surface_vy - self.vy) * ny)
        self.vx += nx * closing * (1 + self.kind.bounce_share)
        self.vy += ny * closing * (1 + self.kind.bounce_share)
        return closing

    def _meet_block(self, world: World, block: Block) -> None:
        nx, ny = block.normal_at(self.x, self.y)
        self._rebound(nx, ny, self.radius - block.gap(self.x, self.y), block.vx, block.vy)
        lacking = world.props.throw_speed(block) - (self.vx * nx + self.vy * ny)
        if block in world.props.bumpers and lacking > 0:
            self.vx += nx * lacking
            self.vy += ny * lacking
            world.props.show_bump(block)

    def _meet_walls(self, world: World) -> None:
        """The nearest wall first, so that it never catches on the seam between two tiles of a flat face."""
        terrain = world.terrain
        if terrain.at(self.x, self.y) in SOLID:
            self.x, self.y = terrain.free_spot(self.x, self.y, self.radius)
        for _ in range(_MOST_WALLS_A_TICK):
            nearest = terrain.nearest_wall(self.x, self.y, self.radius - 1e-6)
            if nearest is None:
                return
            cell, away_x, away_y = nearest
            closing = self._rebound(*direction(away_x, away_y), self.radius - math.hypot(away_x, away_y))
            if self.kind.solid and closing > _WALL_BREAKING_TILES_PER_S:
                world.tile_changes.break_wall(cell)
