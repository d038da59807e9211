"""The control spells."""

import math

from client.match.animations import Animations
from client.match.looks.look import Look, Pen, Sight, Trail
from client.render.colours import INK, WHITE, Colour, faded
from client.render.shapes import Shapes, stamp_of
from client.render.stage import Stage
from shared.sim.effects.bubble import SWELL_S
from shared.sim.effects.gust import DEPTH_TILES
from shared.sim.events import SpellLanded
from shared.sim.spell import Spell

_RIPPLE_STEPS, _STREAK_STEPS = 24, 48


class Gravity(Look):
    colour = (172, 112, 255)
    flying_size = 0.95
    wake = Trail(per_tile=20, speed_tiles_per_s=0.3, life_s=1, size_tiles=0.16, weave_tiles=0.8)

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        for arm in range(3):
            start = pen.angle + arm * math.tau / 3
            shapes.arc(pen.x, pen.y, pen.size, pen.size * 0.14, start, 1.3, self.colour)
            shapes.arc(pen.x, pen.y, pen.size * 0.72, pen.size * 0.14, start + 0.9, 1.4, faded(WHITE, 0.8))
        shapes.circle(pen.x, pen.y, pen.size * 0.42, INK, outline=self.colour, outline_width=pen.size * 0.1)

    def flying_angle(self, stage: Stage, sight: Sight) -> float:
        return stage.time_s * 6

    def draw(self, stage: Stage, sight: Sight) -> None:
        step = int(stage.time_s * 2.7 % 1 * _RIPPLE_STEPS)
        stage.marks.stamp(stamp_of(self._well, sight.radius, sight.owner_colour, step), sight.row.x, sight.row.y)
        super().draw(stage, sight)

    def _well(self, shapes: Shapes, radius: float, owner_colour: Colour, step: int) -> None:
        shapes.circle(0, 0, radius, (24, 4, 56, 90), outline=faded(owner_colour, 0.6), outline_width=0.06)
        for ripple in range(3):
            out = 1 - (step / _RIPPLE_STEPS + ripple) / 3
            shapes.ring(0, 0, radius * out, 0.07, faded(self.colour, 1 - out))


class Tether(Look):
    colour = (244, 220, 120)
    burst_sides = 3

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        for link in (-0.95, -0.55):
            shapes.ring(*pen(link, 0), pen.size * 0.27, pen.size * 0.11, self.colour)
        shapes.line(*pen(-0.3, 0), *pen(0.9, 0), pen.size * 0.2, WHITE)
        for side in (-1, 1):
            shapes.polyline([pen(1, 0), pen(0.62, side * 0.6), pen(0.15, side * 0.62)], pen.size * 0.2, self.colour)

    def draw(self, stage: Stage, sight: Sight) -> None:
        row, owner = sight.row, sight.owner
        if owner:
            stage.shapes.line(owner.x, owner.y, row.x, row.y, 0.07, sight.owner_colour)
            length = math.hypot(row.x - owner.x, row.y - owner.y)
            stage.shapes.stamp(
                stamp_of(self._chain, int(length * 2)), owner.x, owner.y, self.flying_angle(stage, sight)
            )
        super().draw(stage, sight)

    def _chain(self, shapes: Shapes, links: int) -> None:
        for link in range(2, links):
            shapes.ring(link / 2, 0, 0.14, 0.06, self.colour)

    def flying_angle(self, stage: Stage, sight: Sight) -> float:
        owner = sight.owner
        return math.atan2(sight.row.y - owner.y, sight.row.x - owner.x) if owner else sight.angle

    def trail(self, stage: Stage, sight: Sight, elapsed_s: float) -> None:
        """The chain is its trail."""


class Frost(Look):
    colour = (160, 224, 255)
    flying_size = 0.65
    wake = Trail(per_tile=14, speed_tiles_per_s=2.5, life_s=0.7, size_tiles=0.15)

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        for arm in range(6):
            shapes.line(pen.x, pen.y, *pen.polar(0.95, arm / 6), pen.size * 0.15, self.colour)
            shapes.ngon(*pen.polar(0.66, arm / 6), pen.size * 0.24, 4, WHITE, angle=pen.angle + arm * math.tau / 6)

    def flying_angle(self, stage: Stage, sight: Sight) -> float:
        return stage.time_s * 7

    def land(self, animations: Animations, event: SpellLanded, spell: Spell) -> None:
        animations.stage.particles.burst(event.x, event.y, WHITE, 30, speed_tiles_per_s=5, life_s=0.9)
        animations.shockwave(event.x, event.y, getattr(spell, "ice_radius_tiles", 1), self.colour, 0.5)


class Bubble(Look):
    colour = (120, 236, 216)

    def draw(self, stage: Stage, sight: Sight) -> None:
        x, y, age = sight.row.x, sight.row.y, sight.row.age
        swollen = min(1, age * getattr(sight.spell, "lasts_s", 1) / SWELL_S)
        radius = sight.radius * (1 - (1 - swollen) ** 2) + 0.05
        stage.marks.ring(x, y, sight.radius, 0.06, faded(sight.owner_colour, 0.8))
        stage.marks.stamp(stamp_of(self._hours, sight.radius), x, y, scale=radius / sight.radius)
        stage.marks.line(x, y, *Pen(x, y, radius).polar(0.75, age - 0.25), 0.1, faded(sight.owner_colour, 0.7))
        stage.shapes.circle(x, y, radius, faded(self.colour, 0.16), outline=faded(self.colour, 0.8), outline_width=0.07)
        stage.shapes.arc(x, y, radius * 0.76, 0.16, 3.6, 0.8, faded(WHITE, 0.4))
        stage.lights.add(x, y, radius + 2, self.colour, 0.35)

    def _hours(self, shapes: Shapes, radius: float) -> None:
        dial = Pen(0, 0, radius)
        for hour in range(12):
            shapes.line(*dial.polar(0.82, hour / 12), *dial.polar(0.93, hour / 12), 0.08, faded(self.colour, 0.8))


class Gust(Look):
    colour = (212, 244, 232)

    def draw(self, stage: Stage, sight: Sight) -> None:
        row, half = sight.row, getattr(sight.spell, "width_tiles", 4) / 2
        strength = round(min(1, 5 * (1 - row.age)), 1)
        run = int(stage.time_s * 3 % 1 * _STREAK_STEPS) / _STREAK_STEPS
        stage.shapes.stamp(stamp_of(self._fronts, half, strength, sight.owner_colour), row.x, row.y, sight.angle)
        stage.shapes.stamp(stamp_of(self._streaks, half, strength, run), row.x, row.y, sight.angle)

    def _fronts(self, shapes: Shapes, half: float, strength: float, owner_colour: Colour) -> None:
        for back, colour in ((0.0, WHITE), (0.35, owner_colour)):
            front = [(DEPTH_TILES - back - 0.5 * (step / 4) ** 2, half * step / 4) for step in range(-4, 5)]
            shapes.polyline(front, 0.13, faded(colour, 0.7 * strength))

    def _streaks(self, shapes: Shapes, half: float, strength: float, first_run: float) -> None:
        for streak in range(9):
            run, aside = (first_run + streak * 0.37) % 1, half * (streak - 4) / 4.3
            start = DEPTH_TILES * run * 0.7 - 0.6
            ink = faded(self.colour, 0.75 * strength * math.sin(run * math.pi))
            shapes.line(start, aside, start + 1, aside, 0.09, ink)

    def trail(self, stage: Stage, sight: Sight, elapsed_s: float) -> None:
        """The streaks are its trail."""
