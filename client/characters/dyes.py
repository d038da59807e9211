"""Colours for the drawings, which are of a gold wizard: its four golds stand for the tones of any player's colour."""

import functools

from client.render.colours import WHITE, Colour, mix
from client.render.cutouts import OUTLINE, Dye

_PALE: Colour = (255, 233, 168)
_CLOTH: Colour = (255, 196, 48)
_SHADE: Colour = (224, 138, 32)
_DEEP: Colour = (200, 80, 24)
_FACE: Colour = (30, 20, 64)
_DUSK: Colour = (70, 40, 150)
"""Every shadow leans towards this."""
_SPIRIT: Colour = (226, 234, 255)


def _deepened(colour: Colour, richness: float, light: float) -> Colour:
    """Darker and also richer, so that gold turns to orange and not to mud."""
    peak = max(*colour[:3], 1)
    red, green, blue = (round(peak * light * (part / peak) ** richness) for part in colour[:3])
    return mix((red, green, blue), _DUSK, 0.35 * (1.2 - light))


def shade_of(colour: Colour) -> Colour:
    """The shadow's colour for a piece of this colour. It is used when the drawings are baked."""
    return {_PALE: _CLOTH, _CLOTH: _SHADE, _SHADE: _DEEP}.get(colour) or _deepened(colour, 1.5, 0.92)


@functools.lru_cache(maxsize=128)
def cloth(colour: Colour) -> Dye:
    tones = {
        _PALE: mix(colour, WHITE, 0.62),
        _CLOTH: colour,
        _SHADE: _deepened(colour, 1.7, 0.92),
        _DEEP: _deepened(colour, 3.6, 0.78),
    }
    return lambda drawn: tones.get(drawn, drawn)


@functools.lru_cache(maxsize=128)
def spirit(colour: Colour) -> Dye:
    """For a ghost: pale, but still in its player's colour."""
    living = cloth(colour)
    darks = {OUTLINE: (84, 76, 190), _FACE: (60, 52, 150), WHITE: WHITE}
    return lambda drawn: darks.get(drawn) or mix(living(drawn), _SPIRIT, 0.58)


@functools.lru_cache(maxsize=128)
def tinted(colour: Colour, tint: Colour, share: float) -> Dye:
    """As by frost. The outline and the eyes stay as they are."""
    plain = cloth(colour)
    return lambda drawn: drawn if drawn in (OUTLINE, _FACE, WHITE) else mix(plain(drawn), tint, share)


@functools.lru_cache(maxsize=16)
def silhouette(fill: Colour, outline: Colour) -> Dye:
    return lambda drawn: outline if drawn == OUTLINE else fill
