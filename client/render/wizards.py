"""A wizard seen from above: a round robe, two hands, and a hat whose point shows the aim."""

import functools
import math
from typing import NamedTuple

from client.render.colours import INK, WHITE, Colour, faded, mix
from client.render.shapes import Point, Shapes

RADIUS_TILES = 0.48
_EDGE_TILES = 0.055
_BAR_WIDTH_TILES, _BAR_HEIGHT_TILES = 1.3, 0.22

_HEALTHY: Colour = (118, 232, 118)
_HURT: Colour = (255, 206, 72)
_DYING: Colour = (255, 84, 84)


class _Cloth(NamedTuple):
    robe: Colour
    brim: Colour
    hat_lit: Colour
    hat_shaded: Colour
    edge: Colour


@functools.lru_cache(maxsize=256)
def _cloth(colour: Colour, flash: float) -> _Cloth:
    tones = colour, mix(colour, INK, 0.45), mix(colour, WHITE, 0.6), mix(colour, WHITE, 0.08), mix(colour, INK, 0.88)
    return _Cloth(*(mix(tone, WHITE, flash) for tone in tones))


def draw_footing(
    shapes: Shapes, x: float, y: float, facing: float, colour: Colour, size: float = 1, *, is_me: bool
) -> None:
    """What lies on the ground under a wizard: the shadow, and the ring that marks the player's own."""
    shapes.circle(x + 0.07, y + 0.18, RADIUS_TILES * size + 0.04, (6, 4, 20, 105))
    if is_me:
        ring = RADIUS_TILES * size + 0.36
        shapes.circle(x, y, ring, faded(colour, 0.16), outline=(255, 255, 255, 215), outline_width=0.06)
        tip_x, tip_y = x + math.cos(facing) * (ring + 0.18), y + math.sin(facing) * (ring + 0.18)
        shapes.ngon(tip_x, tip_y, 0.2, 3, (255, 255, 255, 230), angle=facing)


def draw_body(
    shapes: Shapes, x: float, y: float, facing: float, colour: Colour, flash: float = 0, size: float = 1
) -> None:
    cloth = _cloth(colour, round(flash, 1))
    ahead_x, ahead_y = math.cos(facing) * size, math.sin(facing) * size

    def at(ahead: float, right: float) -> Point:
        return x + ahead_x * ahead - ahead_y * right, y + ahead_y * ahead + ahead_x * right

    for side in (-1, 1):
        hand = at(0.3, 0.5 * side)
        shapes.ngon(*hand, 0.2 * size, 5, cloth.hat_shaded, angle=facing, outline=cloth.edge, outline_width=_EDGE_TILES)
    body_tiles = RADIUS_TILES * size + _EDGE_TILES
    shapes.ngon(x, y, body_tiles, 8, cloth.robe, angle=facing, outline=cloth.edge, outline_width=_EDGE_TILES)
    shapes.ngon(*at(-0.02, 0), 0.36 * size, 8, cloth.brim, angle=facing)

    # The hat's two facets swap as it turns, so that the lit one always faces the light, at the top left.
    lit_side = 1 if ahead_y > ahead_x else -1
    tip = at(0.56, 0)
    shapes.triangle(at(0.72, 0), at(-0.27, 0.32), at(-0.27, -0.32), cloth.edge)
    shapes.triangle(tip, at(-0.22, 0.25), at(-0.22, -0.25), cloth.hat_shaded)
    shapes.triangle(tip, at(-0.22, 0.25 * lit_side), at(-0.22, 0), cloth.hat_lit)


def draw_tag(shapes: Shapes, x: float, y: float, name: str, health: float) -> None:
    left, top = x - _BAR_WIDTH_TILES / 2, y - 1.18
    shapes.rect(left, top, _BAR_WIDTH_TILES, _BAR_HEIGHT_TILES, faded(INK, 0.9), radius=0.07)
    if health > 0:
        colour = _HEALTHY if health > 0.5 else _HURT if health > 0.25 else _DYING
        rim = 0.04
        width = (_BAR_WIDTH_TILES - 2 * rim) * min(health, 1)
        shapes.rect(left + rim, top + rim, width, _BAR_HEIGHT_TILES - 2 * rim, colour, radius=0.04)
    if name:
        shapes.text(name, x, top - 0.3, 0.43, WHITE, bold=True, outline=INK)
