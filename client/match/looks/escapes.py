"""The escapes."""

import math

from client.match.animations import Animations
from client.match.looks.look import Look, Pen, Sight, Trail
from client.render.colours import WHITE, Colour, faded
from client.render.shapes import Shapes
from client.render.stage import Stage
from shared.sim.effects import escapes
from shared.sim.effects.portal import GATE_RADIUS_TILES
from shared.sim.events import SpellCast, SpellLanded
from shared.sim.spell import Spell
from shared.sim.wizard import Wizard
from shared.sim.world import World
from shared.wire.snapshot import WizardRow


class Blink(Look):
    colour = (104, 240, 176)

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


class Rewind(Look):
    colour = (255, 214, 150)

    def draw_ready(self, stage: Stage, world: World, wizard: Wizard, spell: Spell) -> None:
        """Where it would take you."""
        if isinstance(spell, escapes.Rewind):
            x, y = spell.destination(world, wizard)
            ink = faded(self.colour, min(0.7, math.hypot(x - wizard.x, y - wizard.y) / 2))
            stage.marks.circle(x, y, wizard.radius, None, outline=ink, outline_width=0.07)
            stage.marks.polyline([(x, y - 0.28), (x, y), (x + 0.2, y + 0.12)], 0.07, ink)

    def cast(self, animations: Animations, event: SpellCast, spell: Spell, owner_colour: Colour) -> None:
        shapes, x, y = animations.stage.shapes, event.to_x, event.to_y

        def draw(age: float) -> None:
            for echo in range(5):
                share = min(1, echo / 5 + age)
                spot = event.x + (x - event.x) * share, event.y + (y - event.y) * share
                shapes.circle(*spot, 0.45, faded(owner_colour, 0.5 * (1 - age)))
            shapes.arc(x, y, 1.1, 0.14, -math.pi / 2, -math.tau * age, faded(self.colour, 2 * (1 - age)))

        animations.add(0.45, draw)
        animations.shockwave(event.x, event.y, 1, self.colour)


class Portal(Look):
    colour = (88, 168, 255)

    def draw(self, stage: Stage, sight: Sight) -> None:
        """Both gates of a pair have their owner's rim, which counts their time down."""
        x, y, age = sight.row.x, sight.row.y, sight.row.age
        radius = GATE_RADIUS_TILES * min(1, 0.3 + age * 30, 0.3 + (1 - age) * 30)
        stage.marks.circle(x, y, radius, (8, 12, 56, 235), outline=self.colour, outline_width=0.1)
        for arm in range(3):
            start = stage.time_s * 5 + arm * math.tau / 3
            stage.marks.arc(x, y, radius * 0.72, 0.08, start, 1.3, self.colour)
            stage.marks.arc(x, y, radius * 0.4, 0.07, 1 + start * 1.5, 1.1, faded(WHITE, 0.8))
        stage.marks.arc(x, y, radius + 0.2, 0.11, -math.pi / 2, math.tau * (1 - age), sight.owner_colour)
        stage.lights.add(x, y, 3.5, self.colour, 0.7)

    def cast(self, animations: Animations, event: SpellCast, spell: Spell, owner_colour: Colour) -> None:
        _show_jump(animations, (event.x, event.y), (event.to_x, event.to_y), self.colour, owner_colour)

    def land(self, animations: Animations, event: SpellLanded, spell: Spell) -> None:
        animations.shockwave(event.x, event.y, 1.3, self.colour)


def _show_jump(
    animations: Animations, start: tuple[float, float], end: tuple[float, float], colour: Colour, sparks: Colour
) -> None:
    stage = animations.stage
    stage.particles.trail(*start, *end, sparks, per_tile=6, life_s=0.5)
    animations.add(0.3, lambda age: stage.marks.line(*start, *end, 0.6 * (1 - age), faded(colour, 0.6 * (1 - age))))
    for spot in (start, end):
        animations.shockwave(*spot, 1.1, colour)
