"""A boulder or a crate: an object of the world whose body is a rolling disc."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shared.sim.rolling_disc import RollingDisc
from shared.sim.wizard import Wizard
from shared.sim.world_object import WorldObject

if TYPE_CHECKING:
    from shared.sim.world import World


class RollingObject(WorldObject):
    """Whatever has such a disc for its body. It belongs to whoever last hit it."""

    stops_spells = True
    fits_gates = True
    disc: RollingDisc

    def roll(self, world: World) -> list[tuple[Wizard, float, float]]:
        """Catches up with its disc, and rolls that on."""
        disc = self.disc
        self.x, self.y, self.vx, self.vy = disc.x, disc.y, disc.vx, disc.vy
        return disc.roll(world, self.pace)

    def move_to(self, x: float, y: float) -> None:
        super().move_to(x, y)
        self.disc.place(x, y)

    def pull(self, owner: int, vx: float, vy: float) -> None:
        self.disc.kick(vx, vy)

    def strike(self, world: World, owner: int, vx: float, vy: float) -> None:
        self.owner = owner
        self.pull(owner, vx, vy)

    def enter(self, world: World) -> None:
        world.physics.add(self.disc)

    def leave(self, world: World) -> None:
        world.physics.remove(self.disc)
