"""From keys, the mouse and a gamepad to what the wizard should do."""

import math
from collections.abc import Callable

from client.gamepad import Gamepad
from client.keyboard import Layout
from client.keys import Action
from client.settings import Settings
from shared.sim.inputs import Input
from shared.sim.spell import SLOTS

Point = tuple[float, float]

PAD_ACTIONS: dict[str, tuple[Action, str]] = {
    "righttrigger": ("bolt", "RT"),
    "lefttrigger": ("escape", "LT"),
    "rightshoulder": ("strike", "RB"),
    "leftshoulder": ("guard", "LB"),
    "a": ("control", "A"),
    "x": ("heavy", "X"),
    "y": ("ready", "Y"),
    "b": ("shop", "B"),
    "dpup": ("room", "↑"),
    "dpleft": ("wave", "←"),
    "dpright": ("laugh", "→"),
    "dpdown": ("sulk", "↓"),
    "rightstick": ("cheer", "RS"),
    "back": ("scores", "Back"),
}

WALKING: tuple[Action, ...] = ("up", "left", "down", "right", "walk")

CAST_KEPT_S = 0.25
"""A tap is held this long, so one that comes just before its cooldown ends is not lost."""

PAD_REACH_TILES = 8
_BUTTONS: dict[str, int] = {slot: 1 << index for index, slot in enumerate(SLOTS)}
_ARRIVED_TILES = 0.15


class Controls:
    def __init__(self, settings: Settings, layout: Callable[[], Layout] = Layout) -> None:
        self.held: set[Action] = set()
        self.pad: Gamepad | None = None
        self.is_in_a_menu = False
        """Then the sticks work the widgets, and not the wizard."""
        self.on_pad = False
        """Whether the gamepad was used more lately than the mouse, and so does the aiming."""
        self.aim: Point = (1.0, 0.0)
        """In tiles from the wizard."""
        self.destination: Point | None = None
        self._layout = layout
        self._taps: dict[Action, float] = {}
        self.use(settings)

    def use(self, settings: Settings) -> None:
        self._keys, self._preset = settings.bindings, settings.preset

    def action_of(self, name: str) -> Action | None:
        return next((action for action, bound in self._keys.items() if bound == name), None)

    def label(self, action: Action) -> str:
        on_pad = dict(PAD_ACTIONS.values()) if self.on_pad else {}
        return on_pad.get(action) or self._layout().label(self._keys[action])

    def how_to_move(self) -> str:
        if self.on_pad:
            return "The left stick moves, and the right one aims."
        if self._preset == "trackpad":
            return "Click to move, and point to aim."
        ways: tuple[Action, ...] = ("up", "left", "down", "right")
        return f"{' '.join(map(self.label, ways))} to move, mouse to aim."

    def press(self, action: Action) -> None:
        self.held.add(action)
        self._taps[action] = CAST_KEPT_S

    def release(self, action: Action) -> None:
        self.held.discard(action)

    def release_all(self) -> None:
        self.held.clear()
        self._taps.clear()
        self.destination = None

    def move(self) -> Point:
        held = self.held
        by_keys = ("right" in held) - ("left" in held), ("down" in held) - ("up" in held)
        return by_keys if by_keys != (0, 0) else self._sticks()[0]

    def intent(self, me: Point | None, pointer: Point, elapsed_s: float) -> Input:
        """Both points are in the world."""
        move = self.move()
        buttons = sum([_BUTTONS.get(action, 0) for action in self.held.union(self._taps)])
        if "walk" in self.held or self._taps.pop("walk", 0.0):
            self.destination = pointer
        elif self._preset != "trackpad":
            self.destination = None
        self._taps = {action: left_s - elapsed_s for action, left_s in self._taps.items() if left_s > elapsed_s}
        if me is None:
            self.destination = None
            return Input.of(move, self.aim, buttons)

        self._choose_aim(me, pointer)
        if self.destination and move == (0, 0) and math.dist(self.destination, me) > _ARRIVED_TILES:
            move = (self.destination[0] - me[0]) * 3, (self.destination[1] - me[1]) * 3
        else:
            self.destination = None
        return Input.of(move, self.aim, buttons)

    def _sticks(self) -> tuple[Point, Point]:
        return (self.pad.move, self.pad.aim) if self.pad and not self.is_in_a_menu else ((0, 0), (0, 0))

    def _choose_aim(self, me: Point, pointer: Point) -> None:
        """A stick that is let go keeps its aim, so that the thumb is free for the buttons."""
        move, aim = self._sticks()
        self.on_pad |= aim != (0, 0) or move != (0, 0)
        if not self.on_pad:
            self.aim = pointer[0] - me[0], pointer[1] - me[1]
        elif (tilt := math.hypot(*aim)) > 0.4:
            self.aim = aim[0] * PAD_REACH_TILES, aim[1] * PAD_REACH_TILES
        elif tilt == 0 and (length := math.hypot(*self.aim)):
            self.aim = self.aim[0] / length * PAD_REACH_TILES, self.aim[1] / length * PAD_REACH_TILES
