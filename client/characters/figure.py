"""Puts a wizard together from its cutouts. All of it, trimmings too, is one run of them in a `Shapes`."""

from math import cos, sin
from typing import NamedTuple

from client.characters import dyes
from client.characters.outfit import Outfit
from client.characters.stance import WAIST, Feeling, Stance
from client.characters.trimmings import BEHIND, IN_FRONT, Sprinkler
from client.render.cutouts import PLACING, Dye, row_ends
from client.render.shapes import Shapes

HEIGHT_UNITS = 100

_NECK, _HEAD = -22, -39
"""From the feet."""
_BROW = -15.5
"""From the middle of the head."""
_SLANT, _BEND = 0.55, 0.45
"""A hat or a robe that swings is partly slanted, which keeps its brim or its hem level, and partly bent."""
_BLINK_EVERY_S, _BLINK_S = 3.7, 0.11


class _Eyes(NamedTuple):
    whites: str
    pupils: str = ""
    drop: float = 0
    """Where the pupils rest, below the middle."""
    roam: float = 3.3
    """How far up and down they go."""


_EYES: dict[Feeling, _Eyes] = {
    "calm": _Eyes("eyes_calm", "pupils"),
    "scared": _Eyes("eyes_scared", "small_pupils", roam=4.8),
    "fierce": _Eyes("eyes_fierce", "small_pupils", 2.4, 1.8),
    "sad": _Eyes("eyes_sad", "small_pupils", 2.2, 1.8),
    "smug": _Eyes("eyes_smug", "small_pupils", 1.2, 1.2),
    "happy": _Eyes("eyes_happy"),
    "hurt": _Eyes("eyes_hurt"),
    "dizzy": _Eyes("eyes_dizzy"),
    "asleep": _Eyes("eyes_asleep"),
}


class Finish(NamedTuple):
    """What is done to a figure's colours."""

    dye: Dye | None = None
    """In place of the outfit's own."""
    opacity: float = 1
    whiteness: float = 0


PLAIN = Finish()


def draw_figure(
    shapes: Shapes, x: float, y: float, height: float, outfit: Outfit, stance: Stance, finish: Finish = PLAIN
) -> None:
    """With its feet at (x, y). Sixteen are drawn in every frame of a fight, so the sums are written out."""
    pose, _, side, _, lift, lean, stretch, _, hem, _, _, _, _, _, hand_x, hand_y, grip_x, grip_y, angle = stance
    is_ghost, scale, (dye, opacity, white) = pose == "ghost", height / HEIGHT_UNITS, finish
    dye = dye or (dyes.spirit if is_ghost else dyes.cloth)(outfit.colour)
    rows, pack = shapes.cutout_rows(), PLACING.pack
    if pose in BEHIND:
        BEHIND[pose](Sprinkler(rows, x, y, scale, side), stance, outfit)

    # (a, b) and (c, d) are where the body's right and down point on screen. It leans about its waist.
    wide, tall = scale / stretch**0.7, scale * stretch
    a, b, c, d = side * wide * cos(lean), wide * sin(lean), -side * tall * sin(lean), tall * cos(lean)
    feet_x, feet_y = x - c * WAIST, y + (tall - d) * WAIST - lift * scale
    slant = _SLANT * hem
    robe = pack(feet_x + c * _NECK, feet_y + d * _NECK, a, b, c - a * slant, d - b * slant, _BEND * hem, opacity, white)
    rows += robe.join(row_ends("tail" if is_ghost else "robe", dye))
    _add_head(rows, feet_x + c * _HEAD, feet_y + d * _HEAD, (a, b, c, d), outfit, stance, dye, finish)
    hand = pack(feet_x + a * hand_x + c * hand_y, feet_y + b * hand_x + d * hand_y, a, b, c, d, 0, opacity, white)
    rows += hand.join(row_ends("hand", dye))
    along, across = scale * cos(angle + lean), scale * sin(angle + lean)
    grip = feet_x + a * grip_x + c * grip_y, feet_y + b * grip_x + d * grip_y
    staff = pack(*grip, side * along, across, -side * across, along, 0, opacity, white)
    rows += staff.join(row_ends("hand" if is_ghost else "staff", dye))

    if pose in IN_FRONT:
        IN_FRONT[pose](Sprinkler(rows, x, y, scale, side), stance, outfit)


def draw_bust(
    shapes: Shapes, x: float, y: float, scale: float, outfit: Outfit, stance: Stance, finish: Finish = PLAIN
) -> None:
    """The head and the hat alone, with the middle of the head at (x, y)."""
    axes = stance.side * scale, 0, 0, scale
    _add_head(shapes.cutout_rows(), x, y, axes, outfit, stance, finish.dye or dyes.cloth(outfit.colour), finish)


def _add_head(
    rows: bytearray,
    x: float,
    y: float,
    axes: tuple[float, float, float, float],
    outfit: Outfit,
    stance: Stance,
    dye: Dye,
    finish: Finish,
) -> None:
    """The face, the eyes and the pupils each go further towards the gaze, so the head seems to turn."""
    _, feeling, _, time_s, _, _, _, nod, _, trail, hat_lift, hat_tilt, gaze_x, gaze_y = stance[:14]
    (a, b, c, d), (_, opacity, white), pack = _turned(axes, nod), finish, PLACING.pack
    rows += pack(x, y, a, b, c, d, 0, opacity, white).join(row_ends("hood", dye))

    right, down = 2.6 * gaze_x, 1.3 * gaze_y + 0.6
    place = pack(x + a * right + c * down, y + b * right + d * down, a, b, c, d, 0, opacity, 0)
    rows += place.join(row_ends("face", dye))

    eyes = _EYES[feeling]
    if feeling == "calm" and time_s % _BLINK_EVERY_S > _BLINK_EVERY_S - _BLINK_S:
        eyes = _EYES["asleep"]
    right, down = 4.6 * gaze_x, 2.4 * gaze_y + 1
    place = pack(x + a * right + c * down, y + b * right + d * down, a, b, c, d, 0, opacity, 0)
    rows += place.join(row_ends(eyes.whites, dye))
    if eyes.pupils:
        right, down = right + 2.4 * gaze_x, down + eyes.drop + eyes.roam * gaze_y
        place = pack(x + a * right + c * down, y + b * right + d * down, a, b, c, d, 0, opacity, 0)
        rows += place.join(row_ends(eyes.pupils, dye))

    right, down = 0.5 * hat_lift * hat_tilt - 0.6 * gaze_x, _BROW - hat_lift + min(gaze_y, 0) * 1.8
    x, y, slant = x + a * right + c * down, y + b * right + d * down, _SLANT * trail
    a, b, c, d = _turned((a, b, c, d), hat_tilt + 0.1 * trail)
    place = pack(x, y, a, b, c - a * slant, d - b * slant, _BEND * trail, opacity, white)
    rows += place.join(row_ends(outfit.hat, dye))


def _turned(axes: tuple[float, float, float, float], angle: float) -> tuple[float, float, float, float]:
    (a, b, c, d), along, across = axes, cos(angle), sin(angle)
    return a * along + c * across, b * along + d * across, c * along - a * across, d * along - b * across
