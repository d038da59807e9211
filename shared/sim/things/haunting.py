"""A ghost, which its dead player steers over everything, and the puff of wind that it can blow."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from shared.sim import harm
from shared.sim.geometry import direction
from shared.sim.inputs import IDLE, MOVE_STEPS
from shared.sim.things.thing import Kind, Thing
from shared.sim.units import NOBODY, TICK_S, ticks

if TYPE_CHECKING:
    from shared.sim.world import World

_PUFF_DRIFT_TILES_PER_S = 0.5
"""Slow, but enough for its velocity to tell clients which way it will blow."""


class Blowing(Kind):
    behaviour: Literal["blowing"]
    radius_tiles: Annotated[float, Field(ge=0.5, le=4)]
    warning_s: Annotated[float, Field(ge=0.3, le=3)]
    push_tiles: Annotated[float, Field(ge=0, le=12)]

    def make(self, x: float, y: float) -> Puff:
        return Puff(self, x, y)


class Puff(Thing[Blowing]):
    """Its push is nobody's, so whoever pushed the wizard before keeps the credit for a kill."""

    def __init__(self, kind: Blowing, x: float, y: float) -> None:
        super().__init__(kind, x, y)
        self.radius = kind.radius_tiles
        self._ticks_left = ticks(kind.warning_s)

    def advance(self, world: World) -> None:
        self.x += self.vx * TICK_S
        self.y += self.vy * TICK_S
        self._ticks_left -= 1
        self.gone = world.at_peace
        if self._ticks_left > 0 or self.gone:
            return
        self.gone = True
        self.show_hit(world, self.x, self.y)
        (dx, dy), speed = direction(self.vx, self.vy), self.kind.push_tiles * world.tuning.push_decay_per_s
        for wizard in world.wizards.values():
            is_inside = math.hypot(wizard.x - self.x, wizard.y - self.y) < self.radius
            if is_inside and world.terrain.in_sight(self.x, self.y, wizard.x, wizard.y):
                harm.push(world, wizard, NOBODY, dx * speed, dy * speed)


class Haunting(Kind):
    behaviour: Literal["haunting"]
    speed_tiles_per_s: Annotated[float, Field(ge=1, le=12)]
    puff_every_s: Annotated[float, Field(ge=1, le=60)]

    def make(self, x: float, y: float) -> Ghost:
        return Ghost(self, x, y)


class Ghost(Thing[Haunting]):
    """Its `carrier` is the dead wizard whose inputs it obeys."""

    def __init__(self, kind: Haunting, x: float, y: float) -> None:
        super().__init__(kind, x, y)
        self.radius = 0.4
        self._ticks_to_puff = ticks(kind.puff_every_s)

    def advance(self, world: World) -> None:
        wanted = world.inputs.get(self.carrier, IDLE)
        scale = self.kind.speed_tiles_per_s / max(MOVE_STEPS, math.hypot(wanted.move_x, wanted.move_y))
        x = min(max(self.x + wanted.move_x * scale * TICK_S, 0), world.terrain.width)
        y = min(max(self.y + wanted.move_y * scale * TICK_S, 0), world.terrain.height)
        self.vx, self.vy = wanted.move_x * scale * (x != self.x), wanted.move_y * scale * (y != self.y)
        self.x, self.y = x, y
        self._ticks_to_puff -= 1
        if wanted.buttons and self._ticks_to_puff <= 0 and not world.predicting:
            self._ticks_to_puff = ticks(self.kind.puff_every_s)
            self._blow(world, *direction(wanted.aim_x, wanted.aim_y))

    def _blow(self, world: World, dx: float, dy: float) -> None:
        kind = world.book.kind("puff", Blowing)
        puff = kind.make(self.x + dx * kind.radius_tiles, self.y + dy * kind.radius_tiles)
        puff.vx, puff.vy = dx * _PUFF_DRIFT_TILES_PER_S, dy * _PUFF_DRIFT_TILES_PER_S
        puff.carrier, puff.team = self.carrier, self.team
        world.add_thing(puff)
