"""The window on Linux. Under Wayland it runs through XWayland."""

import ctypes
import sys
from typing import Any

import pyglet
from pyglet.display.base import Screen
from pyglet.libs.x11 import xlib
from pyglet.window import key

from client.keyboard import PLACES, Layout
from client.system.plain import PlainWindow

assert sys.platform != "win32"
assert sys.platform != "darwin"

pyglet.options.dpi_scaling = "real"

_KEYCODE_OFFSET = 8
_CORE_KEYBOARD = 0x100  # XkbUseCoreKbd
_GROUP_SHIFT = 13  # Where the layout's number is in an event's state.
_DEAD_KEYS = dict(enumerate("`´^~¯˘˙¨˚˝ˇ¸˛", start=0xFE50))
_KEYPAD = range(0xFF80, 0xFFBE)


class SystemWindow(PlainWindow):
    _x_display: Any
    _x_ic: Any

    @classmethod
    def magnification(cls, screen: Screen) -> float:
        return screen.get_scale()

    def read_layout(self) -> Layout:
        state = (ctypes.c_uint8 * 32)()  # An XkbStateRec, which starts with the number of the layout in use.
        xlib._lib.XkbGetState(self._x_display, _CORE_KEYBOARD, state)
        return Layout({place: self._char(code + _KEYCODE_OFFSET, state[0]) for code, place in PLACES.items()})

    def place_of_code(self, code: int) -> int | None:
        return PLACES.get(code - _KEYCODE_OFFSET)

    def on_deactivate(self) -> None:
        """pyglet would take a key that is let go in another window as still held, and drop its next press."""
        self.pressed_keys: set[int] = set()

    def _char(self, keycode: int, group: int) -> str:
        event = xlib.XKeyEvent(
            type=xlib.KeyPress, display=self._x_display, keycode=keycode, state=group << _GROUP_SHIFT
        )
        text, keysym = ctypes.create_string_buffer(32), xlib.KeySym()
        xlib.XLookupString(event, text, 0, ctypes.byref(keysym), None)
        if keysym.value <= 0xFF:
            return chr(keysym.value)
        if keysym.value in _DEAD_KEYS or not self._x_ic:  # pyglet makes an input context only in a UTF-8 locale.
            return _DEAD_KEYS.get(keysym.value, "")
        length = xlib.Xutf8LookupString(self._x_ic, event, text, len(text), None, ctypes.byref(ctypes.c_int()))
        return text.raw[:length].decode(errors="ignore")

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int | None]:
        text, symbol = super()._event_text_symbol(event)
        keycode = event.xkey.keycode
        if keycode and symbol not in _KEYPAD:
            # Without the modifiers, or Shift would turn Tab and Alt into other keys, even between press and release.
            bare = xlib.XLookupKeysym(event.xkey, 0)
            symbol = self.place_of_code(keycode) or (bare if bare in key._key_names else symbol)
        return text, symbol
