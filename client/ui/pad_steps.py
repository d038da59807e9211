"""What a gamepad's buttons mean to the widgets, and the steps that repeat while a direction is held."""

from arcade import key

from client.gamepad import Gamepad
from client.ui.events import Event, KeyPressed, Moved

_MOTIONS = {"left": key.MOTION_LEFT, "right": key.MOTION_RIGHT, "up": key.MOTION_UP, "down": key.MOTION_DOWN}
PAD_EVENTS: dict[str, Event] = {
    **{f"{part}{way}": Moved(motion) for part in ("dp", "stick") for way, motion in _MOTIONS.items()},
    "rightshoulder": KeyPressed(key.TAB, 0),
    "leftshoulder": KeyPressed(key.TAB, key.MOD_SHIFT),
    "a": KeyPressed(key.ENTER, 0),
    "b": KeyPressed(key.ESCAPE, 0),
    "start": KeyPressed(key.ESCAPE, 0),
}

_FIRST_REPEAT_S = 0.4
_REPEAT_EVERY_S = 0.11


class PadSteps:
    def __init__(self) -> None:
        self._held: dict[Gamepad, tuple[str, float]] = {}
        """The direction, and how long until it next repeats."""

    def press(self, pad: Gamepad, button: str) -> None:
        if isinstance(PAD_EVENTS.get(button), Moved):
            self._held[pad] = button, _FIRST_REPEAT_S

    def due(self, elapsed_s: float) -> list[tuple[Gamepad, str]]:
        due = []
        self._held = {pad: step for pad, step in self._held.items() if step[0] in pad.held}
        for pad, (button, wait_s) in self._held.items():
            is_due = wait_s <= elapsed_s
            self._held[pad] = button, _REPEAT_EVERY_S if is_due else wait_s - elapsed_s
            if is_due:
                due.append((pad, button))
        return due
