"""What a script may spend. This is the one clock under the rules, and all it can do to a match is stop the script."""

import gc
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

MEMORY_BYTES = 1_000_000
"""This also bounds the longest single instruction, which no hook can interrupt."""
STEPS_A_TICK = 200_000
CPU_S_A_TICK = 0.001
RESERVE_S = 0.05
"""Unspent time is saved up to this much. It pays for loading, and absorbs Windows' 15.6 ms steps of CPU time."""
BROUGHT_S_AT_ONCE = 0.008
"""The most that a player's map may spend in one tick, whatever it has saved, since every room waits meanwhile."""


class Budget:
    """Time is the thread's CPU time, so a busy machine does not count against a script."""

    def __init__(self, most_s_at_once: float = math.inf) -> None:
        self.steps_left = STEPS_A_TICK
        self._most_s_at_once = self._left_at_once_s = most_s_at_once
        self._saved_s = RESERVE_S
        self._began_s = self._began_wall_s = 0.0

    @property
    def has_savings(self) -> bool:
        """Only while it is being spent."""
        return time.thread_time() - self._began_s < self._saved_s

    def next_tick(self) -> None:
        self.steps_left = STEPS_A_TICK
        self._saved_s = min(RESERVE_S, self._saved_s + CPU_S_A_TICK)
        self._left_at_once_s = self._most_s_at_once

    def next_island(self) -> None:
        """A paused room has no ticks, but its leader can still change the map."""
        self._left_at_once_s = self._most_s_at_once

    def seconds_left(self) -> float:
        """Only while it is being spent."""
        return min(self._left())

    @contextmanager
    def spending(self) -> Iterator[None]:
        # A collection of the whole server's garbage would be charged to whichever script set it off.
        collecting = gc.isenabled()
        gc.disable()
        self._began_s, self._began_wall_s = time.thread_time(), time.perf_counter()
        try:
            yield
        finally:
            self._saved_s, self._left_at_once_s = self._left()
            if collecting:
                gc.enable()

    def _left(self) -> tuple[float, float]:
        """Of the savings, and of this tick's limit.

        One step of Windows' CPU clock is more than that limit, so it never counts more than the time that has passed.
        """
        spent_s = time.thread_time() - self._began_s
        return self._saved_s - spent_s, self._left_at_once_s - min(spent_s, time.perf_counter() - self._began_wall_s)
