"""A heavy disc that rolls under the physics and bowls wizards over: a boulder's body, or a crate's."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from maps.tiles import SOLID, Tile
from shared.sim.physics import Disc
from shared.sim.units import TICK_S, TOP_SPEED_TILES_PER_S, ticks
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

_WALL_BOUNCE_SHARE = 0.7
_CRUSHING_TILES_PER_S = 4.5
_MERCY_S = 1.0


class RollingDisc(Disc):
    def __init__(self, x: float, y: float, radius: float, mass: float, drag_per_s: float) -> None:
        super().__init__(x, y, radius, mass)
        self._drag_per_s = drag_per_s
        self._kick = 0j
        """What spells have added to its velocity since it last rolled."""
        self._spared_until: dict[int, int] = {}

    def kick(self, vx: float, vy: float) -> None:
        self._kick += complex(vx, vy)

    def roll(self, world: World, pace: float) -> list[tuple[Wizard, float, float]]:
        """After the physics step. Gives each wizard that it has just crashed into, and the direction to them."""
        crushed, velocity = [], complex(self.vx, self.vy) / self.pace
        for nx, ny, other in world.physics.contacts(self) if self.was_stopped() else ():
            into = (self.wanted_vx * nx + self.wanted_vy * ny) / self.pace
            crushing = into > _CRUSHING_TILES_PER_S
            if not isinstance(other, Disc) and into > 0:
                rebound = max(0.0, into * _WALL_BOUNCE_SHARE + velocity.real * nx + velocity.imag * ny)
                velocity -= complex(nx, ny) * rebound
                if crushing:
                    reach = self.radius + 0.3
                    world.tile_changes.break_wall((math.floor(self.x + nx * reach), math.floor(self.y + ny * reach)))
            elif isinstance(other, Wizard) and crushing and world.tick >= self._spared_until.get(other.id, 0):
                self._spared_until[other.id] = world.tick + ticks(_MERCY_S)
                crushed.append((other, nx, ny))
        wanted = velocity * (1 - self._drag_per_s * TICK_S * pace) + self._kick
        wanted /= max(1.0, abs(wanted) / TOP_SPEED_TILES_PER_S)
        self.wanted_vx, self.wanted_vy = wanted.real * pace, wanted.imag * pace
        self._kick, self.pace = 0j, pace
        return crushed

    def is_lost(self, world: World) -> bool:
        """It has fallen off the island, or a wall has risen through it."""
        ground = world.terrain.at(self.x, self.y)
        return ground == Tile.VOID or ground in SOLID
