"""Line drawings for the buttons, on a square from -10 to 10 with y down."""

import math
from typing import NamedTuple

from client.render.colours import Colour
from client.render.shapes import Shapes
from maps.editing.symmetry import Symmetry
from maps.features import STEPS, Direction


class Arc(NamedTuple):
    x: float
    y: float
    radius: float
    start_degrees: float = 0
    sweep_degrees: float = 360


Icon = tuple[Arc | tuple[float, ...], ...]
"""Each stroke is an arc, or the x and y of each point of a line."""

_STROKE = 1.9
_CORNERS = (-1, -1), (1, -1), (-1, 1), (1, 1)


def draw(shapes: Shapes, icon: Icon, x: float, y: float, colour: Colour, scale: float = 1) -> None:
    for stroke in icon:
        if isinstance(stroke, Arc):
            centre, radius = (x + stroke.x * scale, y + stroke.y * scale), stroke.radius * scale + _STROKE / 2
            start, sweep = math.radians(stroke.start_degrees), math.radians(stroke.sweep_degrees)
            shapes.arc(*centre, radius, _STROKE, start, sweep, colour)
        else:
            for at in range(0, len(stroke) - 2, 2):
                x1, y1, x2, y2 = stroke[at : at + 4]
                shapes.line(x + x1 * scale, y + y1 * scale, x + x2 * scale, y + y2 * scale, _STROKE, colour)


def _box(left: float, top: float, right: float, bottom: float) -> tuple[float, ...]:
    return left, top, right, top, right, bottom, left, bottom, left, top


def _dots(*points: tuple[float, float]) -> Icon:
    return tuple(Arc(x, y, 1.4) for x, y in points)


BRUSH: Icon = (-9, 9, -7.5, 3, 4.5, -9, 9, -4.5, -3, 7.5, -9, 9), (1.5, -6, 6, -1.5)
LINE: Icon = (-5.5, 5.5, 5.5, -5.5), Arc(-7, 7, 2), Arc(7, -7, 2)
RECTANGLE: Icon = (_box(-9, -7, 9, 7),)
ELLIPSE: Icon = (Arc(0, 0, 8.5),)
FILL: Icon = (-4, -9.5, 6, 0.5, -2, 8.5, -9.5, 1, -1.5, -7), (-9, 1, 5.5, 1), Arc(8.5, 7, 1.4)
ERASER: Icon = (9, 8, -4.5, 8, -9.5, 3, 2, -8.5, 9.5, -1, 0.5, 8), (-4.5, -2, 3, 5.5)
PICKER: Icon = (2, -6, -8, 4, -9, 9, -4, 8, 6, -2), (-0.5, -8, 8, 0.5), Arc(6, -6, 2.8, 225, 180), (8, -4, 6, -2)
SELECT: Icon = (-8, -3, -8, -8, -3, -8), (3, -8, 8, -8, 8, -3), (8, 3, 8, 8, 3, 8), (-3, 8, -8, 8, -8, 3)
SPAWN: Icon = (-9.5, 7, 9.5, 7), (-6, 7, -1, -6, 5, -9.5, 2.5, -4, 6, 7), (-4.2, 2.5, 4.4, 2.5)
GOAL: Icon = (-9, 8, -9, -7, 9, -7, 9, 8), (-3, -7, -3, -2), (3, -7, 3, -2), (-9, -2, 9, -2), Arc(0, 5, 2.8)
HEART: Icon = Arc(-4.2, -3, 4.6, 140, 195), Arc(4.2, -3, 4.6, 205, 195), (-7.7, 0.2, 0, 8.5, 7.7, 0.2)
LIGHT: Icon = (0, -9, 5, 0, 0, 9, -5, 0, 0, -9), (-5, 0, 5, 0), *((7 * x, 6 * y, 9 * x, 8 * y) for x, y in _CORNERS)
DECAL: Icon = (-8, -9, -4, -3, 1, -2, 2, 3, 8, 9), (1, -2, 5, -7, 9, -6), (2, 3, -3, 5, -4, 9), (-4, -3, -9, 1)
MOOD: Icon = Arc(0, 0, 8.5), (0, -8.5, 0, 8.5), (0, -4.5, 7, -4.5), (0, 0, 8.5, 0), (0, 4.5, 7, 4.5)
MOVER: Icon = Arc(-4.5, 4, 4.5, 180, 180), Arc(4.5, 4, 4.5, 0, 180), (9, 4, 9, 0), Arc(6, -6, 3.6), *_dots((-9, 6))
BUMPER: Icon = Arc(0, 0, 5.5), Arc(0, 0, 1.2), *((6.4 * x, 6.4 * y, 9 * x, 9 * y) for x, y in _CORNERS)
CRATE: Icon = _box(-8, -8, 8, 8), (-8, -8, 8, 8), (8, -8, -8, 8)
PICKUP: Icon = Arc(0, 0, 8.5), (-4, 0, 4, 0), (0, -4, 0, 4)
CONVEYOR: Icon = (-9.5, -7, 9.5, -7), (-9.5, 7, 9.5, 7), (-6, -3.5, -2, 0, -6, 3.5), (2, -3.5, 6, 0, 2, 3.5)
TELEPORTER: Icon = Arc(-5, 5, 4), Arc(5, -5, 4), *_dots((-5, 5), (5, -5)), (-8, -3, -8, -8, -3, -8), (8, 3, 8, 8, 3, 8)
ZONE: Icon = (-3, 7, -3, -9, 7, -5, -3, -1), (-7, 3, -9.5, 8.5, 9.5, 8.5, 7, 3, 2, 3)

BACK: Icon = (-1, -7, -8, 0, -1, 7), (-8, 0, 8, 0)
ARROWS: dict[Direction, Icon] = {
    name: ((dx - 7 * dy, dy - 7 * dx, 8 * dx, 8 * dy, dx + 7 * dy, dy + 7 * dx), (-8 * dx, -8 * dy, 8 * dx, 8 * dy))
    for name, (dx, dy) in STEPS.items()
}
UNDO: Icon = (-4, -8, -8.5, -3.5, -4, 1), (-8, -3.5, 3, -3.5), Arc(3, 2, 5.5, 270, 180), (3, 7.5, -3, 7.5)
REDO: Icon = (4, -8, 8.5, -3.5, 4, 1), (8, -3.5, -3, -3.5), Arc(-3, 2, 5.5, 90, 180), (-3, 7.5, 3, 7.5)
FLIP_ACROSS: Icon = (0, -9, 0, 9), (-4, -5, -4, 6, -10, 6, -4, -5), (4, -5, 4, 6, 10, 6, 4, -5)
FLIP_DOWN: Icon = (-9, 0, 9, 0), (-5, -4, 6, -4, 6, -10, -5, -4), (-5, 4, 6, 4, 6, 10, -5, 4)
TURN_RIGHT: Icon = Arc(0, 0, 7.5, 30, 300), (7.5, -9, 7.5, -3, 1.5, -3)
TURN_LEFT: Icon = Arc(0, 0, 7.5, 210, 300), (-7.5, -9, -7.5, -3, -1.5, -3)
GRID: Icon = (-3, -8, -3, 8), (3, -8, 3, 8), (-8, -3, 8, -3), (-8, 3, 8, 3)
FIT: Icon = *SELECT, Arc(0, 0, 1.4)
DOT: Icon = _dots((0, 0))
MINUS: Icon = ((-6, 0, 6, 0),)
PLUS: Icon = (-6, 0, 6, 0), (0, -6, 0, 6)
TICK: Icon = ((-7, 0, -2, 5, 7, -5),)
WARNING: Icon = (0, -8, 9, 8, -9, 8, 0, -8), (0, -1.5, 0, 1.5), (0, 4.8, 0, 4.8)

_ROUND: Icon = Arc(0, 0, 10.5, 20, 305), (9.8, -10.5, 9.2, -5.6, 4.8, -6.4)
_TWO: Icon = Arc(0, -1.8, 2.8, 190, 215), (2, 0.3, -2.8, 4.6, 3, 4.6)
_FOUR: Icon = ((1.4, 5, 1.4, -5, -4, 2.2, 3.6, 2.2),)

SYMMETRIES: dict[Symmetry, Icon] = {
    Symmetry.NONE: (Arc(0, 0, 7.5), (-5, 5, 5, -5)),
    Symmetry.ACROSS: ((0, -9, 0, 9), *_dots((-6, 0), (6, 0))),
    Symmetry.DOWN: ((-9, 0, 9, 0), *_dots((0, -6), (0, 6))),
    Symmetry.BOTH: ((0, -9, 0, 9), (-9, 0, 9, 0), *_dots((-6, -6), (6, -6), (-6, 6), (6, 6))),
    Symmetry.TWO_TURNS: (*_ROUND, *_TWO),
    Symmetry.FOUR_TURNS: (*_ROUND, *_FOUR),
}
