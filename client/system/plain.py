"""A window that knows nothing of its system, as used with no display. Each system's own window builds on it."""

import arcade
from pyglet.display.base import Screen

from client.keyboard import Layout

_USUAL_RATE_HZ = 60


class PlainWindow(arcade.Window):
    """Each system's window reports keys by their places, and the wheel's turn away from the user as positive.

    Sizes and positions are in the window's units: points on macOS, and pixels elsewhere.
    """

    ICON_SIDES_PX: tuple[int, ...] = 32, 64

    @classmethod
    def room_on(cls, screen: Screen) -> tuple[int, int]:
        """The largest inside that a window can have, with its frame, beside the task bar or the like."""
        return screen.width, screen.height

    @classmethod
    def magnification(cls, screen: Screen) -> float:
        """How many of the window's units the user has asked for in place of one."""
        return 1

    def read_layout(self) -> Layout:
        return Layout()

    def place_of_code(self, code: int) -> int | None:
        """The place of the key that pyglet calls `user_key(code)`."""
        return None

    def expect_text(self, expected: bool) -> None:
        """An input method, as for Chinese, should take the keys only while there is a field to type in."""

    def refresh_rate_hz(self) -> float:
        """That of the screen which the window is on. Some screens, and virtual ones, report none."""
        mode = self._current_screen().get_mode()
        return mode.rate if mode and mode.rate and mode.rate > 20 else _USUAL_RATE_HZ

    def on_scale(self, scale: float, dpi: int) -> None:
        """arcade follows a change of size, but not a change of pixel density alone."""
        self.viewport = 0, 0, *self.get_size()

    def _current_screen(self) -> Screen:
        (left, top), (width, height) = self.get_location(), self.get_size()
        x, y = left + width // 2, top + height // 2
        screens: list[Screen] = self.display.get_screens()
        holding = [each for each in screens if 0 <= x - each.x < each.width and 0 <= y - each.y < each.height]
        return (holding or screens)[0]
