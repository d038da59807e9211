"""The caps on what charms multiply. With their cooldowns, these keep any build within the budgets of a tick."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from shared.sim.spell import MOST_DAMAGE, MOST_PUSH_TILES, HittingSpell, Spell

if TYPE_CHECKING:
    from shared.sim.world import World

MOST_OF_ONE_OWNER = 12
"""Charms add no entity for a wizard who has this many. Its own casts are never refused."""
MOST_IN_THE_WORLD = 48
"""Nor for anyone, once the world has this many. Then they keep no shot in the air for longer, either."""

SpellT = TypeVar("SpellT", bound=Spell)


def has_room(world: World, owner: int) -> bool:
    if is_crowded(world):
        return False
    return sum(it.owner == owner for it in world.entities) + world.owners_not_replayed.count(owner) < MOST_OF_ONE_OWNER


def is_crowded(world: World) -> bool:
    return len(world.entities) + len(world.owners_not_replayed) >= MOST_IN_THE_WORLD


def scaled(spell: SpellT, power: float) -> SpellT:
    """With its damage and push multiplied. It keeps its code, so it looks and sounds the same."""
    if power == 1 or not isinstance(spell, HittingSpell):
        return spell
    damage, push_tiles = min(MOST_DAMAGE, spell.damage * power), min(MOST_PUSH_TILES, spell.push_tiles * power)
    return spell.model_copy(update={"damage": damage, "push_tiles": push_tiles})
