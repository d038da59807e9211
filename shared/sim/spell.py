"""What all spells have in common. Each effect in `effects/` is a subclass that adds its own numbers."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Annotated, Literal, get_args

from pydantic import Field

from shared.base.text import PlainText
from shared.sim.tuning import Table

if TYPE_CHECKING:
    from shared.sim.entity import Entity
    from shared.sim.wizard import Wizard
    from shared.sim.world import World

Slot = Literal["bolt", "escape", "strike", "guard", "control", "heavy"]
SLOTS: tuple[Slot, ...] = get_args(Slot)
LEVELS = 3
SHORTEST_COOLDOWN_S = 0.5
MOST_DAMAGE = 100
MOST_PUSH_TILES = 30

SpellKey = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,19}$")]
Seconds = Annotated[float, Field(ge=0, le=30)]
Range = Annotated[float, Field(ge=1, le=40)]
Radius = Annotated[float, Field(ge=0.1, le=8)]
Speed = Annotated[float, Field(ge=1, le=40)]
Pull = Annotated[float, Field(ge=0, le=80)]


class Spell(Table):
    """One spell at one level."""

    key: SpellKey
    level: Annotated[int, Field(ge=1, le=LEVELS)]
    code: Annotated[int, Field(ge=0, lt=2**16)]
    """Its place in the spellbook, which names it on the wire."""
    name: Annotated[PlainText, Field(min_length=1, max_length=16)]
    summary: Annotated[PlainText, Field(max_length=120)]
    slot: Slot
    cooldown_s: Annotated[float, Field(ge=SHORTEST_COOLDOWN_S, le=120)]
    windup_s: Annotated[float, Field(ge=0, le=3)] = 0
    free: bool = False
    """Whether its first level costs nothing."""

    @property
    def slot_index(self) -> int:
        return SLOTS.index(self.slot)

    def reach_through_walls(self) -> float:
        """How far from one of its entities a wizard behind a wall is in danger."""
        return 0

    def is_known_to_its_team(self) -> bool:
        """Whether its casters are shown its entities even in fog, because they know the places anyway."""
        return False

    def stand_in(self, owner: int, x: float, y: float) -> Entity[Spell] | None:
        """A fresh entity like those that it leaves, if a client can carry one on from its place, velocity and age.

        Prediction puts these into its world, so that what they do to your wizard and the ball is foreseen.
        """
        return None

    @abstractmethod
    def cast(self, world: World, caster: Wizard) -> None:
        """Takes effect, towards the caster's aim."""


class HittingSpell(Spell):
    damage: Annotated[float, Field(ge=0, le=MOST_DAMAGE)] = 0
    """Out of a wizard's 100 health."""
    push_tiles: Annotated[float, Field(ge=0, le=MOST_PUSH_TILES)] = 0
    """How far an unhurt wizard who stands still slides on plain floor."""

    @property
    def shots(self) -> int:
        """How many one cast sends, each with that damage and push."""
        return 1
