"""The strikes."""

import math

from client.match.animations import Animations
from client.match.looks.look import Look, Pen, Sight, Trail
from client.render.colours import INK, WHITE, faded
from client.render.shapes import Shapes
from client.render.stage import Stage
from shared.sim.entity import Form
from shared.sim.events import SpellLanded
from shared.sim.spell import Spell
from shared.wire.snapshot import WizardRow


class Lightning(Look):
    colour = (150, 184, 255)
    burst_sides = 3

    def draw_worn(self, stage: Stage, sight: Sight, owner: WizardRow) -> None:
        super().draw_worn(stage, sight, owner)
        pen = Pen(owner.x, owner.y, getattr(sight.spell, "range_tiles", 8), owner.facing)
        end_x, end_y = pen(1, 0)
        wall = sight.terrain.first_wall(owner.x, owner.y, end_x - owner.x, end_y - owner.y)
        end, age = pen(wall.share if wall else 1, 0), sight.row.age
        stage.marks.line(owner.x, owner.y, *end, 0.7 - 0.4 * age, faded(sight.owner_colour, 0.15 + 0.2 * age))
        stage.marks.line(owner.x, owner.y, *end, 0.05, faded(WHITE, 0.4 + 0.6 * age))

    def land(self, animations: Animations, event: SpellLanded, spell: Spell) -> None:
        super().land(animations, event, spell)
        animations.zigzag((event.from_x, event.from_y), (event.x, event.y), self.colour)
        animations.stage.scorch(event.x, event.y, 0.9)


class Seeker(Look):
    colour = (255, 112, 196)
    flying_size = 0.62
    wake = Trail(per_tile=16, speed_tiles_per_s=0.1, life_s=0.9, size_tiles=0.2)
    burst_sides = 5

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        for side in (-1, 1):
            shapes.triangle(pen(0.2, 0), pen(-1, side * 0.9), pen(-0.5, 0), self.colour)
        shapes.triangle(pen(1.2, 0), pen(0.3, -0.5), pen(0.3, 0.5), self.colour)
        shapes.circle(*pen(0.05, 0), pen.size * 0.58, WHITE, outline=self.colour, outline_width=pen.size * 0.14)
        shapes.circle(*pen(0.18, 0), pen.size * 0.22, INK)


class Boomerang(Look):
    colour = (196, 240, 92)
    flying_size = 0.75
    wake = Trail(per_tile=8, speed_tiles_per_s=0.2, life_s=0.3, size_tiles=0.5)
    burst_sides = 2

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        blade = [pen(-0.4, -0.85), pen(0.5, 0), pen(-0.4, 0.85)]
        shapes.polyline(blade, pen.size * 0.44, self.colour)
        shapes.polyline(blade, pen.size * 0.12, WHITE)

    def flying_angle(self, stage: Stage, sight: Sight) -> float:
        return stage.time_s * 22


class Ricochet(Look):
    colour = (96, 244, 228)
    wake = Trail(per_tile=24, speed_tiles_per_s=0, life_s=0.5, size_tiles=0.14)

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        shapes.ngon(
            pen.x, pen.y, pen.size * 0.9, 4, WHITE, angle=pen.angle, outline=self.colour, outline_width=pen.size * 0.3
        )


class Drain(Look):
    colour = (255, 72, 112)
    flying_size = 0.6
    wake = Trail(per_tile=9, speed_tiles_per_s=0.4, life_s=0.6, size_tiles=0.22)
    burst_sides = 3

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        """A drop with fangs."""
        shapes.triangle(pen(0, -1.1), pen(-0.6, -0.05), pen(0.6, -0.05), self.colour)
        shapes.circle(*pen(0, 0.28), pen.size * 0.68, self.colour)
        for side in (-1, 1):
            shapes.triangle(pen(side * 0.08, 0.05), pen(side * 0.48, 0.05), pen(side * 0.28, 0.72), WHITE)

    def flying_angle(self, stage: Stage, sight: Sight) -> float:
        return sight.angle - math.pi / 2

    def draw(self, stage: Stage, sight: Sight) -> None:
        row, owner = sight.row, sight.owner
        if row.form is not Form.LINE:
            super().draw(stage, sight)
            return
        stage.shapes.ring(row.x, row.y, 0.75 + 0.1 * math.sin(stage.time_s * 12), 0.1, self.colour)
        stage.lights.add(row.x, row.y, 3, self.colour, 0.7)
        if owner is None:
            return
        dx, dy = owner.x - row.x, owner.y - row.y
        pen, length = Pen(row.x, row.y, 1, math.atan2(dy, dx)), math.hypot(dx, dy)

        def along(share: float) -> tuple[float, float]:
            return pen(share * length, 0.3 * math.sin(share * math.pi) * math.sin(share * 9 - stage.time_s * 10))

        stage.shapes.polyline([along(step / 14) for step in range(15)], 0.09, faded(self.colour, 0.8))
        for drop in range(4):
            spot = along((stage.time_s * 1.5 + drop / 4) % 1)
            stage.shapes.circle(*spot, 0.19, self.colour, outline=sight.owner_colour, outline_width=0.05)
