"""Whatever a spell leaves in the world for a while: a bolt, a wind-up, a mine."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from shared.sim.events import SpellLanded
from shared.sim.spell import Spell
from shared.sim.units import ticks
from shared.sim.world_object import WorldObject

if TYPE_CHECKING:
    from shared.sim.world import World

SpellT = TypeVar("SpellT", bound=Spell, covariant=True)


class Form(IntEnum):
    """How a client should move an entity between snapshots. Its spell says what it looks like."""

    FLYING = 0
    """(vx, vy) is its velocity."""
    LOOSE = 1
    """It lies or rolls on the ground."""
    WORN = 2
    """It goes wherever its owner goes."""
    LINE = 3
    """It runs from its owner to (x, y)."""


class Entity(WorldObject, Generic[SpellT]):
    form: ClassVar[Form]

    def __init__(self, spell: SpellT, owner: int, x: float, y: float, lasts_s: float) -> None:
        super().__init__(owner, x, y)
        self.spell = spell
        self.age_ticks = 0
        self.life_ticks = max(1, ticks(lasts_s))

    def expire(self, world: World) -> None:
        """Its time has run out."""

    def land(self, world: World) -> None:
        self.gone = True
        world.events.append(SpellLanded(self.owner, self.spell.code, self.x, self.y, self.x, self.y))
