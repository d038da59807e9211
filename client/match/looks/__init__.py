"""Each spell's look, by the spell's key."""

from client.match.looks import bolts, escapes, guards, heavies, holds, strikes
from client.match.looks.look import Look
from client.render.icons import icon_names
from shared.sim.spell import Spell
from shared.sim.spellbook import standard

LOOKS: dict[str, Look] = {
    "firebolt": bolts.Firebolt(),
    "scatter": bolts.Scatter(),
    "repeater": bolts.Repeater(),
    "cannon": bolts.Cannon(),
    "twins": bolts.Twins(),
    "blink": escapes.Blink(),
    "ram": escapes.Ram(),
    "swap": escapes.Swap(),
    "rewind": escapes.Rewind(),
    "portal": escapes.Portal(),
    "lightning": strikes.Lightning(),
    "seeker": strikes.Seeker(),
    "boomerang": strikes.Boomerang(),
    "ricochet": strikes.Ricochet(),
    "drain": strikes.Drain(),
    "mirror": guards.Mirror(),
    "anchor": guards.Anchor(),
    "bulwark": guards.Bulwark(),
    "phase": guards.Phase(),
    "orbit": guards.Orbit(),
    "gravity": holds.Gravity(),
    "tether": holds.Tether(),
    "frost": holds.Frost(),
    "bubble": holds.Bubble(),
    "gust": holds.Gust(),
    "nova": heavies.Nova(),
    "meteor": heavies.Meteor(),
    "boulder": heavies.Boulder(),
    "mine": heavies.Mine(),
    "fissure": heavies.Fissure(),
}

_PLAIN = Look()
_BY_EFFECT = {"beam": "lightning", "blast": "nova", "well": "gravity", "teleport": "blink", "dash": "ram"}


def look_of(spell: Spell) -> Look:
    return LOOKS.get(model_of(spell), _PLAIN)


def icon_of(spell: Spell) -> str:
    name = f"spells/{model_of(spell)}"
    return name if name in icon_names() else "star"


def model_of(spell: Spell) -> str:
    """Its key. But a spell that a host has made up borrows from one with its effect, so that its danger is marked."""
    effect, model = getattr(spell, "effect", ""), standard().by_key.get(spell.key)
    if spell.key in LOOKS and getattr(model, "effect", "") == effect:
        return spell.key
    return _BY_EFFECT.get(effect, effect)
