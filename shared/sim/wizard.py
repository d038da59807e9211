"""A wizard's state. What changes it is in `movement`, `harm` and the effects."""

from __future__ import annotations

import math
from array import array
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Final

from shared.sim.inputs import AIM_STEPS_PER_TILE, IDLE, MOVE_STEPS, Input
from shared.sim.physics import Disc
from shared.sim.spell import SLOTS, Spell
from shared.sim.stats import PLAIN, Stats, stacked
from shared.sim.units import NOBODY, WIZARD_RADIUS

if TYPE_CHECKING:
    from shared.sim.charms.worn import Worn

FULL_HEALTH: Final = 100.0
LOW_HEALTH: Final = 25
"""From here down, a player is warned."""
PATH_TICKS: Final = 256
"""How far back a wizard remembers where it has been."""


class Status(IntEnum):
    HELD = 0
    """Can neither walk nor cast, as in a countdown."""
    PROTECTED = 1
    """Spells pass through."""
    ANCHORED = 2
    """Enemies' pushes do not take."""
    MIRRORED = 3
    CHILLED = 4
    """Walks slowly, and slides as on ice."""
    PHASED = 5
    """Nothing touches it but walls, and it casts nothing."""


@dataclass(slots=True)
class Push:
    owner: int
    vx: float
    vy: float
    decay_per_s: float


class Wizard(Disc):
    # Without slots, an object with more than 30 attributes is slower to read, and these are read all through a tick.
    __slots__ = (
        "_stat_changes", "charms", "facing", "floor_tick", "ground", "health", "id", "input", "last_foe",
        "last_foe_tick", "last_means", "path_x", "path_y", "pushes", "ready_ticks", "slain", "spells", "stats",
        "statuses", "team", "walk_x", "walk_y",
    )  # fmt: skip

    def __init__(self, wizard_id: int, team: int, x: float, y: float) -> None:
        super().__init__(x, y, WIZARD_RADIUS, mass=1)
        self.id = wizard_id
        self.team = team
        self.health = FULL_HEALTH
        self.stats = PLAIN
        self._stat_changes: dict[str, Stats] = {}
        self.input: Input = IDLE
        self.walk_x = self.walk_y = 0.0
        """The input's move, at most 1 long."""
        self.facing = 0.0
        self.pushes: list[Push] = []
        self.statuses: dict[Status, int] = {}
        """The tick on which each one ends."""
        self.spells: list[Spell | None] = [None] * len(SLOTS)
        self.ready_ticks = [0] * len(SLOTS)
        """The first tick on which each slot can be cast."""
        self.charms: Worn | None = None
        self.ground = 0
        """The tile under it."""
        self.floor_tick = 0
        """When it last stood on safe ground."""
        self.last_foe = NOBODY
        self.last_foe_tick = 0
        self.last_means: object = None
        """The spell or the kind of thing with which that foe pushed it."""
        self.slain = False
        """Whether it was a spell that took the last of its health."""
        self.path_x, self.path_y = array("d", [x]) * PATH_TICKS, array("d", [y]) * PATH_TICKS
        """Where it stood at the end of each tick, round and round."""

    def __getnewargs__(self) -> tuple[int, int, float, float]:
        """`copy.copy` needs these where this class is compiled."""
        return self.id, self.team, self.x, self.y

    @property
    def is_untouchable(self) -> bool:
        return Status.PROTECTED in self.statuses or not self.is_solid

    def note_place(self, tick: int) -> None:
        self.path_x[tick % PATH_TICKS], self.path_y[tick % PATH_TICKS] = self.x, self.y

    def was_at(self, tick: int) -> tuple[float, float]:
        return self.path_x[tick % PATH_TICKS], self.path_y[tick % PATH_TICKS]

    def take(self, wanted: Input) -> None:
        self.input = wanted
        move_x, move_y, aim_x, aim_y, _ = wanted
        length = math.hypot(move_x, move_y)
        scale = 1 / length if length > MOVE_STEPS else 1 / MOVE_STEPS
        self.walk_x, self.walk_y = move_x * scale, move_y * scale
        if aim_x or aim_y:
            self.facing = math.atan2(aim_y, aim_x)

    def change_stats(self, source: str, change: Stats) -> None:
        """Each source has one change at a time, and those of different sources multiply. PLAIN takes one back."""
        self._stat_changes[source] = change
        self.stats = stacked(self._stat_changes.values())
        self.resize(WIZARD_RADIUS * self.stats.size, self.stats.mass)

    def learn(self, spells: list[Spell]) -> None:
        self.spells = [None] * len(SLOTS)
        for spell in spells:
            self.spells[spell.slot_index] = spell

    def heading(self) -> tuple[float, float]:
        return math.cos(self.facing), math.sin(self.facing)

    def aim_tiles(self, at_most: float) -> float:
        return min(at_most, math.hypot(self.input.aim_x, self.input.aim_y) / AIM_STEPS_PER_TILE)

    def ahead(self, tiles: float) -> tuple[float, float]:
        dx, dy = self.heading()
        return self.x + dx * tiles, self.y + dy * tiles

    def add_push(self, owner: int, vx: float, vy: float, decay_per_s: float) -> None:
        """Pushes of one owner and decay add up to one, so a steady pull does not grow the list."""
        for push in self.pushes:
            if push.owner == owner and push.decay_per_s == decay_per_s:
                push.vx += vx
                push.vy += vy
                return
        self.pushes.append(Push(owner, vx, vy, decay_per_s))

    def drop_push(self, push: Push) -> None:
        """It makes a new list, so a loop over the old one may call it."""
        self.pushes = [other for other in self.pushes if other is not push]
