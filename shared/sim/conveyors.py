"""A map's conveyors. A belt adds its speed to a wizard's walk and pushes, and drags loose things up to that speed."""

from __future__ import annotations

from math import floor, hypot
from typing import TYPE_CHECKING

from maps.features import STEPS
from maps.regions import belt_numbers
from maps.tiles import GROUND
from shared.sim.geometry import Point
from shared.sim.terrain import Terrain
from shared.sim.units import NOBODY, TICK_S, TOP_SPEED_TILES_PER_S
from shared.sim.wizard import Status

if TYPE_CHECKING:
    from shared.sim.world import World

_GRIP_TILES_PER_S2 = 15
"""How fast a thing takes up a belt's velocity."""


class Conveyors:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._numbers = belt_numbers(terrain.arena).tobytes()
        self._velocities: list[Point | None] = [None]
        for conveyor in terrain.arena.conveyors:
            dx, dy = STEPS[conveyor.direction]
            self._velocities.append((dx * conveyor.speed, dy * conveyor.speed))

    def at(self, x: float, y: float) -> Point | None:
        """The belt's velocity there. A tile that is not ground has none, so a belt melts with its floor."""
        if self._terrain.at(x, y) not in GROUND:
            return None
        return self._velocities[self._numbers[floor(y) * self._terrain.width + floor(x)]]

    def carry(self, world: World) -> None:
        """After the wizards have chosen their velocities, and before the physics step."""
        if world.at_peace:
            return
        for wizard in world.wizards.values():
            if (belt := self.at(wizard.x, wizard.y)) and Status.HELD not in wizard.statuses:
                vx, vy = wizard.wanted_vx + belt[0] * wizard.pace, wizard.wanted_vy + belt[1] * wizard.pace
                excess = max(1.0, hypot(vx, vy) / TOP_SPEED_TILES_PER_S)
                wizard.wanted_vx, wizard.wanted_vy = vx / excess, vy / excess
        for thing in world.things:
            if thing.fits_gates and thing.carrier == NOBODY and (belt := self.at(thing.x, thing.y)):
                lacking_x, lacking_y = belt[0] - thing.vx, belt[1] - thing.vy
                share = 1 / max(2.0, hypot(lacking_x, lacking_y) / (_GRIP_TILES_PER_S2 * TICK_S))
                thing.pull(NOBODY, lacking_x * share, lacking_y * share)
