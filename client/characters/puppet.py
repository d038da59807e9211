"""Animates one wizard of a fight. It works out a stance from the wizard's movement and the latest events.

It goes only by frames and events, so a recording is acted just as a live match is.
"""

from math import cos, exp, hypot, sin
from typing import NamedTuple

from client.characters import poses
from client.characters.stance import Feeling, Pose, Stance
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
        return max(0.0, 1 - (self._time_s - self._hit_at_s) / _FLASH_S)

    def flinch(self) -> None:
        self._hit_at_s = self._time_s

    def cast(self) -> None:
        self._cast_at_s = self._time_s

    def gloat(self) -> None:
        self._killed_at_s = self._time_s

    def show(self, emote: int) -> None:
        self.emote, self.emote_age_s = emote, 0

    def advance(self, row: WizardRow, setting: Setting, elapsed_s: float) -> None:
        dx, dy, self.row = row.x - self.row.x, row.y - self.row.y, row
        now_s = self._time_s = self._time_s + elapsed_s
        if elapsed_s > 0 and hypot(dx, dy) < _LEAP_TILES:
            share = 1 - exp(-elapsed_s / _SPEED_EASE_S)
            self._vx += (dx / elapsed_s - self._vx) * share
            self._vy += (dy / elapsed_s - self._vy) * share
        if self.emote is not None:
            self.emote_age_s += elapsed_s
            self.emote = self.emote if self.emote_age_s < EMOTE_S else None
        if now_s - self._hit_at_s > _LAG_S or row.health > self.lagging_health:
            self.lagging_health = max(row.health, self.lagging_health - _CATCH_UP_PER_S * elapsed_s)

        pace = hypot(self._vx, self._vy) / setting.walk_tiles_per_s
        is_its_own_dash = now_s - self._cast_at_s < _GLARE_S < now_s - self._hit_at_s
        if pace > _SLIDING_SHARE and not is_its_own_dash:
            self._thrown_at_s = now_s
        pose, aim_x, aim_y = self._pose(setting, pace), cos(row.facing), sin(row.facing)
        side = -self.stance.side if aim_x * self.stance.side < -_TURNS_AT else self.stance.side
        time_s = 0 if setting.is_calm else now_s
        limbs = poses.limbs(pose, time_s, aim_x * side, aim_y)
        if pose in _AIMED:
            limbs |= poses.aiming(aim_x * side, aim_y)
        if pose == "walk" or pose == "slide":
            self._go_with_the_motion(limbs, pose, self._vx * side / (pace * setting.walk_tiles_per_s))
        if setting.is_stunned or "feeling" not in limbs:
            limbs["feeling"] = self._feeling(setting)
        if not setting.is_calm:
            limbs["trail"] = side * self._swing_hat(side * limbs["trail"], min(elapsed_s, _LONGEST_STEP_S))
        wanted = Stance(pose, side=side, time_s=time_s, **limbs)
        self.stance = wanted if self._is_new else self.stance.towards(wanted, 1 - exp(-elapsed_s / _LIMBS_EASE_S))
        self._is_new = False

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
    def _go_with_the_motion(limbs: poses.Limbs, pose: Pose, forwards: float) -> None:
        """A pose is drawn for one way of going: a walk forwards, and a slide backwards."""
        share = forwards if pose == "walk" else -forwards
        for limb in ("lean", "hem", "trail"):
            limbs[limb] *= share

    def _swing_hat(self, rest: float, elapsed_s: float) -> float:
        """On a spring, so that it lags behind a start and swings past a stop."""
        self._trail_speed += ((rest - self._trail) * _HAT_STIFFNESS - self._trail_speed * _HAT_DAMPING) * elapsed_s
        self._trail = min(max(self._trail + self._trail_speed * elapsed_s, -_MOST_TRAIL), _MOST_TRAIL)
        return self._trail
