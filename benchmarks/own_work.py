"""Times a frame's "own work": the main thread's CPU time outside OpenGL's calls."""

import time
from collections.abc import Callable
from typing import Any

import arcade  # noqa: F401 (until it has loaded OpenGL, `gl` is only an empty stand-in)
import pyglet
from pyglet import gl


class OwnWork:
    """A stopwatch that stands still inside OpenGL."""

    def __init__(self) -> None:
        # The game runs without pyglet's error checks. Each is a GL call inside another, and would be taken off twice.
        assert not pyglet.options.debug_gl
        self._in_gl_s = 0.0
        for name in dir(gl):
            if name.startswith("gl") and name[2:3].isupper():
                setattr(gl, name, self._timed(getattr(gl, name)))

    def now_ms(self) -> float:
        return 1000 * (time.thread_time() - self._in_gl_s)

    def _timed(self, call: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*args: Any) -> Any:
            start_s = time.thread_time()
            result = call(*args)
            self._in_gl_s += time.thread_time() - start_s
            return result

        return timed
