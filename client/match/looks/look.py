"""What a spell looks like. A look has its own shape and icon, and wears its owner's colour in its trail."""

import math
from typing import ClassVar, NamedTuple

from client.match.flourishes import Flourishes
from client.render.colours import WHITE, Colour
from client.render.shapes import Point, Shapes
from client.render.stage import Stage
from shared.sim.entity import Form
from shared.sim.events import SpellCast, SpellLanded
from shared.sim.spell import Spell
from shared.sim.terrain import Terrain
from shared.wire.snapshot import EntityRow, WizardRow


class Sight(NamedTuple):
    """One entity, as it is to be drawn."""

    row: EntityRow
    spell: Spell
    owner: WizardRow | None
    owner_colour: Colour
    terrain: Terrain

    @property
    def angle(self) -> float:
        return math.atan2(self.row.vy, self.row.vx)

    @property
    def radius(self) -> float:
        radius: float = getattr(self.spell, "radius_tiles", 0.3)
        return radius


class Pen(NamedTuple):
    """Places points in a frame of its own: x runs ahead along `angle`, and 1 is `size`."""

    x: float
    y: float
    size: float
    angle: float = 0

    def __call__(self, ahead: float, aside: float) -> Point:
        cos, sin = math.cos(self.angle) * self.size, math.sin(self.angle) * self.size
        return self.x + ahead * cos - aside * sin, self.y + ahead * sin + aside * cos

    def polar(self, radius: float, turns: float) -> Point:
        return self(radius * math.cos(turns * math.tau), radius * math.sin(turns * math.tau))


class Look:
    """As it stands, the look of a spell that a host has made up."""

    colour: ClassVar[Colour] = (220, 220, 255)
    icon_angle: ClassVar[float] = 0
    flying_size: ClassVar[float] = 0.42

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        """Its emblem, within a radius of 1. That is its icon, and unless `draw` says otherwise, its shape in flight."""
        shapes.ngon(pen.x, pen.y, pen.size, 4, self.colour, angle=pen.angle)
        shapes.ngon(pen.x, pen.y, pen.size / 2, 4, WHITE, angle=pen.angle)

    def draw_icon(self, shapes: Shapes, x: float, y: float, radius: float) -> None:
        self.glyph(shapes, Pen(x, y, radius, self.icon_angle))

    def draw(self, stage: Stage, sight: Sight) -> None:
        row = sight.row
        if row.form == Form.WORN:
            if sight.owner:
                self.draw_worn(stage, sight, sight.owner)
            return
        stage.lights.add(row.x, row.y, 4.5, self.colour, 0.8)
        stage.shapes.glow(row.x, row.y, 0.9, sight.owner_colour, 0.8)
        self.glyph(stage.shapes, Pen(row.x, row.y, self.flying_size, self.flying_angle(stage, sight)))

    def flying_angle(self, stage: Stage, sight: Sight) -> float:
        return sight.angle

    def draw_worn(self, stage: Stage, sight: Sight, owner: WizardRow) -> None:
        """A wind-up."""
        stage.shapes.arc(owner.x, owner.y, 0.95, 0.12, -math.pi / 2, math.tau * sight.row.age, self.colour)
        stage.lights.add(owner.x, owner.y, 4, self.colour, sight.row.age)

    def trail(self, stage: Stage, sight: Sight, elapsed_s: float) -> None:
        row = sight.row
        if row.form == Form.FLYING:
            back_s = min(elapsed_s, 0.05)
            from_x, from_y = row.x - row.vx * back_s, row.y - row.vy * back_s
            stage.particles.trail(from_x, from_y, row.x, row.y, sight.owner_colour, per_tile=12)

    def cast(self, flourishes: Flourishes, event: SpellCast, spell: Spell, owner_colour: Colour) -> None:
        flourishes.stage.particles.burst(event.x, event.y, self.colour, 5)

    def land(self, flourishes: Flourishes, event: SpellLanded, spell: Spell) -> None:
        flourishes.stage.particles.burst(event.x, event.y, self.colour, 16, speed_tiles_per_s=5)
        flourishes.shockwave(event.x, event.y, 0.9, self.colour, 0.25)
