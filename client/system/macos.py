"""The window on macOS."""

import ctypes
import sys
from typing import Any

import pyglet
from pyglet.app import cocoa
from pyglet.display.base import Screen
from pyglet.libs.darwin import cocoapy

from client.keyboard import Layout
from client.system.macos_events import PLACES, corrected
from client.system.plain import PlainWindow

assert sys.platform == "darwin"

_TITLE_BAR_POINTS = 28
_TERMINATE_CANCEL, _TERMINATE_NOW = 0, 1
_ACTION_DISPLAY, _NO_DEAD_KEYS = 3, 1  # For UCKeyTranslate.

_carbon = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
_carbon.TISCopyCurrentKeyboardLayoutInputSource.restype = ctypes.c_void_p
_carbon.TISGetInputSourceProperty.restype = ctypes.c_void_p
_carbon.LMGetKbdType.restype = ctypes.c_uint8
_carbon.CFDataGetBytePtr.restype = ctypes.c_void_p

_application = cocoa.NSApplication.sharedApplication()


@cocoa._AppDelegate_Implementation._AppDelegate.method("Q@")  # type: ignore[untyped-decorator]
def applicationShouldTerminate_(delegate: object, sender: object) -> int:
    """Cmd+Q, the Dock's Quit and logging out would end the process at once. They now act as the close button."""
    for window in list(pyglet.app.windows):
        window.dispatch_event("on_close")
    return _TERMINATE_CANCEL if pyglet.app.windows else _TERMINATE_NOW


# AppKit notes what a delegate answers to when it is set.
_application.setDelegate_(None)
_application.setDelegate_(pyglet.app.platform_event_loop.appdelegate)  # type: ignore[attr-defined]


class SystemWindow(PlainWindow):
    ICON_SIDES_PX = (256,)

    _nswindow: Any

    @classmethod
    def room_on(cls, screen: Any) -> tuple[int, int]:
        size = screen.get_nsscreen().visibleFrame().size
        return int(size.width), int(size.height) - _TITLE_BAR_POINTS

    def read_layout(self) -> Layout:
        source = ctypes.c_void_p(_carbon.TISCopyCurrentKeyboardLayoutInputSource())
        if not source:
            return Layout()
        wanted = ctypes.c_void_p.in_dll(_carbon, "kTISPropertyUnicodeKeyLayoutData")
        data = ctypes.c_void_p(_carbon.TISGetInputSourceProperty(source, wanted))
        layout = Layout({place: _char(data, code) for code, place in PLACES.items()} if data else None)
        cocoapy.cf.CFRelease(source)
        return layout

    def dispatch_event(self, *event: Any) -> None:
        if mended := corrected(event, _application.currentEvent):
            super().dispatch_event(*mended)

    def _current_screen(self) -> Screen:
        """pyglet's `get_location` is wrong on any screen but the first."""
        screens: list[Any] = self.display.get_screens()
        current = self._nswindow.screen()
        holding: list[Screen] = [each for each in screens if current and current.isEqual_(each.get_nsscreen())]
        return (holding or screens)[0]


def _char(layout_data: ctypes.c_void_p, code: int) -> str:
    text, length, dead_keys = (ctypes.c_uint16 * 4)(), ctypes.c_ulong(), ctypes.c_uint32()
    table, keyboard = ctypes.c_void_p(_carbon.CFDataGetBytePtr(layout_data)), _carbon.LMGetKbdType()
    room = ctypes.byref(dead_keys), ctypes.c_ulong(len(text)), ctypes.byref(length), text
    _carbon.UCKeyTranslate(table, code, _ACTION_DISPLAY, 0, keyboard, _NO_DEAD_KEYS, *room)
    return bytes(text)[: 2 * length.value].decode("utf-16-le", "ignore")
