"""Other wizards are drawn a little in the past, between two snapshots that have both arrived."""

import math
from collections import deque

from shared.sim.units import TICK_HZ, TICK_S, TOP_SPEED_TILES_PER_S
from shared.wire.news import Snapshot
from shared.wire.snapshot import WizardRow

_MARGIN_TICKS = 2.5
"""The time between two snapshots, and a little more."""
_MOST_GUESSED_TICKS = 7
_MOST_SLEW = 0.1
_JUMP_TICKS = 30
_TOP_TILES_A_TICK = TOP_SPEED_TILES_PER_S * TICK_S


class Timeline:
    """The delay follows the late arrivals of the last two seconds, so it adapts to jitter and to a drifting clock."""

    def __init__(self) -> None:
        self._snapshots: deque[Snapshot] = deque(maxlen=32)
        self._arrivals: deque[float] = deque(maxlen=60)
        self._offset_ticks = self._wanted_offset_ticks = -math.inf
        self.tick = 0.0
        """The server's tick that is on screen."""

    @property
    def delay_s(self) -> float:
        """Behind the quickest that a snapshot comes."""
        return (max(self._arrivals) - self._offset_ticks) * TICK_S if self._arrivals else 0

    def add(self, snapshot: Snapshot) -> None:
        self._snapshots.append(snapshot)
        self._arrivals.append(snapshot.tick - snapshot.arrived_at * TICK_HZ)
        self._wanted_offset_ticks = sorted(self._arrivals)[len(self._arrivals) // 10] - _MARGIN_TICKS

    def forget_world(self) -> None:
        self._snapshots.clear()

    def advance(self, now: float, elapsed_s: float) -> None:
        if not self._arrivals:
            return
        error, most = self._wanted_offset_ticks - self._offset_ticks, _MOST_SLEW * elapsed_s * TICK_HZ
        if abs(error) > _JUMP_TICKS:
            self._offset_ticks = self._wanted_offset_ticks
        else:
            self._offset_ticks += max(-most, min(most, error))
        self.tick = now * TICK_HZ + self._offset_ticks

    def wizards(self) -> dict[int, WizardRow]:
        """Past the newest snapshot they carry on as they were going, for a moment, and then stand."""
        snapshots = self._snapshots
        while len(snapshots) > 2 and snapshots[1].tick <= self.tick:
            snapshots.popleft()
        if len(snapshots) < 2:
            return dict(snapshots[0].wizards) if snapshots else {}
        before, after = snapshots[0], snapshots[1]
        span = after.tick - before.tick
        share = max(0, min(self.tick, after.tick + _MOST_GUESSED_TICKS) - before.tick) / span
        return {
            wizard_id: between(before.wizards.get(wizard_id, row), row, share, span)
            for wizard_id, row in after.wizards.items()
        }


def between(before: WizardRow, after: WizardRow, share: float, span_ticks: int) -> WizardRow:
    (_, x, y, facing, _, _), (number, to_x, to_y, to_facing, health, statuses) = before, after
    dx, dy = to_x - x, to_y - y
    if math.hypot(dx, dy) > _TOP_TILES_A_TICK * span_ticks + 0.2:
        return after  # It did not walk or slide there, so it is not drawn on the way.
    facing += math.remainder(to_facing - facing, math.tau) * (share if share < 1 else 1)
    return WizardRow(number, x + dx * share, y + dy * share, facing, health, statuses)
