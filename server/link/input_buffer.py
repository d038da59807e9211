"""Hands the simulation exactly one input a tick, however they arrive. So sending faster gains nothing.

Tick after tick uses number after number. If an input is late, the last movement stands in for it, and its number is
spent all the same: the client's prediction then still holds, as long as the player kept the same keys down.
"""

from shared.sim.inputs import IDLE, Input
from shared.sim.units import ticks

STAND_STILL_TICKS = ticks(0.25)

_MOST_DEPTH = 15
_DEPTH_AFTER_SKIP = 4


class InputBuffer:
    def __init__(self) -> None:
        self.applied = 0
        self.received = 0
        self._waiting: dict[int, Input] = {}
        self._stand_in = IDLE
        self._late_buttons = 0
        self._starved_ticks = STAND_STILL_TICKS

    def add(self, newest: int, inputs: list[Input]) -> None:
        if newest - self.applied > _MOST_DEPTH:
            self.applied = newest - _DEPTH_AFTER_SKIP
            for number in [number for number in self._waiting if number <= self.applied]:
                self._use_late(self._waiting.pop(number))
        number = newest - len(inputs)
        for wanted in inputs:
            number += 1
            if number <= self.received:
                continue
            if number > self.applied:
                self._waiting[number] = wanted
            else:
                self._use_late(wanted)
        if newest > self.received:
            self.received = newest

    def take(self) -> Input:
        if self.received and self.applied - self.received < STAND_STILL_TICKS:
            self.applied += 1
        wanted = self._waiting.pop(self.applied, None)
        if wanted is None:
            self._starved_ticks += 1
            standing = self._starved_ticks > STAND_STILL_TICKS
            wanted = self._stand_in._replace(buttons=0)
            if standing:
                wanted = wanted._replace(move_x=0, move_y=0)
        else:
            self._stand_in, self._starved_ticks = wanted, 0
        if self._late_buttons:
            wanted, self._late_buttons = wanted._replace(buttons=wanted.buttons | self._late_buttons), 0
        return wanted

    def _use_late(self, wanted: Input) -> None:
        """Its tick has passed, but its cast is not lost."""
        self._stand_in, self._starved_ticks = wanted, 0
        self._late_buttons |= wanted.buttons
