"""A wizard on the island. Its body leans and leaps, but its shadow never does: that is exactly what a spell can hit."""

from math import ceil, cos, sin

from client.characters import dyes
from client.characters.figure import HEIGHT_UNITS, PLAIN, Finish, draw_figure
from client.characters.outfit import Outfit
from client.characters.stance import Stance
from client.render.colours import INK, WHITE, Colour, faded, mix
from client.render.cutouts import PLACING, row_ends
from client.render.shapes import Shapes, stamp_of
from shared.sim.units import WIZARD_RADIUS
from shared.sim.wizard import FULL_HEALTH, LOW_HEALTH

HEIGHT_TILES = 2.1
UNIT_TILES = HEIGHT_TILES / HEIGHT_UNITS
CHEST_TILES = 0.55
"""Above the middle of its shadow."""

_FEET_TILES = 0.1
"""Below the middle of its shadow, so that the robe stands over most of it."""
_SHADOW: Colour = (8, 4, 24, 150)
_BAR_WIDTH_TILES, _BAR_HEIGHT_TILES, _BAR_RIM_TILES = 1.25, 0.24, 0.05
_HEALTHY: Colour = (118, 232, 118)
_HURT: Colour = (255, 206, 72)
_DYING: Colour = (255, 84, 84)


def health_colour(health: float) -> Colour:
    return _HEALTHY if health > FULL_HEALTH / 2 else _HURT if health > LOW_HEALTH else _DYING


def over_the_hat(y: float, size: float) -> float:
    return y + (_FEET_TILES - HEIGHT_TILES) * size - 0.12


def over_the_name(y: float, size: float) -> float:
    return over_the_hat(y, size) - 0.75


def draw_shadow(marks: Shapes, x: float, y: float, size: float, colour: Colour, *, is_mine: bool) -> None:
    radius = WIZARD_RADIUS * size
    if is_mine:
        halo = faded(mix(colour, WHITE, 0.3), 0.22)
        marks.circle(x, y, radius + 0.36, halo, outline=(255, 255, 255, 150), outline_width=0.05)
    marks.circle(x, y, radius, _SHADOW, outline=colour, outline_width=0.07)


def draw_body(
    shapes: Shapes, x: float, y: float, size: float, outfit: Outfit, stance: Stance, finish: Finish = PLAIN
) -> None:
    draw_figure(shapes, x, y + _FEET_TILES * size, HEIGHT_TILES * size, outfit, stance, finish)


class Trappings:
    """What goes with one wizard: its shadow, health bar, name and arrow. Only their places change in a frame."""

    def __init__(self, colour: Colour, size: float, name: str, *, is_mine: bool) -> None:
        self._size, self._name, self._over_the_hat = size, name, over_the_hat(0, size)
        self._shadow = stamp_of(_shadow, colour, size, is_mine)
        self._arrow, self._arrow_scale = row_ends("arrow", dyes.cloth(colour)), UNIT_TILES * (1.45 if is_mine else 1.1)

    def draw_shadow(self, marks: Shapes, x: float, y: float) -> None:
        marks.place(self._shadow, x, y)

    def draw_tag(self, shapes: Shapes, x: float, y: float, health: float, lagging: float, text_scale: float) -> None:
        """The bar and the name. What lies between `health` and `lagging` has just been lost."""
        y += self._over_the_hat
        shapes.place(stamp_of(_bar, ceil(health), ceil(lagging) if lagging > health else 0), x, y)
        shapes.text(self._name, x, y - _BAR_HEIGHT_TILES - 0.24 * text_scale, 0.47, WHITE, bold=True, outline=INK)

    def draw_aim(self, shapes: Shapes, x: float, y: float, facing: float) -> None:
        """An arrow on the line that a spell would take. It goes further out where the hat is in the way."""
        right, down = cos(facing), sin(facing)
        away = (0.95 + 0.22 * right * right + (0.85 * down**4 if down < 0 else 0)) * self._size + 0.25
        along, across = right * self._arrow_scale, down * self._arrow_scale
        place = PLACING.pack(x + right * away, y + down * away, 1, 0, along, across, -across, along)
        shapes.cutout_rows().extend(place.join(self._arrow))


def _shadow(shapes: Shapes, colour: Colour, size: float, is_mine: bool) -> None:
    draw_shadow(shapes, 0, 0, size, colour, is_mine=is_mine)


def _bar(shapes: Shapes, health: int, lagging: int) -> None:
    left, top, rim = -_BAR_WIDTH_TILES / 2, -_BAR_HEIGHT_TILES, _BAR_RIM_TILES
    shapes.rect(left, top, _BAR_WIDTH_TILES, _BAR_HEIGHT_TILES, INK, radius=0.1)
    for points, colour in ((lagging, WHITE), (health, health_colour(health))):
        if points > 0:
            width = (_BAR_WIDTH_TILES - 2 * rim) * min(points / FULL_HEALTH, 1)
            shapes.rect(left + rim, top + rim, width, _BAR_HEIGHT_TILES - 2 * rim, colour, radius=0.06)
