"""Animates one wizard of a fight. It works out a stance from the wizard's movement and the latest events.

It goes only by frames and events, so a recording is acted just as a live match is.
"""

from math import copysign, cos, exp, hypot, sin
from typing import NamedTuple

from client.characters import poses
from client.characters.stance import Feeling, Limbs, Pose, Stance
from maps.tiles import Tile
from shared.sim.wizard import LOW_HEALTH
from shared.wire.snapshot import WizardRow

EMOTE_S = 1.8
_HIT_S, _CAST_S, _GLARE_S, _GLOAT_S, _FLASH_S = 0.17, 0.2, 0.7, 1.6, 0.14
_WALKING_SHARE, _SLIDING_SHARE = 0.2, 1.4
"""Of its walking speed."""
_SKID_S = 0.3
"""A slide ends as slowly as a walk, so its pose is kept for this long."""
_LAG_S, _CATCH_UP_PER_S = 0.4, 60
_LEAP_TILES = 2
"""A move of more than this in one frame is a teleport."""
_TURNS_AT = 0.2
"""How far the aim must be behind it. Without this margin, an aim straight up would flip it to and fro."""
_LIMBS_EASE_S, _SPEED_EASE_S = 0.04, 0.06
_HAT_STIFFNESS, _HAT_DAMPING = 190, 11
_MOST_TRAIL = 0.65
_LONGEST_STEP_S = 1 / 20
_HAZARDS: dict[int, Pose] = {Tile.LAVA: "burn", Tile.VOID: "fall"}
_AIMED: frozenset[Pose] = frozenset({"idle", "walk", "slide", "burn", "fall"})


class Setting(NamedTuple):
    """What a puppet must know that is not in its wizard's row."""

    ground: int
    walk_tiles_per_s: float
    has_won: bool = False
    is_stunned: bool = False
    is_calm: bool = False
    """For reduced motion: it takes each pose, but does not bob, flail or swing its hat."""


class Puppet:
    def __init__(self, row: WizardRow) -> None:
        self.row = row
        self.stance = Stance(side=-1 if cos(row.facing) < 0 else 1)
        self.emote: int | None = None
        self.emote_age_s = EMOTE_S
        self.lagging_health = row.health
        """It follows the health down a moment later, which shows what a blow took."""
        self._is_new = True
        self._time_s = row.id * 1.37
        self._hit_at_s = self._cast_at_s = self._killed_at_s = self._thrown_at_s = -9.0
        self._vx = self._vy = 0.0
        self._trail = self._trail_speed = 0.0
        """Clockwise on screen, whichever way it faces."""

    @property
    def flash(self) -> float:
        since_hit_s = self._time_s - self._hit_at_s
        return 1 - since_hit_s / _FLASH_S if since_hit_s < _FLASH_S else 0

    def flinch(self) -> None:
        self._hit_at_s = self._time_s

    def cast(self) -> None:
        self._cast_at_s = self._time_s

    def gloat(self) -> None:
        self._killed_at_s = self._time_s

    def show(self, emote: int) -> None:
        self.emote, self.emote_age_s = emote, 0

    def advance(self, row: WizardRow, setting: Setting, elapsed_s: float) -> None:
        (_, x, y, facing, health, _), before, self.row = row, self.row, row
        _, walk_tiles_per_s, _, is_stunned, is_calm = setting
        dx, dy, now_s = x - before.x, y - before.y, self._time_s + elapsed_s
        self._time_s = now_s
        if elapsed_s > 0 and hypot(dx, dy) < _LEAP_TILES:
            share = 1 - exp(-elapsed_s / _SPEED_EASE_S)
            self._vx += (dx / elapsed_s - self._vx) * share
            self._vy += (dy / elapsed_s - self._vy) * share
        if self.emote is not None:
            self.emote_age_s += elapsed_s
            self.emote = self.emote if self.emote_age_s < EMOTE_S else None
        if health >= self.lagging_health:
            self.lagging_health = health
        elif now_s - self._hit_at_s > _LAG_S:
            self.lagging_health = max(health, self.lagging_health - _CATCH_UP_PER_S * elapsed_s)

        pace = hypot(self._vx, self._vy) / walk_tiles_per_s
        is_its_own_dash = now_s - self._cast_at_s < _GLARE_S < now_s - self._hit_at_s
        if pace > _SLIDING_SHARE and not is_its_own_dash:
            self._thrown_at_s = now_s
        pose, side = self._pose(setting, pace), self.stance.side
        ahead, down, time_s = cos(facing) * side, sin(facing), 0 if is_calm else now_s
        if ahead < -_TURNS_AT:
            side, ahead = -side, -ahead
        limbs = poses.limbs(pose, time_s, ahead, down)
        if pose in _AIMED:
            limbs |= poses.aiming(ahead, down)
        if pose == "walk" or pose == "slide":
            self._go_with_the_motion(limbs, pose, self._vx * side / (pace * walk_tiles_per_s))
        if is_stunned or "feeling" not in limbs:
            limbs["feeling"] = self._feeling(setting)
        if not is_calm:
            limbs["trail"] = side * self._swing_hat(side * limbs["trail"], elapsed_s)
        share = 1 if self._is_new else 1 - exp(-elapsed_s / _LIMBS_EASE_S)
        self.stance, self._is_new = self.stance.towards(pose, side, time_s, limbs, share), False

    def _pose(self, setting: Setting, pace: float) -> Pose:
        since_hit_s, since_cast_s = self._time_s - self._hit_at_s, self._time_s - self._cast_at_s
        if since_hit_s < _HIT_S:
            return "hit"
        if setting.has_won:
            return "cheer"
        if setting.ground in _HAZARDS:
            return _HAZARDS[setting.ground]
        if since_cast_s < _CAST_S:
            return "cast"
        if self._time_s - self._thrown_at_s < _SKID_S and pace > _WALKING_SHARE:
            return "slide"
        if self.emote is not None:
            return poses.EMOTE_POSES[self.emote]
        return "walk" if pace > _WALKING_SHARE else "idle"

    def _feeling(self, setting: Setting) -> Feeling:
        if setting.is_stunned:
            return "dizzy"
        if self._time_s - self._killed_at_s < _GLOAT_S:
            return "smug"
        if self._time_s - self._cast_at_s < _GLARE_S:
            return "fierce"
        return "sad" if self.row.health <= LOW_HEALTH else "calm"

    @staticmethod
    def _go_with_the_motion(limbs: Limbs, pose: Pose, forwards: float) -> None:
        """A pose is drawn for one way of going: a walk forwards, and a slide backwards."""
        share = forwards if pose == "walk" else -forwards
        limbs["lean"] *= share
        limbs["hem"] *= share
        limbs["trail"] *= share

    def _swing_hat(self, rest: float, elapsed_s: float) -> float:
        """On a spring, so that it lags behind a start and swings past a stop."""
        step_s = elapsed_s if elapsed_s < _LONGEST_STEP_S else _LONGEST_STEP_S
        self._trail_speed += ((rest - self._trail) * _HAT_STIFFNESS - self._trail_speed * _HAT_DAMPING) * step_s
        trail = self._trail + self._trail_speed * step_s
        self._trail = trail if abs(trail) < _MOST_TRAIL else copysign(_MOST_TRAIL, trail)
        return self._trail
