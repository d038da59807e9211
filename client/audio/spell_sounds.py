"""The sounds of spells and things, which are files named after their keys: `cast_nova`, `land_nova`, `thing_crate`."""

import functools

from client.audio import library
from shared.sim.spell import Spell
from shared.sim.spellbook import standard


def cast_sound(spell: Spell) -> str:
    return _likest("cast", spell.key, _effect_of(spell), spell.slot)


def landing_sound(spell: Spell) -> str:
    if _effect_of(spell) == "heal":
        return thing_sound("pickup")
    return _likest("land", spell.key, _effect_of(spell), spell.slot)


@functools.lru_cache(maxsize=128)
def thing_sound(key: str) -> str:
    return f"thing_{key}" if f"thing_{key}" in library.effect_files() else "bounce"


@functools.lru_cache(maxsize=128)
def _likest(moment: str, key: str, effect: str, slot: str) -> str:
    """A host may change a spell or make one up. It borrows from the standard spell that is most like it."""
    files = library.effect_files()
    models = [model for model in standard().spells if f"{moment}_{model.key}" in files]
    likest = max(models, key=lambda model: (_effect_of(model) == effect, model.key == key, model.slot == slot))
    return f"{moment}_{likest.key}"


def _effect_of(spell: Spell) -> str:
    return getattr(spell, "effect", "")
