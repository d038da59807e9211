"""Each charm's colour and emblem, by the charm's key. An emblem is a few strokes within a radius of 1."""

import math
from typing import NamedTuple

from client.match.looks.look import Pen
from client.render.colours import INK, WHITE, Colour, mix
from client.render.shapes import Point, Shapes
from shared.sim.charms.charm import Charm, Rarity

RARITY_COLOURS: dict[Rarity, Colour] = {"common": (176, 184, 208), "rare": (96, 176, 255), "mythic": (255, 140, 232)}

_Dot = tuple[float, float, float]
"""x, y and radius."""


class Emblem(NamedTuple):
    """Drawn in this order: triangles, dots and lines in its colour, then white lines and dots."""

    colour: Colour
    fills: tuple[tuple[Point, Point, Point], ...] = ()
    dots: tuple[_Dot, ...] = ()
    lines: tuple[tuple[Point, ...], ...] = ()
    white_lines: tuple[tuple[Point, ...], ...] = ()
    white_dots: tuple[_Dot, ...] = ()

    def draw(self, shapes: Shapes, pen: Pen) -> None:
        for a, b, c in self.fills:
            shapes.triangle(pen(*a), pen(*b), pen(*c), self.colour)
        for x, y, radius in self.dots:
            shapes.circle(*pen(x, y), radius * pen.size, self.colour)
        for lines, colour in ((self.lines, self.colour), (self.white_lines, WHITE)):
            for line in lines:
                shapes.polyline([pen(*point) for point in line], 0.22 * pen.size, colour)
        for x, y, radius in self.white_dots:
            shapes.circle(*pen(x, y), radius * pen.size, WHITE)


def _curve(x: float, y: float, radius: float, start_turns: float, end_turns: float) -> tuple[Point, ...]:
    angles = ((start_turns + (end_turns - start_turns) * step / 5) * math.tau for step in range(6))
    return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)


def _around(count: int, radius: float) -> list[Point]:
    return [(radius * math.sin(n * math.tau / count), -radius * math.cos(n * math.tau / count)) for n in range(count)]


def _rays(count: int, inner: float, outer: float) -> tuple[tuple[Point, ...], ...]:
    return tuple(zip(_around(count, inner), _around(count, outer), strict=True))


_FLAME = ((-0.5, 0.25), (0.05, -1), (0.5, 0.25)), ((-0.55, 0.3), (-0.55, -0.5), (0.1, 0.1))

EMBLEMS = {
    "needle": Emblem(
        (214, 232, 255),
        fills=(((1, -1), (0.2, -0.65), (0.65, -0.2)),),
        dots=((-0.1, 0.1, 0.48),),
        white_lines=(((-0.85, 0.85), (0.5, -0.5)),),
    ),
    "bank_shot": Emblem(
        (96, 244, 228),
        lines=(((-0.8, -0.6), (-0.1, 0.5), (0.5, -0.4)),),
        white_lines=(((-0.7, 0.8), (0.5, 0.8)),),
        white_dots=((0.6, -0.55, 0.3),),
    ),
    "homeward": Emblem(
        (196, 240, 92),
        fills=(((-0.95, 0.5), (-0.25, 0.05), (-0.25, 0.95)),),
        lines=(((-0.7, -0.5), *_curve(0.3, 0, 0.5, -0.25, 0.25), (-0.3, 0.5)),),
    ),
    "snowball": Emblem((170, 220, 255), dots=((-0.8, 0.6, 0.16), (-0.42, 0.3, 0.28)), white_dots=((0.35, -0.25, 0.6),)),
    "splinter": Emblem(
        (255, 190, 120),
        fills=(
            ((-0.3, -0.3), (0.65, -0.95), (0.05, -0.15)),
            ((0.1, -0.18), (1.05, 0), (0.1, 0.18)),
            ((-0.3, 0.3), (0.65, 0.95), (0.05, 0.15)),
        ),
        white_dots=((-0.6, 0, 0.32),),
    ),
    "smoke": Emblem(
        (184, 180, 204),
        dots=((-0.5, 0.15, 0.42), (0, -0.25, 0.52), (0.52, 0.15, 0.42), (0, 0.2, 0.38)),
        white_lines=(((-0.5, 0.82), (0.3, 0.82)),),
    ),
    "quickstep": Emblem(
        (128, 232, 164),
        lines=(((-0.7, -0.6), (-0.1, 0), (-0.7, 0.6)),),
        white_lines=(((0.1, -0.6), (0.7, 0), (0.1, 0.6)),),
    ),
    "slam": Emblem(
        (255, 224, 96),
        dots=((-0.05, 0.1, 0.46),),
        lines=(((0.1, -0.62), (-0.1, -0.9)), ((-0.55, -0.35), (-0.85, -0.5)), ((-0.6, 0.5), (-0.85, 0.7))),
        white_lines=(((0.58, -0.8), (0.58, 0.8)),),
    ),
    "last_laugh": Emblem(
        (255, 112, 196),
        lines=(_curve(0, 0.05, 0.7, 0.03, 0.47),),
        white_lines=tuple(((x - 0.2, -0.45 - d), (x + 0.2, -0.45 + d)) for x in (-0.42, 0.42) for d in (-0.2, 0.2)),
    ),
    "pixie": Emblem(
        (255, 176, 236),
        fills=(((0, 0.1), (-1, -0.7), (-0.75, 0.45)), ((0, 0.1), (1, -0.7), (0.75, 0.45))),
        white_dots=((0, 0.1, 0.28),),
    ),
    "hound": Emblem(
        (226, 170, 110),
        dots=((0, 0.4, 0.5),),
        white_dots=((-0.72, -0.12, 0.22), (-0.28, -0.56, 0.24), (0.28, -0.56, 0.24), (0.72, -0.12, 0.22)),
    ),
    "parting_gift": Emblem(
        (255, 120, 120),
        fills=(((-0.7, -0.35), (0.7, -0.35), (0.7, 0.8)), ((-0.7, -0.35), (-0.7, 0.8), (0.72, 0.8))),
        white_lines=(((0, 0.72), (0, -0.35)), ((-0.42, -0.8), (0, -0.38), (0.42, -0.8))),
    ),
    "halo": Emblem((255, 170, 70), dots=tuple((x, y, 0.21) for x, y in _around(7, 0.76)), white_dots=((0, 0, 0.3),)),
    "leech": Emblem(
        (240, 72, 96),
        fills=(((0, -1), (-0.53, 0), (0.53, 0)),),
        dots=((0, 0.3, 0.62),),
        white_lines=(((-0.25, 0.3), (0.25, 0.3)), ((0, 0.05), (0, 0.55))),
    ),
    "frostbite": Emblem((150, 226, 255), lines=_rays(6, 0, 0.85), white_dots=((0, 0, 0.28),)),
    "wildfire": Emblem((255, 112, 48), fills=_FLAME, dots=((0, 0.35, 0.56),), white_dots=((0, 0.48, 0.24),)),
    "reaper": Emblem(
        (190, 150, 255),
        fills=(((0.55, -0.9), (0.42, -0.35), (-0.4, -0.7)), ((-0.35, -0.72), (0.1, -0.48), (-1, -0.1))),
        white_lines=(((0.55, -0.8), (0.15, 0.9)),),
    ),
    "colossus": Emblem(
        (196, 168, 136),
        fills=(((-1, 0.7), (-0.15, -0.9), (0.7, 0.7)), ((0, 0.7), (0.55, -0.25), (1, 0.7))),
        white_lines=(((-0.38, -0.35), (-0.15, -0.75), (0.08, -0.35)),),
    ),
    "trident": Emblem(
        (255, 200, 92),
        lines=(((-0.6, -0.7), (-0.55, 0), (0, 0.25), (0.55, 0), (0.6, -0.7)),),
        white_lines=(((0, -0.9), (0, 0.9)),),
    ),
    "echo": Emblem(
        (150, 160, 255),
        lines=(_curve(-0.55, 0, 0.75, -0.12, 0.12), _curve(-0.55, 0, 1.3, -0.1, 0.1)),
        white_dots=((-0.55, 0, 0.32),),
    ),
    "starfall": Emblem(
        (255, 150, 90),
        fills=(((0.95, -0.95), (-0.62, 0), (0, 0.62)),),
        dots=((-0.32, 0.32, 0.52),),
        white_dots=((-0.32, 0.32, 0.3),),
    ),
    "arc": Emblem(
        (150, 184, 255),
        dots=((-0.68, 0.5, 0.3), (0.68, -0.5, 0.3)),
        white_lines=(((-0.55, 0.3), (-0.25, -0.45), (0.2, 0.45), (0.55, -0.3)),),
    ),
    "spite": Emblem(
        (130, 230, 110),
        fills=tuple(((-y * 0.3, x * 0.3), (x, y), (y * 0.3, -x * 0.3)) for x, y in _around(7, 1.05)),
        white_dots=((0, 0, 0.26),),
    ),
    "hot_feet": Emblem(
        (255, 128, 64),
        lines=(((-0.85, 0.75), (-0.42, 0.5), (0, 0.75), (0.42, 0.5), (0.85, 0.75)),),
        white_lines=(((0, 0.2), (0, -0.8)), ((-0.45, -0.35), (0, -0.82), (0.45, -0.35))),
    ),
}

_MADE_UP = Emblem((220, 220, 255), lines=_rays(4, 0, 0.8), white_dots=((0, 0, 0.3),))


def emblem_of(charm: Charm) -> Emblem:
    """A charm that a host has made up gets a plain one."""
    return EMBLEMS.get(charm.key, _MADE_UP)


def draw_charm(shapes: Shapes, x: float, y: float, radius: float, charm: Charm) -> None:
    """Its emblem on a hexagon, which tells it from a spell's ring. The rim has the colour of its rarity."""
    emblem, rim = emblem_of(charm), RARITY_COLOURS[charm.rarity]
    fill = mix(emblem.colour, INK, 0.85)
    shapes.ngon(x, y, radius * 1.1, 6, fill, angle=math.pi / 2, outline=rim, outline_width=radius / 11)
    emblem.draw(shapes, Pen(x, y, radius * 0.64))
