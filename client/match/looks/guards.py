"""The guards. While one lasts, `statuses` draws it on its wizard."""

import math

from client.match.animations import Animations
from client.match.looks.look import Look, Sight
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


class Anchor(Look):
    colour = (132, 184, 232)

    def cast(self, animations: Animations, event: SpellCast, spell: Spell, owner_colour: Colour) -> None:
        animations.shockwave(event.x, event.y, 1.5, self.colour)


class Bulwark(Look):
    colour = (216, 164, 116)


class Phase(Look):
    colour = (208, 196, 255)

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
