"""Each kind of thing's look, by its key. The editor draws them with these too."""

import cmath
import math
from typing import ClassVar, NamedTuple

from client.characters import arena, poses
from client.characters.figure import Finish, draw_figure
from client.characters.outfit import Outfit
from client.match.animations import Animations
from client.match.looks.look import UNIT_PEN, Pen
from client.render.colours import INK, WHITE, Colour, faded, mix
from client.render.shapes import Shapes, stamp_of
from client.render.stage import Stage
from maps import picture

_SHADOW: Colour = (6, 4, 20, 120)


class Pose(NamedTuple):
    x: float
    y: float
    radius: float = 0.55
    velocity: complex = 0j
    carried: bool = False
    outfit: Outfit = Outfit(WHITE)
    """Its carrier's."""
    side_colour: Colour = WHITE
    """If the rules have marked it as a side's."""
    name: str = ""
    carrier_size: float = 1
    due: float = 1
    """From 0 to 1: how near a puff is to blowing, or your ghost to its next puff."""

    @property
    def speed(self) -> float:
        return abs(self.velocity)


class ThingLook:
    """As it stands, the look of a kind that this game has never heard of."""

    colour: ClassVar[Colour] = (220, 220, 255)
    is_in_front: ClassVar[bool] = False
    """Whether it is drawn over the wizards, because a hat must never hide it."""

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        """Its emblem, within a radius of 1. The arrow that points to it off screen carries this."""
        shapes.ngon(pen.x, pen.y, pen.size, 6, self.colour, outline=INK, outline_width=pen.size / 8)

    def draw(self, stage: Stage, pose: Pose) -> None:
        stage.shapes.stamp(stamp_of(self.glyph, UNIT_PEN), pose.x, pose.y, scale=pose.radius)

    def hit(self, animations: Animations, x: float, y: float) -> None:
        animations.stage.particles.burst(x, y, self.colour, 16, speed_tiles_per_s=5)
        animations.shatter(x, y, 4, self.colour)


class Crate(ThingLook):
    colour = picture.CRATE_COLOUR

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        size, plank = pen.size, mix(self.colour, INK, 0.35)
        shapes.rect(
            *pen(-0.9, -0.9), 1.8 * size, 1.8 * size, plank, radius=size / 5, outline=INK, outline_width=size / 10
        )
        shapes.rect(*pen(-0.8, -0.8), 1.6 * size, 1.6 * size, None, outline=self.colour, outline_width=size / 4)
        for side in (-1, 1):
            shapes.line(*pen(-0.6, 0.6 * side), *pen(0.6, -0.6 * side), size / 4, self.colour)

    def draw(self, stage: Stage, pose: Pose) -> None:
        x, y, size = pose.x, pose.y, pose.radius
        stage.marks.rect(x - size + 0.12, y - size + 0.25, 1.9 * size, 1.9 * size, _SHADOW, radius=0.15)
        super().draw(stage, pose)


class Pickup(ThingLook):
    colour = picture.PICKUP_COLOUR

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        shapes.circle(
            pen.x, pen.y, pen.size, mix(self.colour, INK, 0.6), outline=self.colour, outline_width=pen.size / 6
        )
        shapes.line(*pen(-0.45, 0), *pen(0.45, 0), pen.size / 3, WHITE)
        shapes.line(*pen(0, -0.45), *pen(0, 0.45), pen.size / 3, WHITE)

    def draw(self, stage: Stage, pose: Pose) -> None:
        x, y = pose.x, pose.y
        stage.marks.circle(x, y + 0.25, 0.3, _SHADOW)
        stage.lights.add(x, y, 3, self.colour, 0.6)
        stage.shapes.stamp(stamp_of(self.glyph, UNIT_PEN), x, y - 0.12 + 0.08 * math.sin(stage.time_s * 3), scale=0.42)

    def hit(self, animations: Animations, x: float, y: float) -> None:
        super().hit(animations, x, y)
        animations.number(x, y, "+", self.colour)


class Ball(ThingLook):
    colour = (250, 246, 232)
    is_in_front = True
    _PATCH: Colour = (112, 72, 200)
    _PATCH_SPACING = 0.95

    def glyph(self, shapes: Shapes, pen: Pen, rolled: tuple[float, float] = (0, 0)) -> None:
        """Its patches are a lattice seen through a lens. Sliding the lattice as it moves makes it seem to roll."""
        size, spacing = pen.size, self._PATCH_SPACING
        shapes.circle(pen.x, pen.y, size, mix(self.colour, self._PATCH, 0.3), outline=INK, outline_width=size * 0.09)
        shapes.circle(*pen(-0.07, -0.09), size * 0.8, self.colour)
        for column in range(-2, 2):
            for row in range(-2, 2):
                offset = complex(column + rolled[0] / spacing % 1, row + rolled[1] / spacing % 1) * spacing
                if (turned := abs(offset)) < 1.35:
                    spot = offset * (math.sin(turned) / turned if turned else 1) * 0.84
                    shapes.ngon(*pen(spot.real, spot.imag), size * 0.3 * math.cos(turned) ** 0.8, 5, self._PATCH)
        shapes.circle(*pen(-0.36, -0.42), size * 0.16, faded(WHITE, 0.75))

    def draw(self, stage: Stage, pose: Pose) -> None:
        x, y, radius = pose.x, pose.y, pose.radius
        stage.marks.circle(x + 0.1, y + 0.25, radius, _SHADOW)
        stage.lights.add(x, y, 4.5, self.colour, 0.45 + pose.speed / 40)
        self.glyph(stage.shapes, Pen(x, y, radius), (x / radius, y / radius))

    def hit(self, animations: Animations, x: float, y: float) -> None:
        animations.shockwave(x, y, 1.3, self.colour, 0.22)


class Crown(ThingLook):
    colour = (255, 208, 64)
    is_in_front = True

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        points = ((-1, -0.55, -0.8, -0.1), (0, -0.9, -0.45, 0.45), (1, -0.55, 0.1, 0.8))
        for tip_x, tip_y, left, right in points:
            corners = pen(tip_x, tip_y), pen(left, 0.35), pen(right, 0.35)
            shapes.polyline([*corners, corners[0]], pen.size * 0.22, INK)
        shapes.line(*pen(-0.66, 0.42), *pen(0.66, 0.42), pen.size * 0.62, INK)
        for tip_x, tip_y, left, right in points:
            shapes.triangle(pen(tip_x, tip_y), pen(left, 0.35), pen(right, 0.35), self.colour)
            shapes.circle(*pen(tip_x, tip_y), pen.size * 0.16, WHITE)
        shapes.line(*pen(-0.66, 0.42), *pen(0.66, 0.42), pen.size * 0.4, mix(self.colour, (200, 110, 0), 0.45))
        shapes.ngon(*pen(0, 0.38), pen.size * 0.24, 4, (255, 72, 110))

    def draw(self, stage: Stage, pose: Pose) -> None:
        x, y, sway = pose.x, pose.y, math.sin(stage.time_s * 3)
        stage.lights.add(x, y, 6, self.colour, 0.9)
        for ray in range(8):
            stage.marks.arc(x, y, 1.25, 0.1, ray * math.tau / 8 + stage.time_s, 0.42, faded(self.colour, 0.85))
        if pose.carried:
            self.glyph(stage.overlay, Pen(x, arena.over_the_name(y, pose.carrier_size) - 0.45, 0.55, sway * 0.12))
        else:
            stage.marks.circle(x, y + 0.3, 0.45, _SHADOW)
            tumble = pose.speed * 0.08 * math.sin(stage.time_s * 16)
            self.glyph(stage.shapes, Pen(x, y - 0.2 + 0.08 * sway - pose.speed * 0.06, 0.68, tumble))

    def hit(self, animations: Animations, x: float, y: float) -> None:
        animations.stage.particles.burst(x, y, self.colour, 20, speed_tiles_per_s=6)


class Flag(ThingLook):
    colour = (244, 240, 255)
    _POLE: Colour = (226, 196, 140)
    _FOLDS = 6

    def glyph(self, shapes: Shapes, pen: Pen, tint: Colour | None = None, ripple: float = 0) -> None:
        """A banner, in strips that ripple more the further they are from the pole."""
        tint, size = tint or self.colour, pen.size
        along = [fold / self._FOLDS for fold in range(self._FOLDS + 1)]
        middles = [(-0.6 + 1.45 * at, -0.42 + 0.14 * at * math.sin(ripple - 5 * at)) for at in along]
        tops = [pen(x, y - 0.46 + 0.2 * at) for (x, y), at in zip(middles, along, strict=True)]
        hems = [pen(x, y + 0.46 - 0.2 * at) for (x, y), at in zip(middles, along, strict=True)]
        shapes.polyline([*tops, *reversed(hems)], size * 0.17, INK)
        shapes.line(*pen(-0.62, -0.95), *pen(-0.62, 1), size * 0.27, INK)
        for fold in range(self._FOLDS):
            cloth = mix(tint, INK, 0.11 + 0.11 * math.cos(ripple - 5 * along[fold]))
            shapes.line(*tops[fold], *hems[fold + 1], size * 0.04, cloth)
            shapes.line(*tops[fold], *hems[fold], size * 0.04, cloth)
            shapes.triangle(tops[fold], tops[fold + 1], hems[fold + 1], cloth)
            shapes.triangle(tops[fold], hems[fold], hems[fold + 1], cloth)
        shapes.ngon(*pen(*middles[2]), size * 0.22, 4, mix(tint, WHITE, 0.75))
        shapes.line(*pen(-0.62, -0.95), *pen(-0.62, 1), size * 0.13, self._POLE)
        shapes.circle(*pen(-0.62, -1), size * 0.17, WHITE, outline=INK, outline_width=size * 0.06)

    def draw(self, stage: Stage, pose: Pose) -> None:
        x, y, ripple = pose.x, pose.y, 0 if stage.calm else stage.time_s * 6
        stage.lights.add(x, y, 5, pose.side_colour, 0.7)
        stage.marks.ring(x, y, 1.0, 0.1, faded(pose.side_colour, 0.85))
        if pose.carried:
            self.glyph(stage.overlay, Pen(x + 1.35, y - 1.3, 0.85, 0.25), pose.side_colour, ripple * 1.6)
        else:
            stage.marks.circle(x, y + 0.05, 0.3, _SHADOW)
            self.glyph(stage.shapes, Pen(x + 0.62, y - 1, 1), pose.side_colour, ripple)


class Ghost(ThingLook):
    colour = (214, 226, 255)
    is_in_front = True
    _SIZE = 0.9

    def glyph(self, shapes: Shapes, pen: Pen) -> None:
        outfit = Outfit(self.colour)
        draw_figure(shapes, pen.x, pen.y + 1.1 * pen.size, 1.8 * pen.size, outfit, poses.stance("ghost"))

    def draw(self, stage: Stage, pose: Pose) -> None:
        x, y, heading = pose.x, pose.y, pose.velocity / max(pose.speed, 2)
        stance = poses.stance("ghost", stage.scenery_s + x, (heading.real, heading.imag))
        stage.shapes.glow(x, y - 0.5, 1.7, pose.outfit.colour, 0.6)
        arena.draw_body(stage.shapes, x, y + 0.3, self._SIZE, pose.outfit, stance, Finish(opacity=0.9))
        stage.overlay.text(pose.name, x, y - 2.15, 0.43, faded(WHITE, 0.7), bold=True, outline=faded(INK, 0.7))
        if pose.due < 1:
            stage.overlay.arc(pose.x, pose.y, 0.85, 0.07, -math.pi / 2, math.tau * pose.due, faded(WHITE, 0.7))


class Puff(ThingLook):
    colour = (214, 236, 255)

    def draw(self, stage: Stage, pose: Pose) -> None:
        """It fills as the warning runs out, and its arrows show which way it will blow."""
        x, y, radius, due = pose.x, pose.y, pose.radius, pose.due
        stage.marks.circle(x, y, radius, faded(self.colour, 0.14), outline=pose.outfit.colour, outline_width=0.08)
        stage.marks.circle(x, y, radius * due, faded(self.colour, 0.3))
        pen = Pen(x, y, radius, cmath.phase(pose.velocity))
        for ahead in (-0.55, -0.15, 0.25):
            arrow = [pen(ahead, -0.35), pen(ahead + 0.3, 0), pen(ahead, 0.35)]
            stage.shapes.polyline(arrow, 0.12, faded(WHITE, 0.45 + 0.5 * due))

    def hit(self, animations: Animations, x: float, y: float) -> None:
        animations.stage.particles.burst(x, y, self.colour, 26, speed_tiles_per_s=7)
        animations.shockwave(x, y, 1.6, self.colour, 0.3)


_LOOKS = {
    "ghost": Ghost(),
    "puff": Puff(),
    "crate": Crate(),
    "pickup": Pickup(),
    "ball": Ball(),
    "crown": Crown(),
    "flag": Flag(),
}
_PLAIN = ThingLook()


def look_of_thing(key: str) -> ThingLook:
    return _LOOKS.get(key, _PLAIN)
