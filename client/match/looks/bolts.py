"""The bolts."""

from client.match.animations import Animations
from client.match.looks.look import Look, Pen, Trail
from client.render.colours import INK, WHITE, Colour, faded, mix
from client.render.shapes import Shapes
from shared.sim.events import SpellCast, SpellLanded
from shared.sim.spell import Spell

_IRON: Colour = (58, 60, 78)
_SMOKE: Colour = (150, 150, 165)


class Firebolt(Look):
    colour = (255, 150, 56)
    flying_size = 0.62
    wake = Trail(per_tile=18, life_s=0.25, size_tiles=0.42)
    burst_sides = 8

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        shapes.triangle(pen(0.3, -0.55), pen(0.3, 0.55), pen(-1.35, 0), self.colour)
        shapes.circle(
            *pen(0.35, 0), pen.size * 0.56, (255, 246, 208), outline=self.colour, outline_width=pen.size * 0.22
        )

    def land(self, animations: Animations, event: SpellLanded, spell: Spell) -> None:
        super().land(animations, event, spell)
        animations.stage.scorch(event.x, event.y, 0.7)


class Scatter(Look):
    colour = (255, 226, 96)
    flying_size = 0.26
    brightness = 0.18
    wake = Trail(per_tile=5, speed_tiles_per_s=0, life_s=0.14, size_tiles=0.16)

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        shapes.line(*pen(-2, 0), pen.x, pen.y, pen.size * 0.7, faded(self.colour, 0.6))
        shapes.circle(pen.x, pen.y, pen.size * 0.8, WHITE, outline=self.colour, outline_width=pen.size * 0.35)

    def cast(self, animations: Animations, event: SpellCast, spell: Spell, owner_colour: Colour) -> None:
        animations.stage.particles.burst(event.x, event.y, self.colour, 14, speed_tiles_per_s=5, life_s=0.25)

    def land(self, animations: Animations, event: SpellLanded, spell: Spell) -> None:
        animations.stage.particles.burst(event.x, event.y, self.colour, 7, speed_tiles_per_s=6, life_s=0.3)


class Repeater(Look):
    colour = (128, 255, 140)
    flying_size = 0.55
    wake = Trail(per_tile=14, speed_tiles_per_s=0, life_s=0.16, size_tiles=0.13)
    burst_sides = 3

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        shapes.line(*pen(-1, 0), *pen(0.3, 0), pen.size * 0.22, self.colour)
        shapes.triangle(pen(1.1, 0), pen(0.2, -0.4), pen(0.2, 0.4), WHITE)


class Cannon(Look):
    colour = (255, 176, 128)
    flying_size = 0.72
    wake = Trail(per_tile=9, speed_tiles_per_s=0.7, life_s=0.6, size_tiles=0.5)
    burst_sides = 10

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        for aside, tail in ((-0.5, -0.95), (0, -1.25), (0.5, -0.95)):
            shapes.line(*pen(tail, aside), *pen(0, aside), pen.size * 0.16, self.colour)
        x, y = pen(0.15, 0)
        shapes.circle(x, y, pen.size * 0.8, _IRON, outline=self.colour, outline_width=pen.size * 0.14)
        shapes.circle(x - pen.size * 0.22, y - pen.size * 0.22, pen.size * 0.18, mix(_IRON, WHITE, 0.8))

    def cast(self, animations: Animations, event: SpellCast, spell: Spell, owner_colour: Colour) -> None:
        animations.stage.particles.burst(event.x, event.y, _SMOKE, 18, speed_tiles_per_s=3, size_tiles=0.4)
        animations.shockwave(event.x, event.y, 1, self.colour, 0.2)

    def land(self, animations: Animations, event: SpellLanded, spell: Spell) -> None:
        super().land(animations, event, spell)
        animations.shockwave(event.x, event.y, 1.4, self.colour)
        animations.stage.scorch(event.x, event.y, 1)
        animations.shake(0.06)


class Twins(Look):
    colour = (120, 208, 255)
    flying_size = 0.42
    brightness = 0.45
    wake = Trail(per_tile=20, speed_tiles_per_s=0, life_s=0.4, size_tiles=0.2)
    burst_sides = 2

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        shapes.circle(pen.x, pen.y, pen.size * 0.8, WHITE, outline=self.colour, outline_width=pen.size * 0.3)
        shapes.circle(*pen(0.15, 0), pen.size * 0.2, INK)
