"""Stand-in gamepads: devices with no hardware, behind pyglet's own `Controller`."""

import sys

if sys.platform == "linux":
    import pyglet.window.xlib  # noqa: F401 (pyglet.input needs it, and a headless pyglet has not imported it)

from pyglet.input import AbsoluteAxis, Button, Controller, Device
from pyglet.input.controller import Relation

AXES = ("leftx", "lefty", "rightx", "righty", "lefttrigger", "righttrigger")
BUTTONS = (
    "a",
    "b",
    "x",
    "y",
    "start",
    "back",
    "leftshoulder",
    "rightshoulder",
    "dpup",
    "dpdown",
    "dpleft",
    "dpright",
    "rightstick",
)


class Pad(Device):
    def __init__(self, gamepads, make="Pad"):
        super().__init__(None, make)
        self.gamepads = gamepads
        self.plug_in()

    def plug_in(self):
        """As on Linux, it gets a new controller each time."""
        self._is_open = False
        self.controls = {name: AbsoluteAxis(name, 0 if "trigger" in name else -100, 100) for name in AXES}
        self.controls |= {name: Button(name) for name in BUTTONS}
        mapping = {name: Relation("axis", index) for index, name in enumerate(AXES)}
        mapping |= {name: Relation("button", index) for index, name in enumerate(BUTTONS)}
        self.controller = Controller(self, mapping | {"name": self.name, "guid": self.name})
        self.gamepads.on_connect(self.controller)

    def unplug(self):
        self.gamepads.on_disconnect(self.controller)

    def get_controls(self):
        return list(self.controls.values())

    def set(self, **values):
        for name, value in values.items():
            self.controls[name].value = value

    def tap(self, *buttons):
        for button in buttons:
            self.set(**{button: 100 if button in AXES else True})
            self.set(**{button: 0})
