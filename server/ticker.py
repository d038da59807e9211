"""The one timer that steps every room, and how well it is keeping up."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from shared.sim.units import TICK_HZ, TICK_S

MOST_LAG_S = 4 * TICK_S
"""A shorter delay is made up for. After a longer one the lost ticks are let go, so there is never a burst."""
RATE_WINDOW_S = 5
DOZE_S = 0.5

_OVERRUN_GAP_S = 1.1 * TICK_S
_GAP_MEMORY_TICKS = 2 * TICK_HZ


class Pulse:
    def __init__(self) -> None:
        self.ticks = 0
        self._times: deque[float] = deque(maxlen=2 * RATE_WINDOW_S * TICK_HZ)
        self._usual_gap_s = TICK_S

    def beat(self, now: float) -> None:
        if self._times:
            # One long stall counts as a short one: it is a run of slow ticks that shows too much work.
            gap_s = min(now - self._times[-1], MOST_LAG_S)
            self._usual_gap_s += (gap_s - self._usual_gap_s) / _GAP_MEMORY_TICKS
        self._times.append(now)
        self.ticks += 1

    @property
    def overrunning(self) -> bool:
        return self._usual_gap_s > _OVERRUN_GAP_S

    def rate_hz(self, now: float) -> float:
        window_s = min(RATE_WINDOW_S, now - self._times[0]) if self._times else 0
        return round(sum(at > now - window_s for at in self._times) / window_s, 1) if window_s else 0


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
