"""The window on Windows."""

import ctypes
import sys
from ctypes import wintypes
from typing import Any

import pyglet
from pyglet.display.base import Screen
from pyglet.libs.win32 import _user32, constants
from pyglet.window.win32 import Win32EventHandler

from client.keyboard import PLACES, Layout
from client.system.plain import PlainWindow

assert sys.platform == "win32"

# In arcade's "stretch", pyglet scales some positions and sizes twice, and the wheel's not at all.
pyglet.options.dpi_scaling = "real"

_CODE_OF_KEY, _KEY_OF_CODE = 0, 1  # MapVirtualKey's MAPVK_VK_TO_VSC and MAPVK_VSC_TO_VK.
_KEEP_DEAD_KEYS = 4  # Tells ToUnicode not to change what the next key will type.
_USUAL_INPUT_METHOD = 0x10  # IACE_DEFAULT


def _frame(screen: Any) -> wintypes.RECT:
    """How far the frame reaches from each side of the inside: negative for the left and the top."""
    frame = wintypes.RECT()
    _user32.AdjustWindowRectExForDpi(ctypes.byref(frame), constants.WS_OVERLAPPEDWINDOW, False, 0, screen.get_dpi())
    return frame


def _work_area(screen: Any) -> wintypes.RECT:
    area: wintypes.RECT = screen._get_monitor_info().rcWork
    return area


class SystemWindow(PlainWindow):
    _hwnd: int
    _place: int | None = None
    """That of the key whose message is being handled."""
    _high_surrogate = ""
    _expects_text = True

    @classmethod
    def room_on(cls, screen: Screen) -> tuple[int, int]:
        area, frame = _work_area(screen), _frame(screen)
        return area.right - area.left - frame.right + frame.left, area.bottom - area.top - frame.bottom + frame.top

    @classmethod
    def magnification(cls, screen: Screen) -> float:
        return screen.get_scale()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Windows puts each new window further down and right, even where it then runs under the task bar.
        area, frame, room = _work_area(self.screen), _frame(self.screen), self.room_on(self.screen)
        left, top = area.left + (room[0] - self.width) // 2, area.top + (room[1] - self.height) // 2
        self.set_location(left - frame.left, top - frame.top)

    def read_layout(self) -> Layout:
        chars, nothing_held, text = {}, (ctypes.c_uint8 * 256)(), ctypes.create_unicode_buffer(8)
        for code, place in PLACES.items():
            virtual_key = _user32.MapVirtualKeyW(code, _KEY_OF_CODE)
            # A dead key gives -1, and the accent by itself.
            length = ctypes.windll.user32.ToUnicode(virtual_key, code, nothing_held, text, len(text), _KEEP_DEAD_KEYS)
            chars[place] = text.value[: abs(length)][-1:]
        return Layout(chars)

    def place_of_code(self, code: int) -> int | None:
        return PLACES.get(_user32.MapVirtualKeyW(code, _CODE_OF_KEY))

    def expect_text(self, expected: bool) -> None:
        if expected != self._expects_text:
            self._expects_text = expected
            ctypes.windll.imm32.ImmAssociateContextEx(wintypes.HWND(self._hwnd), None, _USUAL_INPUT_METHOD * expected)

    def set_vsync(self, vsync: bool) -> None:
        """pyglet leaves a window's frames to the compositor, which then shows some twice and drops others."""
        super().set_vsync(vsync)
        self.context.set_vsync(vsync)

    def dispatch_event(self, event: str, *args: Any) -> None:
        if self._place and event in ("on_key_press", "on_key_release"):
            args, self._place = (self._place, *args[1:]), None
        elif event == "on_text" and "\ud800" <= args[0] <= "\udfff":  # An emoji comes as two messages.
            pair, self._high_surrogate = self._high_surrogate + args[0], args[0] if args[0] < "\udc00" else ""
            args = (pair.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"),)
        super().dispatch_event(event, *args)

    @Win32EventHandler(constants.WM_KEYDOWN)
    @Win32EventHandler(constants.WM_KEYUP)
    @Win32EventHandler(constants.WM_SYSKEYDOWN)
    @Win32EventHandler(constants.WM_SYSKEYUP)
    def _event_key(self, message: int, virtual_key: int, flags: int) -> int | None:
        self._place = PLACES.get(flags >> 16 & 0x1FF)  # With the bit that tells the keypad's "/" from the other.
        result: int | None = super()._event_key(message, virtual_key, flags)
        self._place = None
        return result
