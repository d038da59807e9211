"""The guards. While one lasts, `statuses` draws it on its wizard."""

import itertools
import math

from client.match.animations import Animations
from client.match.looks.look import Look, Pen
from client.render.colours import WHITE, Colour, faded
from client.render.shapes import Shapes
from shared.sim.events import SpellCast
from shared.sim.spell import Spell


class Mirror(Look):
    colour = (176, 240, 255)

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        size = pen.size
        shapes.ngon(
            pen.x,
            pen.y,
            size,
            6,
            faded(self.colour, 0.25),
            angle=pen.angle,
            outline=self.colour,
            outline_width=size * 0.14,
        )
        shapes.line(*pen(-0.45, 0.15), *pen(0.1, -0.45), size * 0.1, faded(WHITE, 0.8))
        shapes.line(*pen(-0.2, 0.4), *pen(0.45, -0.3), size * 0.1, faded(WHITE, 0.8))


class Anchor(Look):
    colour = (132, 184, 232)

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        width = pen.size * 0.2
        shapes.arc(*pen(0, 0.1), pen.size * 0.9, width, 0.2, math.pi - 0.4, self.colour)
        shapes.line(*pen(0, -0.5), *pen(0, 0.85), width, self.colour)
        shapes.line(*pen(-0.42, -0.25), *pen(0.42, -0.25), width, self.colour)
        shapes.ring(*pen(0, -0.78), pen.size * 0.3, width * 0.7, WHITE)
        for side in (-1, 1):
            shapes.ngon(*pen(side * 0.8, 0.22), pen.size * 0.3, 3, WHITE, angle=-math.pi / 2)

    def cast(self, animations: Animations, event: SpellCast, spell: Spell, owner_colour: Colour) -> None:
        animations.shockwave(event.x, event.y, 1.5, self.colour)


class Bulwark(Look):
    colour = (216, 164, 116)

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        courses = ((-0.8, (-0.9, 0, 0.9)), (-0.25, (-0.9, -0.45, 0.45, 0.9)), (0.3, (-0.9, 0, 0.9)))
        for top, joints in courses:
            for left, right in itertools.pairwise(joints):
                width = (right - left - 0.1) * pen.size
                shapes.rect(*pen(left + 0.05, top), width, pen.size * 0.45, self.colour, radius=pen.size * 0.06)
