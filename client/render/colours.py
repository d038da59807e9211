"""Colours as tuples of bytes, and the wizards' palette."""

import functools

Colour = tuple[int, int, int] | tuple[int, int, int, int]
"""Red, green, blue and, if it is not opaque, alpha: each a whole number from 0 to 255."""

WHITE: Colour = (255, 255, 255)
INK: Colour = (12, 10, 24)

WIZARD_COLOURS: tuple[Colour, ...] = (
    (255, 196, 48),
    (72, 176, 255),
    (226, 96, 255),
    (84, 236, 164),
    (242, 242, 252),
    (255, 84, 104),
    (176, 236, 56),
    (255, 136, 48),
    (64, 236, 240),
    (255, 164, 208),
    (140, 108, 255),
    (40, 168, 72),
    (184, 128, 84),
    (255, 244, 160),
    (208, 40, 136),
    (128, 152, 172),
)
"""The first eight, which fill a default room, are the furthest apart."""


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """An opaque colour, `share` of the way from the first to the second."""
    share = min(max(share, 0.0), 1.0)
    return (
        round(first[0] + (second[0] - first[0]) * share),
        round(first[1] + (second[1] - first[1]) * share),
        round(first[2] + (second[2] - first[2]) * share),
    )


def from_hex(digits: str) -> Colour:
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


def faded(colour: Colour, alpha: float) -> Colour:
    return colour[0], colour[1], colour[2], 255 if alpha >= 1 else round(255 * alpha) if alpha > 0 else 0


@functools.lru_cache(maxsize=4096)
def packed(colour: Colour | None) -> bytes:
    """Four bytes for a vertex buffer. No colour is a transparent one."""
    return bytes(4) if colour is None else bytes((*colour, 255)[:4])
