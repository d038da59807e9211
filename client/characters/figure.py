"""Puts a wizard together from its cutouts. All of it, trimmings too, is one run of them in a `Shapes`.

This says which cutouts there are, and on which joints. figure.glsl puts each in its place, so a wizard costs one call.
"""

import functools
from typing import NamedTuple

from client.characters import dyes
from client.characters.outfit import Outfit
from client.characters.stance import FIRST_LIMB, Feeling, Stance
from client.characters.trimmings import BEHIND, IN_FRONT, Sprinkler
from client.render.cutouts import POSING, Dye, Joint, row_ends
from client.render.shapes import Shapes

HEIGHT_UNITS = 100

_MID_HEAD = -39
"""From the feet."""
_ROBE, _HOOD, _FACE, _HAT, _HAND, _STAFF = range(1, 7)  # As in figure.glsl.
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
    """With its feet at (x, y)."""
    pose, feeling, side, time_s = stance[:4]
    rows, scale, (dye, opacity, white) = shapes.cutout_rows(), height / HEIGHT_UNITS, finish
    if feeling == "calm" and time_s % _BLINK_EVERY_S > _BLINK_EVERY_S - _BLINK_S:
        feeling = "asleep"
    if pose in BEHIND:
        BEHIND[pose](Sprinkler(rows, x, y, scale, side), stance, outfit)
    posing = POSING.pack(x, y, opacity, white, side * scale, 0, 0, scale, *stance[FIRST_LIMB:])
    rows += posing.join(_figure(outfit, feeling, dye, pose == "ghost"))
    if pose in IN_FRONT:
        IN_FRONT[pose](Sprinkler(rows, x, y, scale, side), stance, outfit)


def draw_bust(
    shapes: Shapes, x: float, y: float, scale: float, outfit: Outfit, stance: Stance, finish: Finish = PLAIN
) -> None:
    """The head and the hat alone, with the middle of the head at (x, y)."""
    limbs, (dye, opacity, white) = stance._replace(lift=0, lean=0, stretch=1)[FIRST_LIMB:], finish
    posing = POSING.pack(x, y - _MID_HEAD * scale, opacity, white, stance.side * scale, 0, 0, scale, *limbs)
    shapes.cutout_rows().extend(posing.join(_bust(outfit, stance.feeling, dye or dyes.cloth(outfit.colour))))


@functools.lru_cache(maxsize=512)
def _figure(outfit: Outfit, feeling: Feeling, dye: Dye | None, is_ghost: bool) -> tuple[bytes, ...]:
    """Its `row_ends`."""
    dye = dye or (dyes.spirit if is_ghost else dyes.cloth)(outfit.colour)
    return (
        *row_ends("tail" if is_ghost else "robe", dye, Joint(_ROBE)),
        *_bust(outfit, feeling, dye)[1:],
        *row_ends("hand", dye, Joint(_HAND))[1:],
        *row_ends("hand" if is_ghost else "staff", dye, Joint(_STAFF))[1:],
    )


@functools.lru_cache(maxsize=512)
def _bust(outfit: Outfit, feeling: Feeling, dye: Dye) -> tuple[bytes, ...]:
    """The face, the eyes and the pupils each go further towards the gaze, so the head seems to turn."""
    eyes = _EYES[feeling]
    parts = (
        ("hood", Joint(_HOOD)),
        ("face", Joint(_FACE, 2.6, 1.3, 0.6)),
        (eyes.whites, Joint(_FACE, 4.6, 2.4, 1)),
        (eyes.pupils, Joint(_FACE, 7, 2.4 + eyes.roam, 1 + eyes.drop)),
        (outfit.hat, Joint(_HAT)),
    )
    return b"", *(end for name, joint in parts if name for end in row_ends(name, dye, joint)[1:])
