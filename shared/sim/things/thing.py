"""What all things share. Unlike a spell's entity, a thing has no caster, and lasts until it is lost or used."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Annotated, Generic, TypeVar

from pydantic import Field

from shared.sim.events import ThingHit
from shared.sim.spell import SpellKey
from shared.sim.tuning import Table
from shared.sim.units import NOBODY
from shared.sim.world_object import WorldObject

if TYPE_CHECKING:
    from shared.sim.world import World

MAX_KINDS = 64


class Kind(Table):
    """One kind of thing, such as a crate."""

    key: SpellKey
    code: Annotated[int, Field(ge=0, lt=MAX_KINDS)]
    """Its place in the spellbook's things, which names it on the wire."""
    seen_through_fog: bool = False

    @abstractmethod
    def make(self, x: float, y: float) -> Thing[Kind]: ...


KindT = TypeVar("KindT", bound=Kind, covariant=True)


class Thing(WorldObject, Generic[KindT]):
    """Its `owner` is the wizard who last moved it."""

    def __init__(self, kind: KindT, x: float, y: float) -> None:
        super().__init__(NOBODY, x, y)
        self.kind = kind
        self.carrier = NOBODY
        """The wizard that it goes along with, or whose ghost it comes from."""
        self.team: int | None = None
        """A team that sees it even through fog."""

    def place(self, x: float, y: float, vx: float = 0, vy: float = 0) -> None:
        """One that never moves by itself takes no velocity."""
        self.x, self.y = x, y

    def show_hit(self, world: World, x: float, y: float) -> None:
        world.events.append(ThingHit(self.kind.code, x, y))
