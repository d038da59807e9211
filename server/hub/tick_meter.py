"""How well the server is keeping up with 60 ticks a second."""

from collections import deque

from shared.sim.units import TICK_HZ, TICK_S

RATE_WINDOW_S = 5
_LONGEST_COUNTED_GAP_S = 4 * TICK_S
_OVERRUN_GAP_S = 1.1 * TICK_S
_GAP_MEMORY_TICKS = 2 * TICK_HZ


class TickMeter:
    def __init__(self) -> None:
        self.ticks = 0
        self._times: deque[float] = deque(maxlen=2 * RATE_WINDOW_S * TICK_HZ)
        self._usual_gap_s = TICK_S

    def count(self, now: float) -> None:
        if self._times:
            # One long stall counts as a short one: it is a run of slow ticks that shows too much work.
            gap_s = min(now - self._times[-1], _LONGEST_COUNTED_GAP_S)
            self._usual_gap_s += (gap_s - self._usual_gap_s) / _GAP_MEMORY_TICKS
        self._times.append(now)
        self.ticks += 1

    @property
    def overrunning(self) -> bool:
        return self._usual_gap_s > _OVERRUN_GAP_S

    def rate_hz(self, now: float) -> float:
        window_s = min(RATE_WINDOW_S, now - self._times[0]) if self._times else 0
        return round(sum(at > now - window_s for at in self._times) / window_s, 1) if window_s else 0
