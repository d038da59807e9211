"""A map's teleporters. A wizard or a loose thing that comes onto a pad appears on the other, still going the same way.

They keep no state between ticks, so a client predicts them exactly: only what began the tick off the pad goes through.
"""

from __future__ import annotations

from math import hypot
from typing import TYPE_CHECKING, NamedTuple

from maps.features import Teleporter
from shared.sim.events import Teleported
from shared.sim.terrain import Terrain
from shared.sim.units import NOBODY

if TYPE_CHECKING:
    from shared.sim.world import World

PAD_RADIUS_TILES = 0.65
"""More than anything travels in a tick, so nothing skips over a pad. Under 0.7, so that a bot can pass at a corner."""


class Pad(NamedTuple):
    """One that can be entered, in the world."""

    x: float
    y: float
    to_x: float
    to_y: float
    pair: int
    """Its teleporter's place in the map's list."""

    def holds(self, x: float, y: float) -> bool:
        return hypot(x - self.x, y - self.y) < PAD_RADIUS_TILES


def is_working(terrain: Terrain, pair: Teleporter) -> bool:
    """Until the crumbling melts either pad. What spells do to the ground does not count, since fog can hide that."""
    return all(
        terrain.arena.contains(x, y)
        and not (terrain.progress and terrain.shrinking.distances[y * terrain.width + x] > terrain.front)
        for x, y in pair.ends
    )


class Teleporters:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._progress = -1
        self._pads: list[Pad] = []
        self._stood_on: dict[object, Pad | None] = {}
        self._near: dict[tuple[int, int], list[Pad]] = {}
        """For each tile, the pads that reach onto it, working or not."""
        for pad in self._all_pads():
            for dx, dy in (0, 0), (1, 0), (-1, 0), (0, 1), (0, -1):
                self._near.setdefault((int(pad.x) + dx, int(pad.y) + dy), []).append(pad)

    @property
    def pads(self) -> list[Pad]:
        """Those that work."""
        terrain = self._terrain
        if terrain.progress != self._progress:
            working = [is_working(terrain, pair) for pair in terrain.arena.teleporters]
            self._progress, self._pads = terrain.progress, [pad for pad in self._all_pads() if working[pad.pair]]
        return self._pads

    def pad_at(self, x: float, y: float) -> Pad | None:
        for pad in self._near.get((int(x), int(y)), ()):
            if pad.holds(x, y) and is_working(self._terrain, self._terrain.arena.teleporters[pad.pair]):
                return pad
        return None

    def watch(self, world: World) -> None:
        """Before anything moves."""
        self._stood_on = {
            it: self.pad_at(it.x, it.y) for group in (world.wizards.values(), world.things) for it in group
        }

    def send(self, world: World) -> None:
        """After everything has moved."""
        for wizard in world.wizards.values():
            if (pad := self.pad_at(wizard.x, wizard.y)) and pad is not self._stood_on[wizard]:
                wizard.place(*self._terrain.free_spot(pad.to_x, pad.to_y, wizard.radius))
                _flash(world, pad)
        for thing in world.things:
            pad = self.pad_at(thing.x, thing.y) if thing.fits_gates and thing.carrier == NOBODY else None
            if pad and pad is not self._stood_on.get(thing, pad):
                thing.move_to(pad.to_x, pad.to_y)
                _flash(world, pad)

    def _all_pads(self) -> list[Pad]:
        return [
            Pad(start.x + 0.5, start.y + 0.5, end.x + 0.5, end.y + 0.5, number)
            for number, pair in enumerate(self._terrain.arena.teleporters)
            for start, end in pair.ways
        ]


def _flash(world: World, pad: Pad) -> None:
    world.events += Teleported(pad.pair, pad.x, pad.y), Teleported(pad.pair, pad.to_x, pad.to_y)
