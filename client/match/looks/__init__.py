"""Each spell's look: the class that is named after its key, in the module for its slot."""

from client.match.looks import bolts, escapes, guards, heavies, holds, strikes
from client.match.looks.look import Look
from client.render.icons import icon_or
from shared.sim.spell import Spell
from shared.sim.spellbook import standard

LOOKS: dict[str, Look] = {
    name.lower(): kind()
    for slot in (bolts, escapes, strikes, guards, holds, heavies)
    for name, kind in vars(slot).items()
    if isinstance(kind, type) and issubclass(kind, Look) and kind is not Look and not name.startswith("_")
}

_PLAIN = Look()
_BY_EFFECT = {"beam": "lightning", "blast": "nova", "well": "gravity", "teleport": "blink", "dash": "ram"}


def look_of(spell: Spell) -> Look:
    return LOOKS.get(model_of(spell), _PLAIN)


def icon_of(spell: Spell) -> str:
    return icon_or(f"spells/{model_of(spell)}", "star")


def model_of(spell: Spell) -> str:
    """The key of the look that it uses. A host's own spell borrows the look of one with the same effect."""
    effect, model = getattr(spell, "effect", ""), standard().by_key.get(spell.key)
    if spell.key in LOOKS and getattr(model, "effect", "") == effect:
        return spell.key
    return _BY_EFFECT.get(effect, effect)
