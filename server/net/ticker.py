"""The one timer that steps every room."""

import asyncio
import time
from collections.abc import Callable

from shared.sim.units import TICK_S

MOST_LAG_S = 4 * TICK_S
"""A shorter delay is made up for. After a longer one the lost ticks are let go, so there is never a burst."""
DOZE_S = 0.5


def next_due(due: float, now: float) -> float:
    return due + TICK_S if now - due < MOST_LAG_S else now + TICK_S


class Ticker:
    """Waking is nearly all that an empty tick costs. So it runs with the one before, and an idle server dozes."""

    def __init__(
        self,
        tick: Callable[[float], None],
        is_idle: Callable[[], bool] = lambda: False,
        next_is_empty: Callable[[], bool] = lambda: False,
    ) -> None:
        self._tick, self._is_idle, self._next_is_empty = tick, is_idle, next_is_empty
        self._due = 0.0
        self._awake = asyncio.Event()
        self._awake.set()

    async def run(self) -> None:
        """uvloop's timers round to a millisecond either way, so each tick is due by the count, not by the last wake."""
        self._due = time.perf_counter()
        while True:
            now = time.perf_counter()
            self._tick(now)
            self._due = next_due(self._due, now)
            if self._is_idle():
                self._awake.clear()
                alarm = asyncio.get_running_loop().call_later(DOZE_S, self.wake)
                await self._awake.wait()
                alarm.cancel()
            elif self._next_is_empty():
                self._tick(now)
                self._due = next_due(self._due, now)
            await asyncio.sleep(self._due - time.perf_counter())

    def wake(self) -> None:
        """Call it before the server stops being idle, so that the batch reaches no room."""
        if self._awake.is_set():
            return
        self._awake.set()
        now = time.perf_counter()
        self._due = max(self._due, now - DOZE_S - MOST_LAG_S)
        while self._due < now:
            self._tick(self._due)
            self._due += TICK_S
