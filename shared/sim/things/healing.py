"""A thing that lies until a hurt wizard walks over it, and gives health back."""

from __future__ import annotations

from math import hypot
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from shared.sim.things.thing import Kind, Thing
from shared.sim.wizard import FULL_HEALTH

if TYPE_CHECKING:
    from shared.sim.world import World

_REACH_TILES = 0.4


class Healing(Kind):
    behaviour: Literal["healing"]
    health: Annotated[float, Field(ge=1, le=100)]

    def make(self, x: float, y: float) -> HealingThing:
        return HealingThing(self, x, y)


class HealingThing(Thing[Healing]):
    def advance(self, world: World) -> None:
        self.gone = world.terrain.has_crumbled(self.x, self.y)
        x, y = self.x, self.y
        for wizard in world.wizards.values():
            if hypot(wizard.x - x, wizard.y - y) < wizard.radius + _REACH_TILES and 0 < wizard.health < FULL_HEALTH:
                wizard.health = min(FULL_HEALTH, wizard.health + self.kind.health)
                self.gone = True
                self.show_hit(world, wizard.x, wizard.y)
                return
