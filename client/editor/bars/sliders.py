"""Sliders that are small enough for the options bar, with the label above the groove."""

import colorsys
from collections.abc import Callable

from client.render.colours import INK, Colour, from_hex
from client.ui import theme
from client.ui.events import Dragged, Pressed
from client.ui.kit import Ui
from client.ui.layout import Rect

_TEXT_SIZE = 13
_KNOB = 7
_SHADES = 24


def share(
    ui: Ui, rect: Rect, label: str, now: float, figure: str = "", shade: Callable[[float], Colour] | None = None
) -> float | None:
    """Gives the share, from 0 to 1, that the knob has just been dragged to. `shade` colours the groove."""
    touch = ui.input.widget(label, rect, keeps_focus=False)
    words, groove = rect.rows(14, None, gap=2)
    track = groove.place(groove.width - 2 * _KNOB, 8)
    ui.label(words, label, size=_TEXT_SIZE, colour=theme.TEXT if touch.hovered or touch.held else theme.MUTED)
    ui.label(words, figure, size=_TEXT_SIZE, align="right")
    if shade is None:
        ui.box(track, theme.WELL, radius=4)
        ui.box(track._replace(width=track.width * now), theme.ACCENT, radius=4)
    else:
        for step, piece in enumerate(track.columns(*[None] * _SHADES, gap=0)):
            ui.shapes.rect(*piece.inset(-0.5, 0), shade((step + 0.5) / _SHADES))
    knob = track.left + track.width * now, track.centre[1]
    ui.shapes.circle(*knob, _KNOB + 1 + touch.held, theme.TEXT, outline=INK, outline_width=1)
    if shade is not None:
        ui.shapes.circle(*knob, _KNOB - 2, shade(now))
    if isinstance(touch.event, Pressed | Dragged):
        return min(max((ui.input.pointer[0] - track.left) / track.width, 0), 1)
    return None


def number(ui: Ui, rect: Rect, label: str, value: float, low: float, high: float, step: float, unit: str = "") -> float:
    dragged = share(ui, rect, label, min(max((value - low) / (high - low), 0), 1), f"{value:g}{unit}")
    return value if dragged is None else round(low + round(dragged * (high - low) / step) * step, 6)


class ColourMixer:
    """Sliders for hue, richness and perhaps level. It keeps the hue even at white or black, which have none."""

    def __init__(self, *labels: str) -> None:
        self._labels = labels
        self._mixed = [0.0, 0.0, 1.0]

    def __call__(self, ui: Ui, room: Rect, digits: str) -> str:
        if digits != bytes(_colour(*self._mixed)).hex():
            self._mixed = list(colorsys.rgb_to_hsv(*(byte / 255 for byte in from_hex(digits))))
        hue, richness, _ = self._mixed
        shades: list[Callable[[float], Colour]] = [
            lambda at: _colour(at, 0.85, 1),
            lambda at: _colour(hue, at, 1),
            lambda at: _colour(hue, richness, at),
        ]
        for part, rect in enumerate(room.columns(*[None] * len(self._labels), gap=14)):
            if (dragged := share(ui, rect, self._labels[part], self._mixed[part], shade=shades[part])) is not None:
                self._mixed[part] = dragged
        return bytes(_colour(*self._mixed)).hex()


def _colour(hue: float, richness: float, level: float) -> Colour:
    red, green, blue = (round(255 * channel) for channel in colorsys.hsv_to_rgb(hue, richness, level))
    return red, green, blue
