"""From keys and the mouse to what the wizard should do."""

import math
from typing import Literal

import arcade
from pyglet.window import key

from shared.sim.inputs import Input
from shared.sim.spell import SLOTS, Slot

Action = Slot | Literal["up", "down", "left", "right", "walk", "ready", "shop", "room", "scores", "chat"]

DEFAULT_KEYS: dict[Action, str] = {
    "up": "W",
    "left": "A",
    "down": "S",
    "right": "D",
    "walk": "RMB",
    "bolt": "LMB",
    "escape": "SPACE",
    "strike": "Q",
    "guard": "E",
    "control": "R",
    "heavy": "F",
    "ready": "G",
    "shop": "B",
    "room": "M",
    "scores": "TAB",
    "chat": "ENTER",
}

MOUSE_NAMES = {arcade.MOUSE_BUTTON_LEFT: "LMB", arcade.MOUSE_BUTTON_RIGHT: "RMB", arcade.MOUSE_BUTTON_MIDDLE: "MMB"}

CAST_KEPT_S = 0.25
"""A tap is held this long, so one that comes just before its cooldown ends is not lost."""


def key_name(symbol: int) -> str:
    return "ENTER" if symbol in (key.ENTER, key.NUM_ENTER) else key.symbol_string(symbol)


class Controls:
    def __init__(self, keys: dict[Action, str]) -> None:
        self.keys = keys
        self.held: set[Action] = set()
        self._taps: dict[Action, float] = {}

    def action_of(self, name: str) -> Action | None:
        return next((action for action, bound in self.keys.items() if bound == name), None)

    def label(self, action: Action) -> str:
        name = self.keys[action]
        return name if name in MOUSE_NAMES.values() else name.strip("_").capitalize()

    def press(self, action: Action) -> None:
        self.held.add(action)
        self._taps[action] = CAST_KEPT_S

    def release(self, action: Action) -> None:
        self.held.discard(action)

    def release_all(self) -> None:
        self.held.clear()
        self._taps.clear()

    def move(self) -> tuple[float, float]:
        held = self.held
        return ("right" in held) - ("left" in held), ("down" in held) - ("up" in held)

    def intent(self, aim: tuple[float, float], elapsed_s: float) -> Input:
        """`aim` is the pointer, in tiles from the wizard."""
        move = self.move()
        if "walk" in self.held and move == (0, 0) and math.hypot(*aim) > 0.3:
            move = aim[0] * 4, aim[1] * 4
        buttons = sum(1 << index for index, slot in enumerate(SLOTS) if slot in self.held or slot in self._taps)
        self._taps = {action: left_s - elapsed_s for action, left_s in self._taps.items() if left_s > elapsed_s}
        return Input.of(move, aim, buttons)
