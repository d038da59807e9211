"""What a pose puts round a wizard: flames, stars, sweat, dust, confetti and a halo."""

from collections.abc import Callable
from math import cos, pi, sin, tau
from typing import NamedTuple

from client.characters import dyes
from client.characters.outfit import Outfit
from client.characters.stance import Pose, Stance
from client.render.colours import WIZARD_COLOURS
from client.render.cutouts import PLACING, Dye, row_ends, undyed


class Sprinkler(NamedTuple):
    """Places cutouts in a wizard's own units, from its feet."""

    rows: bytearray
    x: float
    y: float
    scale: float
    side: int

    def put(self, name: str, x: float, y: float, size: float = 1, angle: float = 0, dye: Dye = undyed) -> None:
        rows, feet_x, feet_y, scale, side = self
        along, across = cos(angle) * size * scale, sin(angle) * size * scale * side
        place = PLACING.pack(feet_x + side * x * scale, feet_y + y * scale, 1, 0, along, across, -across, along)
        rows += place.join(row_ends(name, dye))


def _flare(at: Sprinkler, stance: Stance, outfit: Outfit) -> None:
    at.put("flare", *stance.orb, 0.95 + 0.1 * sin(stance.time_s * 30), stance.time_s * 3, dyes.cloth(outfit.colour))


def _tall_flames(at: Sprinkler, stance: Stance, outfit: Outfit) -> None:
    for x in (-25, 25):
        flicker = sin(stance.time_s * 17 + x)
        at.put("flame", x, -1, 1.25 + 0.15 * flicker, x / 110 + 0.1 * flicker)


def _low_flames(at: Sprinkler, stance: Stance, outfit: Outfit) -> None:
    for x, y, size in ((-14, 4, 0.72), (15, 4, 0.66), (0, 7, 0.85)):
        flicker = sin(stance.time_s * 19 + x)
        at.put("flame", x, y, size + 0.1 * flicker, 0.14 * flicker)
    _sweat(at, stance.time_s, -30, -56)


def _sweat(at: Sprinkler, time_s: float, x: float, y: float) -> None:
    for drop in range(2):
        age = (time_s * 2.2 + drop / 2 + 0.2) % 1
        at.put("drop", x - 18 * age, y - 26 * age + 34 * age * age, sin(pi * age) ** 0.5, 2.2 - 1.8 * age)


def _skid(at: Sprinkler, stance: Stance, outfit: Outfit) -> None:
    for puff in range(3):
        age = (stance.time_s * 3 + puff / 3) % 1
        at.put("dust", 24 + 38 * age, -2 - 8 * age, 1.1 * sin(pi * age), age)
    _sweat(at, stance.time_s, -30, -8)


def _impact(at: Sprinkler, stance: Stance, outfit: Outfit) -> None:
    at.put("impact", 31, -9, 0.9, stance.time_s * 2)
    for x, y, size in ((-56, -32, 0.75), (-54, -10, 0.55)):
        at.put("star", x, y, size, stance.time_s * 9)


def _confetti(at: Sprinkler, stance: Stance, outfit: Outfit) -> None:
    for scrap in range(12):
        age, spin = (stance.time_s * 0.45 + scrap * 0.382) % 1, stance.time_s * 4 + scrap
        x = (34 + scrap * 7 % 20) * (-1) ** scrap + 4 * sin(spin)
        at.put("confetti", x, -100 + 95 * age, 1.3 * sin(pi * age) ** 0.3, spin, dyes.cloth(WIZARD_COLOURS[scrap % 8]))


def _halo(at: Sprinkler, stance: Stance, outfit: Outfit) -> None:
    at.put("halo", 9, -103 - stance.lift, 1, 0.1, dyes.cloth(outfit.colour))
    for turn, x, y in ((0, 42, -48), (0.5, -40, -14)):
        at.put("sparkle", x, y, 0.7 + 0.3 * cos(stance.time_s * 4 + turn * tau))


_Trimming = Callable[[Sprinkler, Stance, Outfit], None]
BEHIND: dict[Pose, _Trimming] = {"cast": _flare, "burn": _tall_flames, "slide": _skid, "cheer": _confetti}
IN_FRONT: dict[Pose, _Trimming] = {"burn": _low_flames, "hit": _impact, "ghost": _halo}
