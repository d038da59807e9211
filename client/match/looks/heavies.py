"""The heavy spells. Each marks the ground that it threatens."""

import math

from client.match.animations import Animations
from client.match.looks.look import Look, Pen, Sight, Trail
from client.render.colours import INK, WHITE, Colour, faded, mix
from client.render.shapes import Shapes, stamp_of
from client.render.stage import Stage
from shared.sim.entity import Form
from shared.sim.events import SpellLanded
from shared.sim.spell import Spell
from shared.wire.snapshot import WizardRow

_ROCK: Colour = (112, 96, 96)


def _crosshair(shapes: Shapes, radius: float, colour: Colour) -> None:
    for tick in range(4):
        pen = Pen(0, 0, radius, tick * math.tau / 4)
        shapes.line(*pen(0.7, 0), *pen(1.12, 0), 0.1, colour)


def _dashed_ring(shapes: Shapes, radius: float, colour: Colour) -> None:
    for dash in range(8):
        shapes.arc(0, 0, radius, 0.07, dash * math.tau / 8, 0.45, faded(colour, 0.7))


class _Explosion(Look):
    def land(self, animations: Animations, event: SpellLanded, spell: Spell) -> None:
        radius, stage = getattr(spell, "radius_tiles", 2), animations.stage
        stage.particles.burst(event.x, event.y, self.colour, 60, speed_tiles_per_s=radius * 4, size_tiles=0.2)
        animations.add(
            0.25,
            lambda age: stage.marks.circle(
                event.x, event.y, radius, faded(self.colour, 0.6 * (1 - age) * animations.brightness)
            ),
        )
        animations.shockwave(event.x, event.y, radius, self.colour, 0.45)
        stage.scorch(event.x, event.y, radius * 0.7)
        animations.shake(0.12)

    def mark_area(self, stage: Stage, x: float, y: float, sight: Sight) -> None:
        """It fills from the middle, and is full when the spell goes off."""
        stage.marks.circle(x, y, sight.radius, faded(self.colour, 0.14), outline=sight.owner_colour, outline_width=0.09)
        stage.marks.circle(x, y, sight.radius * sight.row.age, faded(self.colour, 0.3))


class Nova(_Explosion):
    colour = (255, 112, 236)

    def draw_worn(self, stage: Stage, sight: Sight, owner: WizardRow) -> None:
        super().draw_worn(stage, sight, owner)
        self.mark_area(stage, owner.x, owner.y, sight)


class Meteor(_Explosion):
    colour = (255, 104, 64)
    _FALL_ANGLE = 2.2

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        for aside, length in ((-0.42, 0.85), (0, 1.25), (0.42, 0.85)):
            shapes.triangle(pen(0.3, aside - 0.24), pen(0.3, aside + 0.24), pen(-length, aside), self.colour)
        shapes.ngon(*pen(0.38, 0), pen.size * 0.68, 7, _ROCK, outline=(255, 214, 120), outline_width=pen.size * 0.13)

    def draw(self, stage: Stage, sight: Sight) -> None:
        row = sight.row
        self.mark_area(stage, row.x, row.y, sight)
        stage.marks.stamp(stamp_of(_crosshair, sight.radius, sight.owner_colour), row.x, row.y)
        stage.lights.add(row.x, row.y, 6, self.colour, row.age)
        if row.age > 0.5:
            path = Pen(row.x, row.y, 1, self._FALL_ANGLE)
            self.stamp_glyph(stage.overlay, *path(-(1 - row.age) * 22, 0), 1.5, self._FALL_ANGLE)


class Boulder(Look):
    colour = (196, 180, 164)
    burst_sides = 9

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        shapes.ngon(
            pen.x, pen.y, pen.size * 1.05, 9, _ROCK, angle=pen.angle, outline=self.colour, outline_width=pen.size * 0.1
        )
        shapes.ngon(*pen(-0.25, -0.25), pen.size * 0.48, 5, mix(_ROCK, WHITE, 0.3), angle=pen.angle)
        shapes.polyline([pen(0.75, -0.2), pen(0.35, 0.15), pen(0.3, 0.5), pen(-0.1, 0.7)], pen.size * 0.08, INK)

    def draw(self, stage: Stage, sight: Sight) -> None:
        x, y = sight.row.x, sight.row.y
        stage.marks.circle(x + 0.1, y + 0.2, sight.radius + 0.05, (6, 4, 20, 120))
        stage.marks.ring(x, y, sight.radius + 0.2, 0.09, sight.owner_colour)
        self.stamp_glyph(stage.shapes, x, y, sight.radius, (x + y) / sight.radius)

    def trail(self, stage: Stage, sight: Sight, elapsed_s: float) -> None:
        row = sight.row
        stage.particles.trail(
            row.x - row.vx * elapsed_s, row.y - row.vy * elapsed_s, row.x, row.y, self.colour, per_tile=6
        )


class Mine(_Explosion):
    colour = (255, 92, 108)

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        for spike in range(3):
            shapes.line(*pen.polar(0.95, spike / 6), *pen.polar(0.95, spike / 6 + 0.5), pen.size * 0.2, self.colour)
        shapes.circle(pen.x, pen.y, pen.size * 0.68, INK, outline=self.colour, outline_width=pen.size * 0.16)
        shapes.circle(pen.x, pen.y, pen.size * 0.22, WHITE)

    def draw(self, stage: Stage, sight: Sight) -> None:
        x, y, pulse = sight.row.x, sight.row.y, 0.5 + 0.5 * math.sin(stage.time_s * 5)
        reach = getattr(sight.spell, "trigger_tiles", 1)
        stage.marks.stamp(stamp_of(_dashed_ring, reach, sight.owner_colour), x, y, stage.time_s / 2)
        stage.lights.add(x, y, 2.5, self.colour, 0.3 + 0.4 * pulse)
        self.stamp_glyph(stage.marks, x, y, 0.45)


class Fissure(Look):
    colour = (255, 140, 48)
    wake = Trail(per_tile=10, speed_tiles_per_s=3, life_s=0.4, size_tiles=0.2)

    def draw(self, stage: Stage, sight: Sight) -> None:
        """Each piece of the crack glows brighter until it bursts. The running tip is only its trail."""
        x, y, age = sight.row.x, sight.row.y, sight.row.age
        if sight.row.form is Form.FLYING:
            return
        stage.marks.circle(x, y, sight.radius, faded(sight.owner_colour, 0.22))
        pen, glow = Pen(x, y, sight.radius, (int(x) * 7 + int(y) * 3) % 6), mix(self.colour, WHITE, age * 0.6)
        for arm in range(3):
            crack = [(x, y), pen.polar(0.5, arm / 3 + 0.07), pen.polar(1, arm / 3 - 0.03)]
            stage.marks.polyline(crack, 0.16 + 0.12 * age, INK)
            stage.marks.polyline(crack, 0.05 + 0.12 * age, glow)
        stage.lights.add(x, y, 2.5, self.colour, 0.5 * age)

    def land(self, animations: Animations, event: SpellLanded, spell: Spell) -> None:
        particles = animations.stage.particles
        particles.burst(event.x, event.y, self.colour, 16, speed_tiles_per_s=7, direction=-math.pi / 2, spread=1.2)
        particles.burst(event.x, event.y, _ROCK, 5, speed_tiles_per_s=4, size_tiles=0.3)
        animations.shockwave(event.x, event.y, 1.1, self.colour, 0.25)
        animations.shake(0.04)
