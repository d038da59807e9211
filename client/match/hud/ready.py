"""The button that says you are ready, and the clock beside a screen's title."""

import math
from collections.abc import Sequence

from client.match.player import Player
from client.ui import theme
from client.ui.cursors import draw_number
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.messages import SetReady

_HURRY_S = 5


def draw_ready_button(ui: Ui, rect: Rect, player: Player, *, label: str = "Ready!", name: str = "Ready") -> None:
    is_ready = player.seat.ready
    words, size = ("Waiting for the others", rect.height * 0.3) if is_ready else (label, rect.height * 0.48)
    key = player.controls.label("ready")
    if ui.button(rect, words, name=name, primary=not is_ready, size=max(size, 14), key=key):
        player.send(SetReady(ready=not is_ready))


def draw_who_is_ready(ui: Ui, button: Rect, players: Sequence[Player]) -> None:
    """Along the upper edge of a button that several at this screen share."""
    for place, player in enumerate(players if len(players) > 1 else ()):
        x = button.left + 22 + 44 * place
        draw_number(ui, x, button.top, player.number, player.colour)
        if player.seat.ready:
            ui.tick(x + 18, button.top, 10)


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
