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
        self._is_dozing = False
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._failure: asyncio.Future[None] = self._loop.create_future()

    async def run(self) -> None:
        """The ticks themselves are the timer's callbacks, which cost less than waking a task for each."""
        self._due = time.perf_counter()
        self._step()
        try:
            await self._failure
        finally:
            self._is_dozing = False
            if self._timer:
                self._timer.cancel()

    def wake(self) -> None:
        """Call it before the server stops being idle, so that the batch reaches no room."""
        if self._is_dozing and self._timer:
            self._timer.cancel()
            self._step()

    def _step(self) -> None:
        """uvloop's timers round to a millisecond either way, so each tick is due by the count, not by the last wake."""
        now = time.perf_counter()
        try:
            if self._is_dozing:
                self._is_dozing, self._due = False, max(self._due, now - DOZE_S - MOST_LAG_S)
                while self._due < now:
                    self._tick(self._due)
                    self._due += TICK_S
            else:
                self._take_turn(now)
        except Exception as error:
            self._failure.set_exception(error)
        else:
            wait_s = DOZE_S if self._is_dozing else self._due - time.perf_counter()
            self._timer = self._loop.call_later(wait_s, self._step)

    def _take_turn(self, now: float) -> None:
        self._tick(now)
        self._due = next_due(self._due, now)
        self._is_dozing = self._is_idle()
        if not self._is_dozing and self._next_is_empty():
            self._tick(now)
            self._due = next_due(self._due, now)
