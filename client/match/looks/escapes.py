"""The escapes."""

import math

from client.match.animations import Animations
from client.match.looks.look import Look, Pen, Sight, Trail
from client.render.colours import WHITE, Colour, faded
from client.render.shapes import Shapes
from client.render.stage import Stage
from shared.sim.events import SpellCast, SpellLanded
from shared.sim.spell import Spell
from shared.wire.snapshot import WizardRow


class Blink(Look):
    colour = (104, 240, 176)

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        shapes.ring(*pen(-0.6, 0.6), pen.size * 0.36, pen.size * 0.12, self.colour)
        star = Pen(*pen(0.25, -0.25), pen.size * 0.9)
        for point in range(4):
            turn = point / 4
            shapes.triangle(star.polar(1, turn), star.polar(0.3, turn - 0.2), star.polar(0.3, turn + 0.2), self.colour)
        shapes.circle(star.x, star.y, pen.size * 0.22, WHITE)

    def cast(self, animations: Animations, event: SpellCast, spell: Spell, owner_colour: Colour) -> None:
        _show_jump(animations, (event.x, event.y), (event.to_x, event.to_y), self.colour, owner_colour)


class Ram(Look):
    colour = (255, 204, 120)
    burst_sides = 6

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        for ahead, colour in ((-0.75, faded(self.colour, 0.5)), (-0.2, self.colour), (0.35, WHITE)):
            shapes.polyline([pen(ahead, -0.65), pen(ahead + 0.55, 0), pen(ahead, 0.65)], pen.size * 0.24, colour)

    def draw_worn(self, stage: Stage, sight: Sight, owner: WizardRow) -> None:
        ink = faded(self.colour, 2 * (1 - sight.row.age))
        stage.shapes.arc(owner.x, owner.y, 1.0, 0.22, owner.facing - 1.1, 2.2, ink)
        self.glyph(stage.marks, Pen(*Pen(owner.x, owner.y, 1, owner.facing)(-1.3, 0), 0.8, owner.facing))
        stage.lights.add(owner.x, owner.y, 4, self.colour)


class Swap(Look):
    colour = (196, 148, 255)
    flying_size = 0.65
    wake = Trail(per_tile=22, speed_tiles_per_s=0, life_s=0.4, size_tiles=0.18, weave_tiles=0.35)

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        for half, colour in ((0, self.colour), (0.5, WHITE)):
            shapes.arc(pen.x, pen.y, pen.size * 0.85, pen.size * 0.24, pen.angle + half * math.tau, 2, colour)
            shapes.triangle(
                pen.polar(0.75, half + 0.46), pen.polar(0.35, half + 0.3), pen.polar(1.15, half + 0.31), colour
            )

    def flying_angle(self, stage: Stage, sight: Sight) -> float:
        return stage.time_s * 14

    def land(self, animations: Animations, event: SpellLanded, spell: Spell) -> None:
        _show_jump(animations, (event.from_x, event.from_y), (event.x, event.y), self.colour, WHITE)


def _show_jump(
    animations: Animations, start: tuple[float, float], end: tuple[float, float], colour: Colour, sparks: Colour
) -> None:
    stage = animations.stage
    stage.particles.trail(*start, *end, sparks, per_tile=6, life_s=0.5)
    animations.add(0.3, lambda age: stage.marks.line(*start, *end, 0.6 * (1 - age), faded(colour, 0.6 * (1 - age))))
    for spot in (start, end):
        animations.shockwave(*spot, 1.1, colour)
