"""A heavy thing, such as a crate: it stops bolts, can be shoved, and hurts whoever it is shot into."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from shared.sim import harm
from shared.sim.rolling import RollingObject
from shared.sim.rolling_disc import RollingDisc
from shared.sim.things.thing import Kind, Thing

if TYPE_CHECKING:
    from shared.sim.world import World


class Sliding(Kind):
    behaviour: Literal["sliding"]
    radius_tiles: Annotated[float, Field(ge=0.5, le=1.2)]
    mass: Annotated[float, Field(ge=0.5, le=50)]
    """A wizard's is 1."""
    drag_per_s: Annotated[float, Field(ge=0.1, le=20)]
    damage: Annotated[float, Field(ge=0, le=100)]
    push_tiles: Annotated[float, Field(ge=0, le=30)]
    returns_s: Annotated[float, Field(ge=0.5, le=120)]
    """How long a map takes to replace one that is lost."""

    def make(self, x: float, y: float) -> SlidingThing:
        return SlidingThing(self, x, y)


class SlidingThing(RollingObject, Thing[Sliding]):
    def __init__(self, kind: Sliding, x: float, y: float) -> None:
        super().__init__(kind, x, y)
        self.radius = kind.radius_tiles
        self.disc = RollingDisc(x, y, self.radius, kind.mass, kind.drag_per_s)

    def place(self, x: float, y: float, vx: float = 0, vy: float = 0) -> None:
        self.disc.restore(x, y, vx, vy)
        self.x, self.y = x, y
        self.vx, self.vy = self.disc.wanted_vx, self.disc.wanted_vy = vx, vy

    def advance(self, world: World) -> None:
        for wizard, nx, ny in self.roll(world):
            harm.hit(world, wizard, self.owner, self.kind, nx, ny)
            self.show_hit(world, wizard.x, wizard.y)
        if self.disc.is_lost(world):
            self.gone = True
            self.show_hit(world, self.x, self.y)
