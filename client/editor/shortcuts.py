"""Key combinations, written as they are shown: "Ctrl+Shift+S". On macOS, Ctrl stands for Cmd."""

import sys

from arcade import key

from client.keyboard import Layout

Chord = tuple[int, int]
"""A key's symbol, and the modifiers that matter."""

_MODIFIERS = {"Ctrl": key.MOD_ACCEL, "Shift": key.MOD_SHIFT, "Alt": key.MOD_ALT | key.MOD_OPTION}
_SYMBOLS = {"[": "BRACKETLEFT", "]": "BRACKETRIGHT", "=": "EQUAL", "-": "MINUS", ",": "COMMA", ".": "PERIOD"}
_SAME_KEYS = {key.NUM_ADD: key.EQUAL, key.PLUS: key.EQUAL, key.NUM_SUBTRACT: key.MINUS}


def chord(keys: str) -> Chord:
    *modifiers, name = keys.split("+")
    symbol = getattr(key, f"KEY_{name}" if name.isdigit() else _SYMBOLS.get(name, name.upper()))
    return symbol, sum(_MODIFIERS[modifier] for modifier in modifiers)


def pressed(symbol: int, modifiers: int) -> Chord:
    """Caps Lock and Num Lock make no difference."""
    return _SAME_KEYS.get(symbol, symbol), sum(bits for bits in _MODIFIERS.values() if modifiers & bits)


def printed(choices: tuple[str, ...], layout: Layout) -> str:
    """The first of the combinations that this keyboard has, with the key as it is printed there."""
    for keys in choices:
        *modifiers, name = keys.split("+")
        if label := layout.shortcut_label(name) if name in _SYMBOLS else name:
            return shown("+".join([*modifiers, label]))
    return shown(choices[0])


def shown(text: str) -> str:
    return text.replace("Ctrl", "Cmd").replace("Alt", "Option") if sys.platform == "darwin" else text
