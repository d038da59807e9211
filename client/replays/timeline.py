"""The bar that shows where a replay is, with its rounds, deaths and scores, and takes you elsewhere in it."""

from collections.abc import Sequence

from arcade import key

from client.render.colours import INK, Colour, faded
from client.ui import theme
from client.ui.events import Dragged, KeyPressed, Moved, Pressed
from client.ui.interaction import ENTER_KEYS
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.replay.marks import Mark
from shared.replay.reader import Replay
from shared.sim.units import ticks

NAME = "Timeline"

_STEPS = {key.MOTION_LEFT: -ticks(5), key.MOTION_RIGHT: ticks(5)}
_MOST_PINS = 300
_NEAR_UNITS = 6


class TimelineBar:
    def __init__(self, replay: Replay, palette: Sequence[Colour]) -> None:
        self._length, self._palette = max(1, replay.last_tick), palette
        # Of those that would be drawn on top of each other, one is enough.
        spread = {(mark.kind, mark.tick * _MOST_PINS // self._length): mark for mark in replay.marks}
        self._rounds = [mark for mark in spread.values() if mark.kind == "round"]
        self._pins = [mark for mark in spread.values() if mark.kind in ("death", "score")]

    def build(self, ui: Ui, rect: Rect, tick: float, clip: tuple[float, float] | None) -> tuple[float | None, bool]:
        """Gives the tick that was asked for, if any, and whether Space or Enter was pressed on it."""
        touch, track = ui.input.widget(NAME, rect), rect.place(rect.width - 16, 10, down=0.72)
        wanted, is_pressed = None, False
        if isinstance(touch.event, Pressed | Dragged):
            wanted = (ui.input.pointer[0] - track.left) / track.width * self._length
        elif isinstance(touch.event, Moved) and touch.event.motion in _STEPS:
            wanted = tick + _STEPS[touch.event.motion]
            ui.input.take()
        elif isinstance(touch.event, KeyPressed) and touch.event.symbol in (*ENTER_KEYS, key.SPACE):
            is_pressed = True
            ui.input.take()
        if ui.drawing:
            self._draw(ui, track, tick, clip)
            if touch.hovered:
                self._explain(ui, track)
        ui.focus_ring(rect, touch.focused)
        return wanted, is_pressed

    def _draw(self, ui: Ui, track: Rect, tick: float, clip: tuple[float, float] | None) -> None:
        ui.box(track, theme.WELL, theme.BORDER, radius=5)
        ui.box(track._replace(width=self._x_of(track, tick) - track.left), theme.ACCENT, radius=5)
        if clip:
            left, right = (self._x_of(track, end) for end in clip)
            ui.box(Rect(left, track.top - 5, max(3, right - left), 20), faded(theme.GOOD, 0.35), theme.GOOD, radius=3)
        for mark in self._rounds:
            x = self._x_of(track, mark.tick)
            ui.shapes.rect(x - 1, track.top - 18, 2, 28, theme.TEXT)
            if len(self._rounds) > 1:
                ui.label(Rect(x + 4, track.top - 22, 26, 14), str(mark.round), size=12, colour=theme.MUTED, bold=True)
        for mark in self._pins:
            colour, x = theme.MUTED if mark.color is None else self._palette[mark.color], self._x_of(track, mark.tick)
            if mark.kind == "death":
                ui.shapes.circle(x, track.top - 6, 4, colour, outline=INK, outline_width=1)
            else:
                ui.shapes.ngon(x, track.top - 8, 7, 4, colour, outline=INK, outline_width=1)
        ui.shapes.circle(self._x_of(track, tick), track.centre[1], 9, theme.TEXT, outline=INK, outline_width=2)

    def _explain(self, ui: Ui, track: Rect) -> None:
        x = ui.input.pointer[0]
        gaps = {abs(self._x_of(track, mark.tick) - x): mark for mark in (*self._rounds, *self._pins)}
        if gaps and min(gaps) < _NEAR_UNITS:
            words = words_for(gaps[min(gaps)])
            width = ui.text_width(words, theme.SMALL_SIZE, bold=True) + 24
            frame = Rect(min(max(x - width / 2, 4), ui.area.right - width - 4), track.top - 66, width, 28)
            ui.box(frame, theme.WELL, theme.MUTED, radius=6)
            ui.label(frame, words, size=theme.SMALL_SIZE, bold=True, align="centre")

    def _x_of(self, track: Rect, tick: float) -> float:
        return track.left + track.width * tick / self._length


def words_for(mark: Mark) -> str:
    if mark.kind == "death":
        return f"{mark.killer} finishes {mark.text}" if mark.killer else f"{mark.text} falls"
    return mark.text or f"Round {mark.round}"
