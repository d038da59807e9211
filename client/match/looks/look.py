"""What a spell looks like. A look has its own shape, and wears its owner's colour in its trail."""

import math
from typing import ClassVar, NamedTuple

from client.match.animations import Animations
from client.render.colours import WHITE, Colour
from client.render.shapes import Point, Shapes, Stamp, stamp_of
from client.render.stage import Stage
from shared.sim.entity import Form
from shared.sim.events import SpellCast, SpellLanded
from shared.sim.spell import Spell
from shared.sim.terrain import Terrain
from shared.sim.wizard import Wizard
from shared.sim.world import World
from shared.wire.snapshot import EntityRow, WizardRow

LIGHT_TILES = 4.5
"""How far a spell in flight lights the ground."""

_FLYING = Form.FLYING  # Looking a member up on its enum is slow for a hundred spells a frame.


class Sight(NamedTuple):
    """One entity, as it is to be drawn."""

    row: EntityRow
    spell: Spell
    owner: WizardRow | None
    owner_colour: Colour
    terrain: Terrain
    owner_size: float = 1

    @property
    def angle(self) -> float:
        return math.atan2(self.row.vy, self.row.vx)

    @property
    def radius(self) -> float:
        radius: float = getattr(self.spell, "radius_tiles", 0.3)
        return radius


class Pen:
    """Places points in a frame of its own: x runs ahead along `angle`, and 1 is `size`."""

    __slots__ = ("_cos", "_sin", "angle", "size", "x", "y")

    def __init__(self, x: float, y: float, size: float, angle: float = 0) -> None:
        self.x, self.y, self.size, self.angle = x, y, size, angle
        self._cos, self._sin = math.cos(angle) * size, math.sin(angle) * size

    def __call__(self, ahead: float, aside: float) -> Point:
        return self.x + ahead * self._cos - aside * self._sin, self.y + ahead * self._sin + aside * self._cos

    def polar(self, radius: float, turns: float) -> Point:
        return self(radius * math.cos(turns * math.tau), radius * math.sin(turns * math.tau))


UNIT_PEN = Pen(0, 0, 1)


class Trail(NamedTuple):
    per_tile: float = 12
    speed_tiles_per_s: float = 0.8
    life_s: float = 0.35
    size_tiles: float = 0.28
    weave_tiles: float = 0
    """With this, it is two strands that wind round each other."""


class Look:
    """As it stands, the look of a spell that a host has made up."""

    colour: ClassVar[Colour] = (220, 220, 255)
    flying_size: ClassVar[float] = 0.55
    brightness: ClassVar[float] = 0.8
    """Of its light. One of many that fly together needs less."""
    wake: ClassVar[Trail] = Trail()
    burst_sides: ClassVar[int] = 4
    """Its impact is an outline with this many corners, which flies apart."""

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        """Its shape in flight, within a radius of 1. A look that draws its entities itself, or has none, needs none."""
        shapes.ngon(pen.x, pen.y, pen.size, 4, self.colour, angle=pen.angle)
        shapes.ngon(pen.x, pen.y, pen.size / 2, 4, WHITE, angle=pen.angle)

    def draw(self, stage: Stage, sight: Sight) -> None:
        """Any entity but a worn one. `SpellLooks.draw` has a quick copy of this, for looks that keep it."""
        x, y = sight.row.x, sight.row.y
        stage.lights.add(x, y, LIGHT_TILES, self.colour, self.brightness)
        stage.shapes.stamp(self.in_flight(sight.owner_colour), x, y, self.flying_angle(stage, sight))

    def in_flight(self, owner_colour: Colour) -> Stamp:
        return stamp_of(self._glowing_glyph, owner_colour)

    def _glowing_glyph(self, shapes: Shapes, owner_colour: Colour) -> None:
        shapes.glow(0, 0, 0.9, owner_colour, self.brightness)
        self.glyph(shapes, Pen(0, 0, self.flying_size))

    def stamp_glyph(self, shapes: Shapes, x: float, y: float, size: float, angle: float = 0) -> None:
        shapes.stamp(stamp_of(self.glyph, UNIT_PEN), x, y, angle, size)

    def flying_angle(self, stage: Stage, sight: Sight) -> float:
        return math.atan2(sight.row.vy, sight.row.vx)

    def draw_worn(self, stage: Stage, sight: Sight, owner: WizardRow) -> None:
        """A wind-up."""
        stage.shapes.arc(owner.x, owner.y, 0.95, 0.12, -math.pi / 2, math.tau * sight.row.age, self.colour)
        stage.lights.add(owner.x, owner.y, 4, self.colour, sight.row.age)

    def draw_ready(self, stage: Stage, world: World, wizard: Wizard, spell: Spell) -> None:
        """A hint for you alone, while you could cast it. The wizard is yours, in the predicting world."""

    def trail(self, stage: Stage, sight: Sight, elapsed_s: float) -> None:
        _, _, _, form, x, y, vx, vy, _ = sight.row
        if form is not _FLYING:
            return
        per_tile, speed, life_s, size, weave = self.wake
        back_s = elapsed_s if elapsed_s < 0.05 else 0.05
        # From frame to frame it lays one strand or the other: its owner's colour, or its own.
        is_owners = int((x + y) * 97) & 1
        if weave:
            aside = (weave if is_owners else -weave) * math.sin((x + y) * 2.2) / (math.hypot(vx, vy) or 1)
            x, y = x - vy * aside, y + vx * aside
        colour = sight.owner_colour if is_owners else self.colour
        stage.particles.trail(
            x - vx * back_s,
            y - vy * back_s,
            x,
            y,
            colour,
            per_tile=per_tile,
            speed_tiles_per_s=speed,
            life_s=life_s,
            size_tiles=size,
        )

    def cast(self, animations: Animations, event: SpellCast, spell: Spell, owner_colour: Colour) -> None:
        animations.stage.particles.burst(event.x, event.y, self.colour, 5)

    def land(self, animations: Animations, event: SpellLanded, spell: Spell) -> None:
        animations.stage.particles.burst(event.x, event.y, self.colour, 16, speed_tiles_per_s=5)
        animations.shatter(event.x, event.y, self.burst_sides, self.colour)
