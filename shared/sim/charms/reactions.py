"""Charms that act on a wizard or on the ground."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from maps.tiles import GROUND, Tile
from shared.base.text import AnyCase
from shared.sim.charms.charm import HookedCharm, Moment, Slots
from shared.sim.geometry import direction
from shared.sim.spell import SLOTS, Seconds
from shared.sim.units import ticks
from shared.sim.wizard import Status, Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

_CURSES = {"stunned": Status.HELD, "chilled": Status.CHILLED}
_BLESSINGS = {"protected": Status.PROTECTED, "anchored": Status.ANCHORED, "mirrored": Status.MIRRORED}
_SHORE_TILES = 3.5
_BEHIND_TILES = 1.0


class RechargeCharm(HookedCharm):
    effect: Literal["recharge"]
    recharges: Slots = SLOTS
    recharge_s: Annotated[float, Field(ge=0.1, le=120)] | None = None
    """How much it takes off their cooldowns. Without this, all of it."""

    def act(self, world: World, bearer: Wizard, moment: Moment) -> bool:
        waiting = [slot for slot in map(SLOTS.index, self.recharges) if bearer.ready_ticks[slot] > world.tick]
        for slot in waiting:
            sooner = bearer.ready_ticks[slot] - ticks(self.recharge_s) if self.recharge_s else 0
            bearer.ready_ticks[slot] = max(world.tick, sooner)
        return bool(waiting)


class StatusCharm(HookedCharm):
    effect: Literal["status"]
    status: Annotated[Literal["stunned", "chilled", "protected", "anchored", "mirrored"], AnyCase]
    """The first two go on the other wizard, and the rest on the bearer."""
    lasts_s: Seconds

    def act(self, world: World, bearer: Wizard, moment: Moment) -> bool:
        wizard = moment.other if self.status in _CURSES else bearer
        if wizard is None:
            return False
        status = (_CURSES | _BLESSINGS)[self.status]
        wizard.statuses[status] = max(wizard.statuses.get(status, 0), world.tick + ticks(self.lasts_s))
        return True


class LavaCharm(HookedCharm):
    """Melts the tile that the other wizard has just left, or with no other, the one that the bearer has."""

    effect: Literal["lava"]
    lasts_s: Seconds

    def act(self, world: World, bearer: Wizard, moment: Moment) -> bool:
        wizard = moment.other or bearer
        dx, dy = direction(wizard.vx, wizard.vy)
        cell = math.floor(moment.x - dx * _BEHIND_TILES), math.floor(moment.y - dy * _BEHIND_TILES)
        if world.terrain.at(*cell) not in GROUND or cell == (math.floor(wizard.x), math.floor(wizard.y)):
            return False
        world.tile_changes.cover(cell, Tile.LAVA, self.lasts_s)
        return True


class LeapCharm(HookedCharm):
    """Ends the bearer's slide, and throws it towards the ground near by."""

    effect: Literal["leap"]
    push_tiles: Annotated[float, Field(ge=0, le=12)]

    def act(self, world: World, bearer: Wizard, moment: Moment) -> bool:
        terrain = world.terrain
        shore = [cell for cell in terrain.cells_within(bearer.x, bearer.y, _SHORE_TILES) if terrain.at(*cell) in GROUND]
        if not shore:
            return False
        dx, dy = direction(sum(x + 0.5 - bearer.x for x, _ in shore), sum(y + 0.5 - bearer.y for _, y in shore))
        decay_per_s = world.tuning.push_decay_per_s
        bearer.pushes = []
        bearer.add_push(bearer.id, dx * self.push_tiles * decay_per_s, dy * self.push_tiles * decay_per_s, decay_per_s)
        return True
