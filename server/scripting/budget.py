"""What a script may spend. This is the one clock under the rules, and all it can do to a match is stop the script."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager

MEMORY_BYTES = 1_000_000
"""This also bounds the longest single instruction, which no hook can interrupt."""
STEPS_A_TICK = 200_000
CPU_S_A_TICK = 0.001
RESERVE_S = 0.05
"""Unspent time is saved up to this much. It pays for loading, and absorbs Windows' 15.6 ms steps of CPU time."""


class Budget:
    """Time is the thread's CPU time, so a busy machine does not count against a script."""

    def __init__(self) -> None:
        self.steps_left = STEPS_A_TICK
        self._saved_s = RESERVE_S
        self._empty_at_s = 0.0

    def next_tick(self) -> None:
        self.steps_left = STEPS_A_TICK
        self._saved_s = min(RESERVE_S, self._saved_s + CPU_S_A_TICK)

    def seconds_left(self) -> float:
        """Only while it is being spent."""
        return self._empty_at_s - time.thread_time()

    @contextmanager
    def spending(self) -> Iterator[None]:
        # A collection of the whole server's garbage would be charged to whichever script set it off.
        collecting = gc.isenabled()
        gc.disable()
        self._empty_at_s = time.thread_time() + self._saved_s
        try:
            yield
        finally:
            self._saved_s = self.seconds_left()
            if collecting:
                gc.enable()
