"""What the keys do. A key goes by pyglet's name for it, and a mouse button is LMB, RMB or MMB."""

import sys
from typing import Literal

from pyglet.window import key, mouse

from shared.sim.spell import Slot

Action = Slot | Literal["up", "down", "left", "right", "walk", "ready", "shop", "room", "scores", "chat"]
Preset = Literal["qwerty", "azerty", "trackpad"]

ACTION_WORDS: dict[Action, str] = {
    "up": "Up",
    "left": "Left",
    "down": "Down",
    "right": "Right",
    "walk": "Walk to the pointer",
    "bolt": "Bolt",
    "escape": "Escape spell",
    "strike": "Strike",
    "guard": "Guard",
    "control": "Control",
    "heavy": "Heavy",
    "ready": "Ready",
    "shop": "Shop",
    "room": "Room",
    "scores": "Scores",
    "chat": "Chat",
}
MOUSE_NAMES = {mouse.LEFT: "LMB", mouse.RIGHT: "RMB", mouse.MIDDLE: "MMB"}

_QWERTY: dict[Action, str] = dict(
    zip(
        ACTION_WORDS,
        ("W", "A", "S", "D", "RMB", "LMB", "SPACE", "Q", "E", "R", "F", "G", "B", "M", "TAB", "ENTER"),
        strict=True,
    )
)
_TRACKPAD: dict[Action, str] = {
    "up": "UP",
    "left": "LEFT",
    "down": "DOWN",
    "right": "RIGHT",
    "walk": "LMB",
    "bolt": "W",
}
_AZERTY_CAPS = {"W": "Z", "Z": "W", "A": "Q", "Q": "A", "SEMICOLON": "M", "M": "COMMA"}
"""What is printed on an AZERTY keyboard in the place of each QWERTY key."""


def preset_keys(preset: Preset, platform: str = sys.platform) -> dict[Action, str]:
    """pyglet reports the letter on Windows and X11, but on macOS the place, by its QWERTY name."""
    if preset == "trackpad":
        return _QWERTY | _TRACKPAD
    if preset == "azerty":
        by_place = _QWERTY.copy()
        by_place["room"] = "SEMICOLON"
        caps = {} if platform == "darwin" else _AZERTY_CAPS
        return {action: caps.get(name, name) for action, name in by_place.items()}
    return dict(_QWERTY)


def key_label(name: str, preset: Preset, platform: str = sys.platform) -> str:
    if preset == "azerty" and platform == "darwin":
        name = _AZERTY_CAPS.get(name, name)
    return name if name in MOUSE_NAMES.values() else name.strip("_").replace("_", " ").capitalize()


def key_name(symbol: int) -> str:
    return "ENTER" if symbol in (key.ENTER, key.NUM_ENTER) else key.symbol_string(symbol)


def is_key_name(name: str) -> bool:
    """A key that pyglet has no name for goes by its code."""
    nameless = name.isdecimal() or name.startswith("USER_KEY(")
    return nameless or name in MOUSE_NAMES.values() or isinstance(getattr(key, name, None), int)
