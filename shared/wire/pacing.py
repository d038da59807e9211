"""Turns what the players hold into one numbered input a tick, at the pace that the server takes them."""

from collections import deque

from shared.sim.inputs import IDLE, Input
from shared.sim.units import TICK_HZ, TICK_S
from shared.wire.inputs import Intents

_WANTED_DEPTH = 1.5
_PACE_PER_INPUT = 0.015
_BRISK_ROUND_TRIP_TICKS = 24
_MOST_TRIM = 0.15
_MOST_CATCH_UP_TICKS = 12
_KEPT_INPUTS = 3 * TICK_HZ
"""Prediction replays those that the server has yet to apply, so this is the longest round trip that it can bridge."""
_INTENT_LASTS_S = 0.5
_FRAME_WAIT_S = 1.2 * TICK_S
_NEARLY_DUE = 0.9
"""When ticks come a little slower than frames, a few frames have none. If a wizard sets off in one of those, the tick
is taken early, so that the key is still answered in that frame."""


def _sets_off(before: Input, after: Input) -> bool:
    return not (before.move_x or before.move_y) and bool(after.move_x or after.move_y)


class InputPacer:
    def __init__(self, now: float) -> None:
        self.newest = 0
        """The number of the last input in `recent`. The first of all is 1."""
        self.recent: deque[Intents] = deque(maxlen=_KEPT_INPUTS)
        self._intents: Intents = (IDLE,)
        self._intent_at = now
        self._sampled_at = now
        self._tick_s = TICK_S
        self._depths: deque[int] = deque(maxlen=30)

    def steer(self, intents: Intents, now: float) -> None:
        if any(map(_sets_off, self._intents, intents)) and _NEARLY_DUE < self.tick_share(now) < 1:
            self._sampled_at = now - (2 - _NEARLY_DUE) * self._tick_s
        self._intents, self._intent_at = intents, now
        self._sample(now)

    def keep_going(self, now: float) -> None:
        """Between slow frames. A tick that has only just come is left to the next frame, which may have a new key."""
        if now - self._intent_at > _INTENT_LASTS_S:
            # The window is frozen, so the keys may be long released.
            self._intents = tuple(it._replace(move_x=0, move_y=0, buttons=0) for it in self._intents)
        self._sample(now - _FRAME_WAIT_S)

    def _sample(self, now: float) -> None:
        self._sampled_at = max(self._sampled_at, now - _MOST_CATCH_UP_TICKS * self._tick_s)
        while now - self._sampled_at >= self._tick_s:
            self._sampled_at += self._tick_s
            self.newest += 1
            self.recent.append(self._intents)

    def tick_share(self, now: float) -> float:
        """How far it is from the newest input to the next."""
        return min(1.0, max(0.0, (now - self._sampled_at) / self._tick_s))

    def server_reported(self, depth: int, applied_input: int) -> None:
        """Trims the pace, so that the server's buffer is all but empty in its leanest moments."""
        self._depths.append(depth)
        lean = sorted(self._depths)[len(self._depths) // 10]
        # A trim shows only a round trip later. On a long one it must be gentler, or the pace swings to and fro.
        pace_per_input = _PACE_PER_INPUT / max(1, (self.newest - applied_input) / _BRISK_ROUND_TRIP_TICKS)
        self._tick_s = TICK_S / (1 + max(-_MOST_TRIM, min(_MOST_TRIM, (_WANTED_DEPTH - lean) * pace_per_input)))
