"""One rival: its name and hat, its way of fighting, its taste in the shop and its lines. All are in rivals.toml."""

import functools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from shared.base.reading import read_toml
from shared.sim import shop
from shared.sim.charms.charm import Charm
from shared.sim.spell import Spell
from shared.sim.spellbook import Spellbook
from shared.wire.costume import Hat
from shared.wire.display import Line
from shared.wire.messages import Name

HabitName = Literal[
    "duels",
    "rams",
    "lays_traps",
    "holds_the_heart",
    "flanks",
    "flees_when_hurt",
    "volleys",
    "counters",
    "hunts_its_killer",
    "hunts_the_weakest",
    "hunts_the_leader",
    "hits_back",
]
Moment = Literal["greeting", "kill", "death", "win"]


class Rival(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name
    hat: Hat
    habit: HabitName
    range_tiles: Annotated[float, Field(ge=1, le=10)]
    """How far from its target it likes to stand."""
    taste: tuple[str, ...]
    """Spells' keys, one at most a slot, the dearest to it first."""
    charms: tuple[str, ...]
    """The keys of its favourites, the first first."""
    lines: dict[Moment, Annotated[tuple[Line, ...], Field(min_length=1)]]
    is_boss: bool = False
    """It appears only when a mode calls for it."""

    def next_purchase(self, book: Spellbook, loadout: Sequence[Spell], gold: int, *, free: bool) -> str | None:
        """The first spell of its taste that it lacks and can pay for, and otherwise an upgrade of its lowest."""
        levels = {spell.key: spell.level for spell in loadout}
        # House rules can move a spell to another slot. With two for one slot, it would swap them for ever.
        by_slot = {book.by_key[key].slot: key for key in reversed(self.taste) if key in book.by_key}
        wanted = [key for key in self.taste if key in by_slot.values()]
        for key in sorted(wanted, key=lambda key: levels.get(key, 0)):
            offer = shop.offer(book, loadout, key, free=free)
            if offer and offer.price <= gold:
                return key
        return None

    def favourites_among(self, charms: Sequence[Charm]) -> list[Charm]:
        return [charm for key in self.charms for charm in charms if charm.key == key]


@functools.cache
def by_name() -> Mapping[str, Rival]:
    rivals = map(Rival.model_validate, read_toml(Path(__file__).with_name("rivals.toml"))["rivals"])
    return {rival.name: rival for rival in rivals}


def regulars() -> list[Rival]:
    """All but the bosses."""
    return [rival for rival in by_name().values() if not rival.is_boss]
