"""Keys by their place on the keyboard, and what a layout prints on them.

A key that types goes by the symbol that a US keyboard has in its place, so W is above S on any layout. The window's key
events carry these. Every other key, such as Tab or F5, keeps pyglet's symbol.
"""

import string
from collections.abc import Mapping

from pyglet.window import key, mouse

MOUSE_NAMES = {mouse.LEFT: "LMB", mouse.RIGHT: "RMB", mouse.MIDDLE: "MMB", mouse.MOUSE4: "MB4", mouse.MOUSE5: "MB5"}

# pyglet's symbol for a printable ASCII character is its code. "<" is the key beside the left Shift that the US lacks.
_ROWS = {0x02: "1234567890-=", 0x10: "qwertyuiop[]", 0x1E: "asdfghjkl;'`", 0x2B: "\\zxcvbnm,./", 0x56: "<"}
PLACES = {first + column: ord(char) for first, row in _ROWS.items() for column, char in enumerate(row)}
"""The keys that type, by their PC scan code. Windows reports that code, and X11 reports it plus 8."""

_SHORTCUT_CHARS = set(string.ascii_lowercase + "[]=+-,.")


def key_name(symbol: int) -> str:
    """As in the settings file."""
    if key._0 <= symbol <= key._9:
        return chr(symbol)
    return "ENTER" if symbol in (key.ENTER, key.NUM_ENTER) else key.symbol_string(symbol).upper()


def symbol_named(name: str) -> int | None:
    symbol = getattr(key, f"_{name}" if name.isdecimal() else name, None)
    return symbol if isinstance(symbol, int) else None


def is_key_name(name: str) -> bool:
    """A key that pyglet has no name for goes by its code."""
    nameless = name.isdecimal() or name.startswith("USER_KEY(")
    return nameless or name in MOUSE_NAMES.values() or symbol_named(name) is not None


class Layout:
    def __init__(self, chars: Mapping[int, str] | None = None) -> None:
        """`chars` is what each place types without Shift. A place that is left out is as on a US keyboard."""
        typed = {place: char for place, char in (chars or {}).items() if char.strip() and char.isprintable()}
        self._chars = {place: typed.get(place, chr(place)).lower() for place in PLACES.values()}

    def place_of(self, char: str) -> int | None:
        """The key that types it without Shift."""
        return next((place for place, typed in self._chars.items() if typed == char), None)

    def label(self, name: str) -> str:
        """What is printed on the key or mouse button of that name."""
        symbol = symbol_named(name)
        if symbol is None or symbol not in self._chars:
            return name if name in MOUSE_NAMES.values() else name.strip("_").replace("_", " ").capitalize()
        if key._0 <= symbol <= key._9:  # AZERTY has the digits too, with Shift.
            return chr(symbol)
        char = self._chars[symbol]
        return char.upper() if len(char.upper()) == 1 else char  # Or ß would become SS.

    def shortcut(self, symbol: int) -> int:
        """What the key means in a shortcut such as Ctrl+Z, which follows the letter and not the place.

        A key with nothing on it that shortcuts use stands for its US letter, which a Russian keyboard also shows.
        """
        char = self._chars.get(symbol)
        if char is None or key._0 <= symbol <= key._9:
            return symbol
        letter_is_elsewhere = chr(symbol).isalpha() and self.place_of(chr(symbol)) is not None
        return ord(char[0]) if char in _SHORTCUT_CHARS or letter_is_elsewhere else symbol

    def shortcut_label(self, char: str) -> str | None:
        """What is printed on the key that means this punctuation mark in a shortcut, if any does."""
        meanings = {ord(char), key.PLUS} if char == "=" else {ord(char)}  # They share a key in the US.
        labels = [self.label(key_name(place)) for place in self._chars if self.shortcut(place) in meanings]
        return min(labels, key=lambda label: label not in _SHORTCUT_CHARS, default=None)
