"""The guards. While one lasts, `statuses` draws it on its wizard."""

import itertools
import math

from client.match.animations import Animations
from client.match.looks.look import Look, Pen, Sight
from client.render.colours import WHITE, Colour, faded
from client.render.shapes import Shapes, stamp_of
from client.render.stage import Stage
from shared.sim.effects import orbit
from shared.sim.events import SpellCast
from shared.sim.spell import Spell
from shared.sim.units import WIZARD_RADIUS
from shared.wire.snapshot import WizardRow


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


class Phase(Look):
    colour = (208, 196, 255)

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        """A disc that comes apart in slices."""
        for down, half, shift in (
            (-0.72, 0.35, 0.2),
            (-0.36, 0.7, -0.18),
            (0, 0.8, 0.2),
            (0.36, 0.7, -0.18),
            (0.72, 0.35, 0.2),
        ):
            colour = WHITE if shift < 0 else self.colour
            shapes.line(*pen(shift - half, down), *pen(shift + half, down), pen.size * 0.2, colour)

    def draw_on(self, stage: Stage, x: float, y: float, radius: float) -> None:
        for slice_ in range(-2, 3):
            down, shift = slice_ * 0.375 * radius, 0.16 * math.sin(stage.time_s * 9 + slice_ * 2)
            half = math.sqrt(radius**2 - down**2)
            stage.shapes.line(x + shift - half, y + down, x + shift + half, y + down, 0.07, faded(self.colour, 0.7))

    def cast(self, animations: Animations, event: SpellCast, spell: Spell, owner_colour: Colour) -> None:
        animations.shockwave(event.x, event.y, 1.2, self.colour)


class Orbit(Look):
    colour = (255, 240, 168)
    burst_sides = 5

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        shapes.ring(pen.x, pen.y, pen.size * 0.85, pen.size * 0.1, faded(self.colour, 0.7))
        shapes.circle(pen.x, pen.y, pen.size * 0.25, self.colour)
        for mote in range(3):
            shapes.circle(
                *pen.polar(0.8, mote / 3 - 0.25),
                pen.size * 0.3,
                WHITE,
                outline=self.colour,
                outline_width=pen.size * 0.1,
            )

    def draw_worn(self, stage: Stage, sight: Sight, owner: WizardRow) -> None:
        if not isinstance(spell := sight.spell, orbit.Orbit):
            return
        dx, dy = spell.offset(sight.row.age * spell.lasts_s, WIZARD_RADIUS * sight.owner_size)
        mote = stamp_of(self._mote, round(math.hypot(dx, dy), 2), sight.radius, sight.owner_colour)
        stage.shapes.stamp(mote, owner.x, owner.y, math.atan2(dy, dx))
        stage.lights.add(owner.x + dx, owner.y + dy, 2.5, self.colour, 0.4)

    def _mote(self, shapes: Shapes, away: float, radius: float, owner_colour: Colour) -> None:
        shapes.arc(0, 0, away + 0.07, 0.14, 0, -0.9, faded(owner_colour, 0.6))
        shapes.glow(away, 0, 0.8, self.colour, 0.6)
        shapes.circle(away, 0, radius * 0.8, WHITE, outline=self.colour, outline_width=0.11)
