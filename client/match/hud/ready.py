"""The button that says you are ready, and the clock beside a screen's title."""

import math

from client.match.player import Player
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.messages import SetReady

_HURRY_S = 5


def draw_ready_button(ui: Ui, rect: Rect, player: Player, *, label: str = "Ready!", name: str = "Ready") -> None:
    """It answers only its own player."""
    is_ready = player.seat.ready
    words, size = ("Waiting for the others", rect.height * 0.3) if is_ready else (label, rect.height * 0.48)
    key = player.controls.label("ready")
    if (
        ui.button(rect, words, name=name, primary=not is_ready, size=max(size, 14), key=key)
        and ui.actor == player.number
    ):
        player.send(SetReady(ready=not is_ready))


class Clock:
    """A ring that runs out. It is full whenever the time has gone up."""

    def __init__(self) -> None:
        self._full_s = self._left_s = 0.0

    def draw(self, ui: Ui, rect: Rect, left_s: float) -> None:
        self._full_s = left_s if left_s > self._left_s + 0.5 else self._full_s
        self._left_s = left_s
        radius, colour = rect.height / 2, theme.BAD if left_s <= _HURRY_S else theme.ACCENT
        ui.shapes.circle(*rect.centre, radius, theme.INK)
        ui.shapes.arc(
            *rect.centre, radius - 2, 5, -math.pi / 2, math.tau * left_s / max(self._full_s, left_s, 1), colour
        )
        ui.label(rect.inset(8, 0), str(math.ceil(left_s)), size=20, bold=True, align="centre")
