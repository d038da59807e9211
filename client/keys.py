"""What the keys do in a match. They go by the names of `client.keyboard`, and so by their places."""

from typing import Literal

from shared.sim.spell import Slot
from shared.wire.costume import EmoteName

Action = Slot | EmoteName | Literal["up", "down", "left", "right", "walk", "ready", "shop", "room", "scores", "chat"]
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
    "wave": "Wave",
    "laugh": "Laugh",
    "sulk": "Sulk",
    "cheer": "Cheer",
}

_QWERTY: dict[Action, str] = dict(
    zip(
        ACTION_WORDS,
        ("W", "A", "S", "D", "RMB", "LMB", "SPACE", "Q", "E", "R", "F", "G", "B", "M", "TAB", "ENTER", *"1234"),
        strict=True,
    )
)
PRESETS: dict[Preset, dict[Action, str]] = {
    "qwerty": _QWERTY,
    "azerty": {**_QWERTY, "room": "SEMICOLON"},  # Where AZERTY has its M.
    "trackpad": {**_QWERTY, "up": "UP", "left": "LEFT", "down": "DOWN", "right": "RIGHT", "walk": "LMB", "bolt": "W"},
}
