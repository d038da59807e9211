"""Corrects pyglet's events on macOS. It needs nothing of macOS, so it is tested on every system."""

from collections.abc import Callable
from typing import Any

from pyglet.window import key, mouse

_BY_CODE = "asdfhgzxcv<bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `"
PLACES = {code: ord(char) for code, char in enumerate(_BY_CODE) if char != " "}
"""The keys that type, by their virtual key code, which macOS gives to a place whatever the layout."""

_KEY_DOWN, _KEY_UP, _OTHER_MOUSE_DOWN, _OTHER_MOUSE_UP = 10, 11, 25, 26  # Of NSEventType.
_OTHER_BUTTONS = {2: mouse.MIDDLE, 3: mouse.MOUSE4, 4: mouse.MOUSE5}


def corrected(event: tuple[Any, ...], current_ns_event: Callable[[], Any]) -> tuple[Any, ...] | None:
    """Takes an event's name and arguments, and gives those to dispatch in their place."""
    match event:
        case ("on_key_press" | "on_key_release" as name, symbol, modifiers):
            # pyglet goes by the letter, and reports None for one that is not in ASCII.
            if (source := current_ns_event()) and source.type() in (_KEY_DOWN, _KEY_UP):
                symbol = PLACES.get(source.keyCode()) or symbol or key.user_key(source.keyCode())
            return (name, symbol, modifiers) if symbol else None
        case ("on_mouse_press" | "on_mouse_release" as name, x, y, mouse.MIDDLE, modifiers):
            # pyglet calls every button but the first two the middle one.
            if (source := current_ns_event()) and source.type() in (_OTHER_MOUSE_DOWN, _OTHER_MOUSE_UP):
                button = _OTHER_BUTTONS.get(source.buttonNumber())
                return (name, x, y, button, modifiers) if button else None
        case ("on_mouse_scroll", x, y, right, up):
            # pyglet negates the wheel's y, as it rightly does the pointer's.
            return "on_mouse_scroll", x, y, right, -up
    return event
