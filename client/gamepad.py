"""Gamepads, which may be plugged in and out at any moment, and which seat each has."""

import contextlib
import math
import sys
from collections.abc import Callable
from typing import Any

from pyglet.math import Vec2

DEAD_ZONE = 0.2

_PRESSED_AT = 0.5
_RELEASED_AT = 0.35

OnButton = Callable[["Gamepad", str, bool], None]
"""Gets pyglet's names. A trigger counts as a button, and so does each way of the pad and of the left stick."""


def take_known_value(self: Any, hid_device: object, hid_value: Any) -> None:
    """In place of pyglet's on macOS, which raises `KeyError` for a field such as a PlayStation pad's gyroscope."""
    if control := self._controls.get(hid_value.element.cookie):
        control.value = hid_value.intvalue


class Gamepad:
    """Reads pyglet's events rather than its attributes, whose y axis points up on Windows and down elsewhere."""

    def __init__(self, controller: Any, on_button: OnButton) -> None:
        self.controller = controller
        """pyglet's. A pad that comes back may have a new one."""
        self.is_connected = True
        self.move = self.aim = (0.0, 0.0)
        """As in the world, y runs down."""
        self.held: set[str] = set()
        self._on_button = on_button

    def drop_out(self) -> None:
        self.is_connected = False
        self.move = self.aim = (0.0, 0.0)
        for button in list(self.held):
            self._set(button, down=False)

    def on_stick_motion(self, controller: object, stick: str, vector: Vec2) -> None:
        length = math.hypot(vector.x, vector.y)
        scale = min(1.0, (length - DEAD_ZONE) / (0.95 - DEAD_ZONE)) / length if length > DEAD_ZONE else 0.0
        x, y = vector.x * scale, -vector.y * scale
        if stick != "leftstick":
            self.aim = x, y
            return
        self.move = x, y
        ways = {"stickleft": -x, "stickright": x, "stickup": -y, "stickdown": y}
        # One way at a time, and the one that is held keeps its turn, so that a diagonal is not a run of steps.
        chosen = next((way for way in ways if way in self.held), None) or max(ways, key=ways.__getitem__)
        self._lean(chosen, ways[chosen])

    def on_button_press(self, controller: object, button: str) -> None:
        self._set(button, down=True)

    def on_button_release(self, controller: object, button: str) -> None:
        self._set(button, down=False)

    def on_trigger_motion(self, controller: object, trigger: str, value: float) -> None:
        self._lean(trigger, value)

    def on_dpad_motion(self, controller: object, vector: Vec2) -> None:
        ways = {"dpleft": vector.x < 0, "dpright": vector.x > 0, "dpup": vector.y > 0, "dpdown": vector.y < 0}
        for button, down in ways.items():
            self._set(button, down=down)

    def _lean(self, button: str, value: float) -> None:
        self._set(button, down=value > (_RELEASED_AT if button in self.held else _PRESSED_AT))

    def _set(self, button: str, *, down: bool) -> None:
        if down != (button in self.held):
            self.held ^= {button}
            self._on_button(self, button, down)


class Gamepads:
    def __init__(self, on_button: OnButton) -> None:
        self.connected: list[Gamepad] = []
        self.seated: dict[int, Gamepad] = {}
        """By the seat's number. It outlasts a pad that drops out, and a connection that does."""
        self.last_used: Gamepad | None = None
        """None if the keys or the mouse have been used since."""
        self._on_button = on_button
        self._manager: Any = None

    def watch(self) -> None:
        from pyglet.input import ControllerManager  # Late, since a headless pyglet cannot import it.

        # A container or a sandbox has no input devices to list.
        with contextlib.suppress(OSError):
            if sys.platform == "darwin":
                from pyglet.input.macos.darwin_hid import PygletDevice

                PygletDevice.device_value_changed = take_known_value  # type: ignore[method-assign]
            self._manager = ControllerManager()
            self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    def seat_of(self, pad: Gamepad) -> int | None:
        return next((number for number, seated in self.seated.items() if seated is pad), None)

    def seat(self, pad: Gamepad, number: int) -> None:
        self.seated = {at: other for at, other in self.seated.items() if other is not pad} | {number: pad}

    def unseat(self, number: int) -> None:
        self.seated.pop(number, None)

    def seat_afresh(self) -> None:
        """For a new match. The pad that has asked for it plays in it."""
        self.seated = {0: self.last_used} if self.last_used else {}

    def on_connect(self, controller: Any) -> None:
        from pyglet.input import DeviceException

        if any(pad.controller is controller for pad in self.connected):
            return  # On Windows, one that is there from the start is announced as well.
        with contextlib.suppress(DeviceException, OSError):  # It was pulled out again, or another program has it.
            controller.open()
            pad = self._returning(controller) or Gamepad(controller, self._on_button)
            pad.controller, pad.is_connected = controller, True
            self.connected.append(pad)
            controller.push_handlers(pad)

    def on_disconnect(self, controller: Any) -> None:
        if pad := next((pad for pad in self.connected if pad.controller is controller), None):
            controller.remove_handlers(pad)
            self.connected.remove(pad)
            pad.drop_out()

    def _returning(self, controller: Any) -> Gamepad | None:
        """Windows gives a pad its old controller back. Elsewhere, only its make tells it from another."""
        lost = [pad for _, pad in sorted(self.seated.items()) if not pad.is_connected]
        alike = [
            pad for pad in lost if (pad.controller.guid, pad.controller.name) == (controller.guid, controller.name)
        ]
        return min(alike, key=lambda pad: pad.controller is not controller, default=None)
