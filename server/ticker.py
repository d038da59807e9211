"""The one timer that steps every room."""

import asyncio
import time
from collections.abc import Callable

from shared.sim.units import TICK_S

MOST_LAG_S = 4 * TICK_S
"""A shorter delay is made up for. After a longer one the lost ticks are let go, so there is never a burst."""


def next_due(due: float, now: float) -> float:
    return due + TICK_S if now - due < MOST_LAG_S else now + TICK_S


async def keep_ticking(tick: Callable[[float], None]) -> None:
    """uvloop's timers round to a millisecond either way, so each tick is due by the count, not by the last wake."""
    due = time.perf_counter()
    while True:
        now = time.perf_counter()
        tick(now)
        due = next_due(due, now)
        await asyncio.sleep(due - time.perf_counter())
