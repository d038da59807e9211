"""How a wizard holds itself at one moment."""

import cmath
import math
from typing import Literal, NamedTuple

Feeling = Literal["calm", "fierce", "happy", "hurt", "dizzy", "scared", "sad", "smug", "asleep"]
Pose = Literal["idle", "walk", "cast", "hit", "slide", "burn", "fall", "cheer", "ghost", "wave", "laugh", "sulk"]

WAIST = -14
_ORB = 20
"""From the hand, along the staff."""
_NOT_BLENDED = 4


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

    def towards(self, other: "Stance", share: float) -> "Stance":
        """It takes the other's pose and feeling at once, and turns round with its limbs still where they were."""
        start = self if self.side == other.side else self._turned()
        limbs = [a + (b - a) * share for a, b in zip(start[_NOT_BLENDED:], other[_NOT_BLENDED:], strict=True)]  # type: ignore[operator]
        return Stance._make((*other[:_NOT_BLENDED], *limbs))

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
