"""How a wizard holds itself at one moment."""

import cmath
import math
from itertools import repeat
from operator import add, mul
from typing import Any, Literal, NamedTuple

Feeling = Literal["calm", "fierce", "happy", "hurt", "dizzy", "scared", "sad", "smug", "asleep"]
Pose = Literal["idle", "walk", "cast", "hit", "slide", "burn", "fall", "cheer", "ghost", "wave", "laugh", "sulk"]
Limbs = dict[str, Any]
"""Those fields of a `Stance` that a pose sets."""

WAIST = -14
_ORB = 20
"""From the hand, along the staff."""
FIRST_LIMB = 4
"""The fields of a `Stance` from this one on are its limbs, which blend. figure.glsl reads them in their order."""


class Stance(NamedTuple):
    """As if it faced right. A wizard is 100 units tall, with the origin at its feet, and angles turn clockwise."""

    pose: Pose = "idle"
    feeling: Feeling = "calm"
    side: int = 1
    """With -1, it is drawn in a mirror."""
    time_s: float = 0
    """For what flickers and circles about it."""

    lift: float = 0
    lean: float = 0
    stretch: float = 1
    """Of its height. It grows thinner to match."""
    nod: float = 0
    hem: float = 0
    """How far the robe swings."""
    trail: float = 0
    """How far the hat bends."""
    hat_lift: float = 0
    hat_tilt: float = 0
    gaze_x: float = 0
    """From -1 to 1."""
    gaze_y: float = 0
    hand_x: float = -29
    hand_y: float = -17
    grip_x: float = 33
    """The hand that holds the staff."""
    grip_y: float = -22
    staff_angle: float = -1.3

    @property
    def orb(self) -> tuple[float, float]:
        """Nearly where the head of the staff is: it leaves out the stretch."""
        grip = complex(self.grip_x, self.grip_y - WAIST) + cmath.rect(_ORB, self.staff_angle)
        orb = grip * cmath.rect(1, self.lean)
        return orb.real, orb.imag + WAIST - self.lift

    def towards(self, pose: Pose, side: int, time_s: float, limbs: Limbs, share: float) -> "Stance":
        """It takes the pose and its feeling at once, and turns round with its limbs still where they were."""
        start = self if self.side == side else self._turned()
        # It runs for each wizard in each frame, and `map` takes half the time of a loop.
        kept = map(mul, start[FIRST_LIMB:], repeat(1 - share))
        taken = map(mul, map(limbs.get, _LIMB_NAMES, _AT_REST), repeat(share))
        return tuple.__new__(Stance, (pose, limbs["feeling"], side, time_s, *map(add, kept, taken)))

    def _turned(self) -> "Stance":
        return self._replace(
            lean=-self.lean,
            nod=-self.nod,
            hem=-self.hem,
            hat_tilt=-self.hat_tilt,
            gaze_x=-self.gaze_x,
            hand_x=-self.hand_x,
            grip_x=-self.grip_x,
            staff_angle=math.copysign(math.pi, self.staff_angle) - self.staff_angle,
        )


_LIMB_NAMES, _AT_REST = Stance._fields[FIRST_LIMB:], Stance()[FIRST_LIMB:]
