"""Whatever a spell leaves in the world for a while: a bolt, a wind-up, a mine."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from shared.sim.events import SpellLanded
from shared.sim.spell import Spell
from shared.sim.units import ticks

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


class Entity(Generic[SpellT]):
    form: ClassVar[Form]
    stops_spells: ClassVar[bool] = False
    """Whether bolts and beams hit it."""

    def __init__(self, spell: SpellT, owner: int, x: float, y: float, lasts_s: float) -> None:
        self.spell = spell
        self.owner = owner
        self.x, self.y = x, y
        self.vx = self.vy = 0.0
        self.radius = 0.0
        self.age_ticks = 0
        self.life_ticks = max(1, ticks(lasts_s))
        self.id = 0
        self.gone = False

    def enter(self, world: World) -> None:
        """It has been put into the world."""

    def advance(self, world: World) -> None:
        """One tick of its life."""

    def expire(self, world: World) -> None:
        """Its time has run out."""

    def leave(self, world: World) -> None:
        """It is being taken out of the world, for whatever reason."""

    def pull(self, owner: int, vx: float, vy: float) -> None:
        """A steady force acts on it for one tick."""

    def strike(self, world: World, owner: int, vx: float, vy: float) -> None:
        """A spell hits it, with a push that would give a wizard this velocity."""

    def land(self, world: World) -> None:
        self.gone = True
        world.events.append(SpellLanded(self.owner, self.spell.code, self.x, self.y, self.x, self.y))
