"""The main loop: one frame for each refresh of the screen, until the window closes or the game is told to end."""

import signal
import time

import arcade
import pyglet

from client.system.plain import PlainWindow

HIDDEN_RATE_HZ = 10
"""A minimised game draws nothing, but must still read its server's news."""

_EAGERNESS = 1.005
"""The timer runs a little faster than the screen, so that where there is vsync, that is what sets the pace."""
_AFTER_MOVING_S = 0.5
_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


class Pace:
    """When frames are due. Each counts from when the last was due, so a timer's lateness does not add up."""

    def __init__(self, rate_hz: float) -> None:
        self.rate_hz = rate_hz
        self._due = 0.0

    def next_due(self, started: float) -> float:
        """After a frame that came far too late, it starts afresh and does not hurry to catch up."""
        period_s = 1 / (self.rate_hz * _EAGERNESS)
        self._due = (self._due if abs(started - self._due) < period_s / 2 else started) + period_s
        return self._due


class Frames:
    """Takes the place of arcade's own timer, which is fixed at 60 Hz and skips a frame that comes a little early."""

    def __init__(self, window: PlainWindow) -> None:
        self._window = window
        self._shown, self._hidden = Pace(window.refresh_rate_hz()), Pace(HIDDEN_RATE_HZ)
        self._pace = self._shown
        self._last_frame = time.perf_counter()
        self._ending = False

    def run(self) -> None:
        for number in _ENDING_SIGNALS:
            signal.signal(number, self._end_soon)
        pyglet.clock.unschedule(self._window._dispatch_frame)
        pyglet.clock.schedule_once(self._frame, 0)
        self._window.push_handlers(self)
        arcade.run()

    def on_hide(self) -> None:
        self._pace = self._hidden

    def on_show(self) -> None:
        self._pace = self._shown

    def on_move(self, x: int, y: int) -> None:
        """Asking for the screens is slow, so it waits until the window is at rest."""
        pyglet.clock.unschedule(self._follow_screen)
        pyglet.clock.schedule_once(self._follow_screen, _AFTER_MOVING_S)

    def _follow_screen(self, _: float) -> None:
        if not self._window.closed:
            self._shown.rate_hz = self._window.refresh_rate_hz()

    def _end_soon(self, number: int, _: object) -> None:
        """Between frames, when nothing is half done. A second signal is for a game that hangs."""
        self._ending = True
        signal.signal(number, signal.default_int_handler)

    def _frame(self, _: float) -> None:
        window, now = self._window, time.perf_counter()
        if self._ending or window.closed:
            arcade.exit()
            return
        # With no delay at all, pyglet would run frame after frame and never read an event.
        pyglet.clock.schedule_once(self._frame, max(self._pace.next_due(now) - now, 1e-4))
        seconds, self._last_frame = now - self._last_frame, now
        window.dispatch_event("on_update", seconds)
        if self._pace is self._shown and not window.closed:
            window.draw(seconds)
