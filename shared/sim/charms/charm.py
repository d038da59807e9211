"""What all charms have in common. One changes a wizard's body, changes how its shots fly, or acts at a hook."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from shared.base.text import AnyCase, PlainText
from shared.sim.spell import SLOTS, Slot, SpellKey
from shared.sim.stats import Factor, Stats
from shared.sim.tuning import Table

if TYPE_CHECKING:
    from collections.abc import Iterable

    from shared.sim.spell import Spell
    from shared.sim.wizard import Wizard
    from shared.sim.world import World

MAX_CHARMS = 64
"""In a book."""
MOST_HELD = 10
"""By one wizard."""

Rarity = Literal["common", "rare", "mythic"]
RARITIES: tuple[Rarity, ...] = get_args(Rarity)

Hook = Literal["cast", "hit", "hurt", "slide", "slam", "kill", "death", "off_floor"]
"""`hit`, `slide`, `slam` and `kill` are what the bearer does to an enemy. The others happen to the bearer."""

Slots = Annotated[tuple[Annotated[Slot, AnyCase], ...], Field(min_length=1, max_length=len(SLOTS))]
_Weight = Annotated[float, Field(ge=0, le=1000)]


class Dealing(Table):
    leading: tuple[_Weight, _Weight, _Weight]
    """The odds of a common, a rare and a mythic charm, for whoever has nobody ahead of them."""
    trailing: tuple[_Weight, _Weight, _Weight]
    """For whoever has everybody ahead. Those between get odds between."""
    most_held: Annotated[int, Field(ge=0, le=MOST_HELD)]


class Moment(NamedTuple):
    """What a hook tells a charm."""

    x: float
    """Where the bearer is, or was before its cast. For `hit`, `slide` and `slam`, where the other wizard is."""
    y: float
    other: Wizard | None = None
    spell: Spell | None = None


class Charm(Table):
    key: SpellKey
    code: Annotated[int, Field(ge=0, lt=MAX_CHARMS)]
    """Its place in the spellbook, which names it on the wire."""
    name: Annotated[PlainText, Field(min_length=1, max_length=16)]
    summary: Annotated[PlainText, Field(max_length=120)]
    rarity: Annotated[Rarity, AnyCase]
    dealt: bool = True
    slots: Slots | None = None
    """With these, it works only with the spells of these slots."""

    def suits(self, spells: Iterable[Spell]) -> bool:
        return self.slots is None or any(spell.slot in self.slots for spell in spells)


class BodyCharm(Charm):
    effect: Literal["body"]
    size: Factor = 1
    mass: Factor = 1
    speed: Factor = 1
    recharge: Factor = 1
    push_given: Factor = 1
    push_taken: Factor = 1

    @property
    def stats(self) -> Stats:
        return Stats(self.size, self.mass, self.speed, self.recharge, self.push_given, self.push_taken)


class HookedCharm(Charm):
    on: Annotated[Hook, AnyCase]
    cooldown_s: Annotated[float, Field(ge=0.05, le=120)]
    """It begins before the charm acts, so no chain of charms can come round to the same one."""
    quiet: bool = False
    """What it does is plain to see, and so frequent that no event should announce it."""

    @abstractmethod
    def act(self, world: World, bearer: Wizard, moment: Moment) -> bool:
        """False if there was nothing to do, which leaves it ready."""
