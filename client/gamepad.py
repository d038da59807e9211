"""Gamepads, which may be plugged in and out at any moment. All of them act as one."""

import contextlib
import math
import sys
from collections.abc import Callable
from typing import Any

from pyglet.math import Vec2

DEAD_ZONE = 0.2

_TRIGGER_DOWN = 0.5
_TRIGGER_UP = 0.35


def take_known_value(self: Any, hid_device: object, hid_value: Any) -> None:
    """In place of pyglet's on macOS, which raises `KeyError` for a field such as a PlayStation pad's gyroscope."""
    if control := self._controls.get(hid_value.element.cookie):
        control.value = hid_value.intvalue


class Gamepad:
    """Reads pyglet's events rather than its attributes, whose y axis points up on Windows and down elsewhere."""

    def __init__(self, on_button: Callable[[str, bool], None]) -> None:
        """`on_button` gets pyglet's names. A trigger and each way of the pad count as buttons."""
        self.move = self.aim = (0.0, 0.0)
        """As in the world, y runs down."""
        self._on_button = on_button
        self._held: set[str] = set()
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

    def on_connect(self, controller: Any) -> None:
        from pyglet.input import DeviceException

        with contextlib.suppress(DeviceException, OSError):  # It was pulled out again, or another program has it.
            controller.open()
            controller.push_handlers(self)

    def on_disconnect(self, controller: Any) -> None:
        controller.remove_handlers(self)
        self.move = self.aim = (0.0, 0.0)
        for button in list(self._held):
            self._set(button, down=False)

    def on_stick_motion(self, controller: object, stick: str, vector: Vec2) -> None:
        length = math.hypot(vector.x, vector.y)
        scale = min(1.0, (length - DEAD_ZONE) / (0.95 - DEAD_ZONE)) / length if length > DEAD_ZONE else 0.0
        if stick == "leftstick":
            self.move = vector.x * scale, -vector.y * scale
        else:
            self.aim = vector.x * scale, -vector.y * scale

    def on_button_press(self, controller: object, button: str) -> None:
        self._set(button, down=True)

    def on_button_release(self, controller: object, button: str) -> None:
        self._set(button, down=False)

    def on_trigger_motion(self, controller: object, trigger: str, value: float) -> None:
        self._set(trigger, down=value > (_TRIGGER_UP if trigger in self._held else _TRIGGER_DOWN))

    def on_dpad_motion(self, controller: object, vector: Vec2) -> None:
        ways = {"dpleft": vector.x < 0, "dpright": vector.x > 0, "dpup": vector.y > 0, "dpdown": vector.y < 0}
        for button, down in ways.items():
            self._set(button, down=down)

    def _set(self, button: str, *, down: bool) -> None:
        if down != (button in self._held):
            self._held ^= {button}
            self._on_button(button, down)
