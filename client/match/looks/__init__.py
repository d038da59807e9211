"""Each spell's look, by the spell's key."""

from client.match.looks import escapes, guards, heavies, holds, strikes
from client.match.looks.look import Look
from shared.sim.spell import Spell

LOOKS: dict[str, Look] = {
    "firebolt": strikes.Firebolt(),
    "blink": escapes.Blink(),
    "ram": escapes.Ram(),
    "swap": escapes.Swap(),
    "lightning": strikes.Lightning(),
    "seeker": strikes.Seeker(),
    "boomerang": strikes.Boomerang(),
    "ricochet": strikes.Ricochet(),
    "mirror": guards.Mirror(),
    "anchor": guards.Anchor(),
    "bulwark": guards.Bulwark(),
    "gravity": holds.Gravity(),
    "tether": holds.Tether(),
    "frost": holds.Frost(),
    "nova": heavies.Nova(),
    "meteor": heavies.Meteor(),
    "boulder": heavies.Boulder(),
    "mine": heavies.Mine(),
}

_PLAIN = Look()
_BY_EFFECT = {"beam": "lightning", "blast": "nova", "well": "gravity", "teleport": "blink", "dash": "ram"}


def look_of(spell: Spell) -> Look:
    """A spell that a host has made up borrows the look of its effect, so that its danger is still marked."""
    if look := LOOKS.get(spell.key):
        return look
    effect: str = getattr(spell, "effect", "")
    return LOOKS.get(_BY_EFFECT.get(effect, effect), _PLAIN)
