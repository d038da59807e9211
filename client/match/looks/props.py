"""A map's movers and bumpers. The editor draws them with these too."""

import math

from client.match.looks.look import Pen
from client.render.colours import INK, WHITE, Colour, faded, mix
from client.render.shapes import Shapes
from client.render.stage import Stage
from maps import paths, picture
from maps.features import Bumper, Mover

BUMPER_COLOUR: Colour = picture.BUMPER_COLOUR

_IRON: Colour = (44, 42, 68)
_BRASS: Colour = picture.MOVER_COLOUR
_SHADOW: Colour = (6, 4, 20, 120)
_TRACK_DOTS = 60


def draw_track(stage: Stage, mover: Mover) -> None:
    """A dotted groove, so that a player can tell where it will come."""
    way = paths.track(mover.path, mover.closed)
    length = way.distances[-1]
    dots = min(_TRACK_DOTS, math.ceil(length / 0.8))
    for dot in range(dots + 1 if dots else 0):
        stage.marks.circle(*way.at(length * dot / dots), 0.1, faded(_BRASS, 0.7))


def draw_mover(stage: Stage, mover: Mover, seconds: float) -> None:
    shapes, width, height = stage.shapes, mover.width, mover.height
    for x, y in paths.positions(mover, seconds):
        if mover.shape == "round":
            height, spin = width, seconds * mover.speed * 2 / width
            stage.marks.circle(x + 0.1, y + 0.25, width / 2 + 0.05, _SHADOW)
            _draw_cog(shapes, Pen(x, y, width / 2, spin))
        else:
            stage.marks.rect(x - width / 2 + 0.1, y - height / 2 + 0.3, width, height, _SHADOW, radius=0.15)
            _draw_ram(shapes, x, y, width, height)
        shapes.ngon(x, y, min(width, height) * 0.14, 4, (255, 232, 170))
        stage.lights.add(x, y, max(width, height) + 2, _BRASS, 0.3)


def _draw_cog(shapes: Shapes, pen: Pen) -> None:
    for colour, grown in (INK, 0.06), (_BRASS, 0):
        for tooth in range(8):
            corner = pen.angle + (tooth + 1) * math.tau / 8
            shapes.ngon(*pen.polar(0.82, tooth / 8), pen.size * 0.28 + grown, 4, colour, angle=corner)
        shapes.circle(pen.x, pen.y, pen.size * 0.82 + grown, colour)
    shapes.circle(pen.x, pen.y, pen.size * 0.58, _IRON)
    for spoke in range(3):
        shapes.line(pen.x, pen.y, *pen.polar(0.6, spoke / 3), pen.size * 0.2, _BRASS)


def _draw_ram(shapes: Shapes, x: float, y: float, width: float, height: float) -> None:
    """Striped along its length, so that it is never taken for a wall."""
    left, top = x - width / 2, y - height / 2
    shapes.rect(left, top, width, height, _BRASS, radius=0.12, outline=INK, outline_width=0.06)
    shapes.rect(left + 0.18, top + 0.18, width - 0.36, height - 0.36, _IRON, radius=0.06)
    pen = Pen(x, y, 1, 0 if width >= height else math.pi / 2)
    length, across = max(width, height) - 0.4, min(width, height) / 2 - 0.25
    stripes = max(round(length / 0.7), 1)
    for stripe in range(stripes):
        along = length * ((stripe + 0.5) / stripes - 0.5)
        shapes.line(*pen(along - 0.15, across), *pen(along + 0.15, -across), 0.22, _BRASS)


def draw_bumper(stage: Stage, bumper: Bumper, struck: float = 0) -> None:
    x, y, radius = bumper.x + 0.5, bumper.y + 0.5, bumper.radius * (1 + 0.25 * struck)
    stage.marks.circle(x + 0.08, y + 0.2, radius + 0.05, _SHADOW)
    stage.shapes.circle(x, y, radius, mix(BUMPER_COLOUR, INK, 0.55), outline=BUMPER_COLOUR, outline_width=0.14)
    stage.shapes.ring(x, y, radius * 0.62, 0.07, WHITE)
    stage.shapes.circle(x, y, radius * 0.32, BUMPER_COLOUR)
    stage.lights.add(x, y, radius + 2.5, BUMPER_COLOUR, 0.45)
