"""Each pose, as a function of time and of where the wizard looks."""

from collections.abc import Callable
from math import atan2, cos, hypot, sin

from client.characters.stance import Limbs, Pose, Stance
from shared.sim.events import EmoteKind

Gaze = tuple[float, float]
"""Right and down, each from -1 to 1."""
EMOTE_POSES: dict[int, Pose] = {
    EmoteKind.WAVE: "wave",
    EmoteKind.LAUGH: "laugh",
    EmoteKind.SULK: "sulk",
    EmoteKind.CHEER: "cheer",
}


def stance(pose: Pose, time_s: float = 0, gaze: Gaze = (0, 0)) -> Stance:
    """It faces the way that it looks."""
    side = -1 if gaze[0] < -0.3 else 1
    return Stance(pose, side=side, time_s=time_s, **limbs(pose, time_s, gaze[0] * side, gaze[1]))


def limbs(pose: Pose, time_s: float, ahead: float, down: float) -> Limbs:
    """For a wizard that faces right, and looks this far ahead and down."""
    return {"gaze_x": ahead, "gaze_y": down, **_POSES[pose](time_s, ahead, down)}


def aiming(ahead: float, down: float, thrust: float = 0) -> Limbs:
    """The staff, along an aim of length 1. When that is up, it is held wide, where the head cannot hide it."""
    wide = 21 + down * down * (9 if down < 0 else -7)
    return {"grip_x": wide + thrust * ahead, "grip_y": -15 + (7 + thrust) * down, "staff_angle": atan2(down, ahead)}


_CARRYING = aiming(0.88, -0.47)


def _idle(t: float, ahead: float, down: float) -> Limbs:
    breath, late = sin(t * 2.4), sin(t * 2.4 - 1)
    return {
        "stretch": 1 + 0.018 * breath,
        "nod": 0.05 * ahead * down,
        "trail": 0.045 * late,
        "hat_tilt": -0.05,
        "hand_y": -17 - 1.2 * late,
        "grip_y": -22 - 1.2 * late,
    }


def _walk(t: float, ahead: float, down: float) -> Limbs:
    step = sin(t * 11)
    return {
        "lift": 4 * abs(step),
        "lean": 0.1 + 0.06 * step,
        "stretch": 0.97 + 0.07 * abs(step),
        "hem": 0.55 + 0.25 * step,
        "trail": -0.42 - 0.12 * cos(t * 22),
        "hand_x": -28 - 3 * step,
        "hand_y": -22 + 3 * step,
        **_CARRYING,
    }


def _cast(t: float, ahead: float, down: float) -> Limbs:
    length = hypot(ahead, down)
    ahead, down = (ahead / length, down / length) if length else (1, 0)
    return {
        "feeling": "fierce",
        "gaze_x": ahead,
        "gaze_y": down,
        "lean": -0.13 * ahead,
        "stretch": 1.04,
        "hem": -0.45 * ahead,
        "trail": 0.42 * ahead,
        "hand_x": -31,
        "hand_y": -23,
        **aiming(ahead, down, thrust=11),
    }


def _hit(t: float, ahead: float, down: float) -> Limbs:
    return {
        "feeling": "hurt",
        "gaze_x": 0,
        "gaze_y": 0,
        "stretch": 0.74,
        "lean": -0.1,
        "trail": -0.25 + 0.2 * sin(t * 40),
        "hat_lift": 10,
        "hat_tilt": -0.2,
        "hand_x": -32,
        "hand_y": -26,
        "grip_x": 29,
        "grip_y": -32,
    }


def _slide(t: float, ahead: float, down: float) -> Limbs:
    """It is thrown backwards, which is to the left."""
    flail = sin(t * 24)
    return {
        "feeling": "scared",
        "gaze_x": -0.4,
        "gaze_y": -0.7,
        "lean": -0.85,
        "lift": 3,
        "hem": -0.3 + 0.2 * flail,
        "trail": 0.55 + 0.1 * flail,
        "hat_lift": 3,
        "hat_tilt": -0.12,
        "hand_x": -32,
        "hand_y": -26 + 6 * flail,
        "grip_x": 33,
        "grip_y": -28 - 5 * flail,
        "staff_angle": -0.8,
    }


def _burn(t: float, ahead: float, down: float) -> Limbs:
    hop = sin(t * 13)
    return {
        "feeling": "scared",
        "gaze_x": 0.3 * ahead,
        "gaze_y": 1,
        "lift": 6 * abs(hop),
        "lean": 0.1 * hop,
        "stretch": 1.06,
        "trail": 0.3 * sin(t * 26),
        "hat_lift": 2 + 3 * abs(cos(t * 13)),
        "hand_x": -31,
        "hand_y": -36 + 6 * hop,
        "grip_x": 32,
        "grip_y": -34 - 6 * hop,
        "staff_angle": -1.05,
    }


def _fall(t: float, ahead: float, down: float) -> Limbs:
    flap = sin(t * 20)
    return {
        "feeling": "scared",
        "gaze_x": 0.2,
        "gaze_y": -1,
        "lift": -4,
        "lean": 0.2 + 0.06 * sin(t * 5),
        "stretch": 1.04,
        "hem": 0.5 + 0.3 * flap,
        "trail": -0.3 + 0.12 * flap,
        "hat_lift": 15 + 2 * sin(t * 7),
        "hat_tilt": 0.4,
        "hand_x": -30,
        "hand_y": -50 + 5 * flap,
        "grip_x": 33,
        "grip_y": -38 - 5 * flap,
        "staff_angle": -1.1 + 0.2 * flap,
    }


def _cheer(t: float, ahead: float, down: float) -> Limbs:
    jump = abs(cos(t * 4.5))
    return {
        "feeling": "happy",
        "gaze_y": -0.3,
        "lift": 10 * jump,
        "stretch": 0.9 + 0.15 * jump,
        "lean": 0.06 * sin(t * 4.5),
        "trail": 0.3 * cos(t * 4.5 - 0.8),
        "hat_lift": 3 * abs(cos(t * 4.5 - 0.5)),
        "hat_tilt": -0.08,
        "hand_x": -34,
        "hand_y": -32 - 10 * jump,
        "grip_x": 38,
        "grip_y": -38 - 12 * jump,
        "staff_angle": -1.35,
    }


def _ghost(t: float, ahead: float, down: float) -> Limbs:
    drift = sin(t * 3)
    return {
        "feeling": "sad",
        "lift": 5 + 3 * drift,
        "lean": 0.08,
        "hem": 0.3 * sin(t * 5),
        "trail": 0.1 * cos(t * 3),
        "hand_x": -27,
        "hand_y": -22 + 2 * drift,
        "grip_x": 29,
        "grip_y": -19 - 2 * drift,
    }


def _wave(t: float, ahead: float, down: float) -> Limbs:
    swing = cos(t * 11)
    return {
        "feeling": "happy",
        "lean": 0.07,
        "nod": 0.08,
        "trail": 0.08 * swing,
        "hand_x": -36 - 6 * swing,
        "hand_y": -41 + 5 * swing,
    }


def _laugh(t: float, ahead: float, down: float) -> Limbs:
    shake = sin(t * 22)
    return {
        "feeling": "happy",
        "gaze_x": 0,
        "gaze_y": -0.9,
        "lean": -0.16,
        "nod": -0.12,
        "stretch": 1 + 0.05 * shake,
        "trail": -0.2 + 0.12 * shake,
        "hat_lift": 1.5 - 1.5 * shake,
        "hand_x": -11,
        "hand_y": -11 + shake,
    }


def _sulk(t: float, ahead: float, down: float) -> Limbs:
    return {
        "feeling": "sad",
        "gaze_x": -0.3,
        "gaze_y": 0.9,
        "stretch": 0.91 + 0.012 * sin(t * 1.6),
        "nod": 0.1,
        "trail": -0.3,
        "hat_lift": -1.5,
        "hat_tilt": 0.04,
        "hand_x": -26,
        "hand_y": -8,
        "grip_x": 27,
        "grip_y": -10,
        "staff_angle": 0.15,
    }


_POSES: dict[Pose, Callable[[float, float, float], Limbs]] = {
    "idle": _idle,
    "walk": _walk,
    "cast": _cast,
    "hit": _hit,
    "slide": _slide,
    "burn": _burn,
    "fall": _fall,
    "cheer": _cheer,
    "ghost": _ghost,
    "wave": _wave,
    "laugh": _laugh,
    "sulk": _sulk,
}
