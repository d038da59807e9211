"""Prices. The server charges them, and the client shows them. A loadout is a list of spells, one at most a slot."""

from collections.abc import Sequence
from typing import NamedTuple

from shared.sim.spell import LEVELS, Spell
from shared.sim.spellbook import Spellbook

STARTING_SPELLS = ("firebolt", "blink")
"""Everyone begins with these."""

SUGGESTED_SPELLS = ("firebolt", "blink", "lightning", "anchor", "nova", "gravity")
"""What a newcomer is advised to buy, in this order, and is handed where spells are free."""


class Offer(NamedTuple):
    spell: Spell
    price: int
    """After the refund for what it replaces, so it can be negative."""
    replaces: Spell | None


def offer(book: Spellbook, loadout: Sequence[Spell], key: str, *, free: bool) -> Offer | None:
    """What asking for a spell would give: the spell, its next level, or nothing. Free spells have one level."""
    wanted = book.by_key.get(key)
    if wanted is None:
        return None
    held = next((spell for spell in loadout if spell.slot == wanted.slot), None)
    if held and held.key == key:
        if free or held.level == LEVELS:
            return None
        wanted = book.spell(key, held.level + 1)
    return Offer(wanted, 0 if free else _worth(book, wanted) - _worth(book, held), held)


def suggestion(book: Spellbook, loadout: Sequence[Spell], gold: int) -> Offer | None:
    """Fill an empty slot if the gold reaches, and otherwise raise the lowest spell."""
    filled = {spell.slot for spell in loadout}
    keys = [key for key in SUGGESTED_SPELLS if key in book.by_key and book.by_key[key].slot not in filled]
    keys += [spell.key for spell in sorted(loadout, key=lambda spell: (spell.level, spell.slot_index))]
    offers = (offer(book, loadout, key, free=False) for key in keys)
    return next((found for found in offers if found and found.price <= gold), None)


def _worth(book: Spellbook, spell: Spell | None) -> int:
    if spell is None:
        return 0
    return (0 if spell.free else book.gold.spell_price) + book.gold.upgrade_price * (spell.level - 1)
