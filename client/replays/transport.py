"""What the viewer's buttons and keys do to the time: pause, speed, steps, jumps, and the stretch marked for a clip."""

from client.replays.clips.order import LONGEST_S, RECENT_S, SHORTEST_S
from client.replays.showing import Showing
from shared.replay.reader import Replay
from shared.sim.units import TICK_S, ticks

SPEEDS = 0.25, 0.5, 1.0, 2.0, 4.0, 8.0

_FRAME_TICKS = 2
_LONGEST_FRAME_S = 0.1
_LEAD_IN_TICKS = ticks(3)
_JUST_PASSED_TICKS = ticks(1)


class Transport:
    def __init__(self, replay: Replay, showing: Showing) -> None:
        self.speed = 1.0
        self.is_paused = False
        self.marked: tuple[float, float] | None = None
        self._showing, self._length = showing, replay.last_tick
        self._stops = [max(0, mark.tick - _LEAD_IN_TICKS * (mark.kind != "round")) for mark in replay.marks]
        self._wanted: float | None = None
        self._steps = 0

    @property
    def tick(self) -> float:
        return self._showing.playback.tick if self._wanted is None else self._wanted

    @property
    def clip(self) -> tuple[float, float]:
        """With nothing marked, it is what has just been seen."""
        first = max(0, self.tick - ticks(RECENT_S))
        return self.marked or (first, min(first + ticks(RECENT_S), self._length))

    def advance(self, seconds: float, *, is_held: bool) -> None:
        """It is held while the timeline is dragged, or a dialog is open."""
        if self._wanted is not None:
            self._showing.seek(self._wanted)
        if self._steps:
            self._showing.advance(self._steps * _FRAME_TICKS * TICK_S)
        else:
            self._showing.advance(0 if self.is_paused or is_held else min(seconds, _LONGEST_FRAME_S), self.speed)
        self._wanted, self._steps = None, 0
        self.is_paused |= self._showing.playback.has_ended

    def seek(self, tick: float) -> None:
        """It waits for the next frame, since a drag asks for many in each."""
        self._wanted, self._steps = min(max(tick, 0), self._length), 0

    def toggle(self) -> None:
        if self.is_paused and self.tick >= self._length:
            self.seek(0)
        self.is_paused ^= True

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def step(self, frames: int) -> None:
        """Forwards it plays, so that the frame has its sparks."""
        self.is_paused = True
        if frames > 0:
            self._steps += frames
        else:
            self.seek(self.tick + (self._steps + frames) * _FRAME_TICKS)

    def jump(self, way: int) -> None:
        """To the next round, or to just before the next death or score. Or to the one before."""
        if way > 0:
            self.seek(min((stop for stop in self._stops if stop > self.tick), default=self._length))
        else:
            self.seek(max((stop for stop in self._stops if stop < self.tick - _JUST_PASSED_TICKS), default=0))

    def mark_start(self) -> None:
        first = max(0, min(self.tick, self._length - ticks(SHORTEST_S)))
        keeps_end = self.marked and _is_a_clip(first, self.marked[1])
        self.marked = first, self.marked[1] if self.marked and keeps_end else min(first + ticks(RECENT_S), self._length)

    def mark_end(self) -> None:
        last = min(self._length, max(self.tick, ticks(SHORTEST_S)))
        first = self.marked[0] if self.marked and self.marked[0] <= last - ticks(SHORTEST_S) else last - ticks(RECENT_S)
        self.marked = max(0, first, last - ticks(LONGEST_S)), last


def _is_a_clip(first: float, last: float) -> bool:
    return ticks(SHORTEST_S) <= last - first <= ticks(LONGEST_S)
