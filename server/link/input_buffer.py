"""Hands the simulation exactly one input a tick, however they arrive. So sending faster gains nothing.

Tick after tick uses number after number. If an input is late, the last movement stands in for it, and its number is
spent all the same: the client's prediction then still holds, as long as the player kept the same keys down.
"""

from collections import deque
from typing import Final

from shared.sim.inputs import IDLE, Input
from shared.sim.units import ticks

STAND_STILL_TICKS: Final = ticks(0.25)

_MOST_DEPTH: Final = 15
_DEPTH_AFTER_SKIP: Final = 4


class InputBuffer:
    def __init__(self) -> None:
        self.applied = 0
        self.received = 0
        self._waiting: deque[Input] = deque()
        """Those after `applied`, up to `received`."""
        self._last = IDLE
        self._late_buttons = 0
        self._starved_ticks = STAND_STILL_TICKS

    def for_another_seat(self) -> "InputBuffer":
        """An idle one at the same numbers. Given inputs of the same numbers, the two stay in step."""
        twin = InputBuffer()
        twin.applied, twin.received = self.applied, self.received
        twin._waiting += [IDLE] * len(self._waiting)
        return twin

    def add(self, newest: int, inputs: list[Input]) -> None:
        """The inputs end with number `newest`, and none of them has come before."""
        self._waiting += inputs
        if not 0 < len(self._waiting) == newest - self.applied <= _MOST_DEPTH or self._late_buttons:
            self._realign(newest)
        self.received, self._last, self._starved_ticks = newest, inputs[-1], 0

    def take(self) -> Input:
        if self._waiting:
            self.applied += 1
            return self._waiting.popleft()
        if self.received and self.applied - self.received < STAND_STILL_TICKS:
            self.applied += 1
        self._starved_ticks += 1
        wanted, self._late_buttons = self._last._replace(buttons=self._late_buttons), 0
        return wanted._replace(move_x=0, move_y=0) if self._starved_ticks > STAND_STILL_TICKS else wanted

    def _realign(self, newest: int) -> None:
        """Inputs have come late, too early, or with some missing."""
        waiting = self._waiting
        if newest - self.applied > _MOST_DEPTH:
            self.applied = newest - _DEPTH_AFTER_SKIP
        while len(waiting) > max(0, newest - self.applied):
            self._late_buttons |= waiting.popleft().buttons  # Its tick has passed, but its cast is not lost.
        while len(waiting) < newest - self.applied:
            waiting.appendleft(self._last._replace(buttons=0))
        if waiting:
            waiting[0], self._late_buttons = waiting[0]._replace(buttons=waiting[0].buttons | self._late_buttons), 0
