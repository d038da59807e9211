"""Anything in the world but wizards and ground. A spell leaves an `Entity`, and a map or a mode places a `Thing`."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shared.sim.world import World


class WorldObject:
    stops_spells = False
    """Whether bolts and beams hit it."""
    fits_gates = False
    """Whether it goes through portals."""
    pace = 1.0
    """How fast its time runs: less than 1 in a bubble."""

    def __init__(self, owner: int, x: float, y: float) -> None:
        self.owner = owner
        self.x, self.y = x, y
        self.vx = self.vy = 0.0
        self.radius = 0.0
        self.id = 0
        self.gone = False

    def enter(self, world: World) -> None:
        """It has been put into the world."""

    def advance(self, world: World) -> None:
        """One tick of its life."""

    def leave(self, world: World) -> None:
        """It is being taken out of the world, for whatever reason."""

    def move_to(self, x: float, y: float) -> None:
        """At once, and keeping its velocity."""
        self.x, self.y = x, y

    def pull(self, owner: int, vx: float, vy: float) -> None:
        """A steady force gives it this much velocity."""

    def strike(self, world: World, owner: int, vx: float, vy: float) -> None:
        """A spell hits it, with a push that would give a wizard this velocity."""
