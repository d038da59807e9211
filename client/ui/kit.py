"""The widgets. Each draws itself and returns what the user did to it, or its value, changed or not.

A widget is known by its label from one pass to the next.
"""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from arcade import key

from client.render.colours import INK, WHITE, Colour, mix
from client.render.shapes import Shapes
from client.ui import theme
from client.ui.canvas import Canvas
from client.ui.editing import TextField
from client.ui.events import Dragged, Event, KeyPressed, Moved, Pressed, Released
from client.ui.interaction import ENTER_KEYS, Touch, WidgetId
from client.ui.layout import Rect
from client.ui.scroll_list import ListState, scroll_list
from client.ui.text_field import text_field
from client.window import GameWindow

Option = TypeVar("Option")

_DIALOG_PADDING = 24
_DIALOG_TITLE_HEIGHT = 34
_TOOLTIP_WIDTH = 320
_SIDEWAYS = {key.MOTION_LEFT: -1, key.MOTION_RIGHT: 1}


class Dialog(NamedTuple):
    body: Rect
    dismissed: bool
    """Escape was pressed."""


class Ui(Canvas):
    def __init__(self, window: GameWindow, shapes: Shapes, on_used: Callable[[], None] = lambda: None) -> None:
        super().__init__(window, shapes)
        self._on_used = on_used
        self.navigable = True
        """Whether Tab and the arrows move the focus. In a dialog they always do."""
        self._tooltip: tuple[Rect, str] | None = None

    def run(self, build: Callable[["Ui"], None], event: Event | None = None, *, draw: bool = False) -> bool:
        """One pass over a screen's widgets. Says whether they took the event."""
        self.fit_window()
        self.drawing = draw
        self._tooltip = None
        self.input.begin(event)
        build(self)
        self.input.end(navigable=self.navigable)
        if isinstance(event, Released):
            self.input.held = None
        if draw:
            self._draw_tooltip()
            self.shapes.draw(self.projection)
        self.shapes.clear()
        return self.input.taken

    def focus(self, label: str | None) -> None:
        """Gives the keyboard to a widget that is in the next pass, or to none."""
        self.input.focus = None if label is None else WidgetId(self.input.dialog, label)

    @property
    def focused(self) -> str | None:
        return self.input.focus.name if self.input.focus else None

    def rect_of(self, label: str) -> Rect:
        """Where a widget or a list's row was in the last pass. A dialog's come before those under it."""
        rects = self.input.rects
        return rects.get(WidgetId(self.input.open_dialog, label)) or rects[WidgetId(None, label)]

    def clickable(self, rect: Rect, label: str, *, enabled: bool = True, tooltip: str = "") -> tuple[bool, Touch]:
        """A button with no look, for cards and icons that a screen draws itself. Returns whether it was clicked."""
        touch = self.input.widget(label, rect, enabled=enabled, keeps_focus=False)
        if tooltip and (touch.hovered or (touch.focused and self.input.focus_shown)):
            self._tooltip = rect, tooltip
        self.focus_ring(rect, touch.focused)
        if isinstance(touch.event, KeyPressed) and touch.event.symbol in (*ENTER_KEYS, key.SPACE):
            self.input.take()
        elif not (isinstance(touch.event, Released) and touch.hovered):
            return False, touch
        self._on_used()
        return True, touch

    def button(
        self,
        rect: Rect,
        label: str,
        *,
        primary: bool = False,
        enabled: bool = True,
        tooltip: str = "",
        name: str | None = None,
        size: float = theme.TEXT_SIZE,
    ) -> bool:
        """A button whose label changes needs a `name` that does not."""
        clicked, touch = self.clickable(rect, name or label, enabled=enabled, tooltip=tooltip)
        fill, ink = (theme.ACCENT, theme.ON_ACCENT) if primary else (theme.CONTROL, theme.TEXT)
        if not enabled:
            fill, ink = mix(theme.CONTROL, INK, 0.5), theme.DISABLED
        elif touch.held and touch.hovered:
            fill, rect = mix(fill, INK, 0.2), rect.moved(0, 2)
        else:
            self.box(rect.moved(0, 3), mix(fill, INK, 0.6))
            if touch.hovered:
                fill = mix(fill, WHITE, 0.3) if primary else theme.CONTROL_HOVERED
        self.box(rect, fill, mix(fill, WHITE, 0.18 if enabled else 0.05))
        self.label(rect.inset(6, 0), label, size=size, colour=ink, bold=True, align="centre")
        return clicked

    def text_field(self, rect: Rect, label: str, field: TextField) -> bool:
        """Says whether Enter was pressed in it. The label shows while it is empty."""
        return text_field(self, rect, label, field)

    def scroll_list(self, rect: Rect, label: str, items: Sequence[str], state: ListState) -> bool:
        """Says whether the selected row was chosen, by Enter or by another click."""
        return scroll_list(self, rect, label, items, state)

    def toggle(self, rect: Rect, label: str, on: bool, *, enabled: bool = True, tooltip: str = "") -> bool:
        clicked, touch = self.clickable(rect, label, enabled=enabled, tooltip=tooltip)
        on ^= clicked
        track = self._setting_row(rect, label, touch, enabled, control_width=46).place(46, 24)
        self.box(track, (theme.ACCENT if enabled else theme.DISABLED) if on else theme.WELL, theme.BORDER, radius=12)
        knob = track.inset(4).place(16, 16, across=on)
        self.shapes.circle(*knob.centre, 8, theme.ON_ACCENT if on else theme.MUTED)
        return on

    def choice(
        self,
        rect: Rect,
        label: str,
        options: Sequence[Option],
        current: Option,
        *,
        show: Callable[[Option], str] = str,
        enabled: bool = True,
    ) -> Option:
        """A click on the left arrow goes back, and one anywhere else goes on."""
        touch = self.input.widget(label, rect, enabled=enabled)
        back, middle, on = self._setting_row(rect, label, touch, enabled).columns(28, None, 28, gap=0)
        step = self._sideways(touch)
        if isinstance(touch.event, Released) and touch.hovered:
            step = -1 if back.inset(-theme.GAP).contains(*self.input.pointer) else 1
        elif isinstance(touch.event, KeyPressed) and touch.event.symbol in (*ENTER_KEYS, key.SPACE):
            step = 1
            self.input.take()
        if step and options:
            self._on_used()
            current = options[(options.index(current) + step) % len(options) if current in options else 0]

        for arrow, angle in ((back, math.pi), (on, 0)):
            lit = touch.hovered and arrow.contains(*self.input.pointer)
            self.shapes.ngon(*arrow.centre, 8, 3, _ink(theme.TEXT if lit else theme.ACCENT, enabled), angle=angle)
        self.label(middle, show(current), colour=_ink(theme.TEXT, enabled), bold=True, align="centre")
        self.focus_ring(rect, touch.focused)
        return current

    def slider(
        self,
        rect: Rect,
        label: str,
        value: float,
        low: float = 0,
        high: float = 1,
        *,
        step: float = 0.05,
        show: Callable[[float], str] = "{:.0%}".format,
        enabled: bool = True,
    ) -> float:
        touch = self.input.widget(label, rect, enabled=enabled)
        groove, figure = self._setting_row(rect, label, touch, enabled).columns(None, 52)
        track = groove.place(groove.width - 16, 6)
        wanted = None
        if direction := self._sideways(touch):
            wanted = value + direction * step
        elif isinstance(touch.event, Pressed) and self.input.pointer[0] < groove.left - theme.GAP:
            self.input.held = None  # A click on the label only gives the focus.
        elif isinstance(touch.event, Pressed | Dragged):
            wanted = low + (high - low) * (self.input.pointer[0] - track.left) / track.width
        if wanted is not None:
            value = min(max(round(low + round((wanted - low) / step) * step, 9), low), high)

        filled = track.width * min(max((value - low) / (high - low), 0), 1) if high > low else 0
        self.box(track, theme.WELL)
        self.box(track._replace(width=filled), _ink(theme.ACCENT, enabled))
        self.shapes.circle(track.left + filled, track.centre[1], 10 if touch.held else 8, _ink(theme.TEXT, enabled))
        self.label(figure, show(value), size=theme.SMALL_SIZE, colour=_ink(theme.TEXT, enabled), align="right")
        self.focus_ring(rect, touch.focused)
        return value

    @contextlib.contextmanager
    def dialog(self, title: str, width: float, body_height: float, *, name: str | None = None) -> Iterator[Dialog]:
        """Widgets inside the block are the only live ones. It comes last in `build`, and is open while it is there.

        A dialog whose title changes needs a `name` that does not, or the focus would start again from the top.
        """
        self.input.enter_dialog(name or title)
        self.input.cover(self.area)
        self.shapes.rect(*self.area, theme.SCRIM)
        frame = self.area.place(width, _DIALOG_TITLE_HEIGHT + theme.GAP + body_height + 2 * _DIALOG_PADDING)
        self.box(frame, theme.PANEL[:3], theme.BORDER, radius=theme.RADIUS + 5)
        heading, body = frame.inset(_DIALOG_PADDING).rows(_DIALOG_TITLE_HEIGHT, None)
        self.label(heading, title, size=theme.HEADING_SIZE, colour=theme.ACCENT, bold=True)
        event = self.input.event
        dismissed = self.input.live and isinstance(event, KeyPressed) and event.symbol == key.ESCAPE
        if dismissed:
            self.input.take()
        try:
            yield Dialog(body, dismissed)
        finally:
            self.input.dialog = None

    def ask(self, title: str, message: str, answers: Sequence[str] = ("OK",), width: float = 540) -> str | None:
        """A dialog that returns the answer once there is one. Enter gives the first, and Escape the last."""
        message_height = min(self.text_height(message, width - 2 * _DIALOG_PADDING), self.area.height / 2)
        with self.dialog(title, width, message_height + 2 * theme.GAP + theme.ROW_HEIGHT) as dialog:
            text, buttons = dialog.body.rows(message_height, None, gap=2 * theme.GAP)
            self.label(text, message, wrap=True)
            given = answers[-1] if dialog.dismissed else None
            for rect, answer in zip(buttons.columns(*[None] * len(answers)), answers, strict=True):
                if self.button(rect, answer, primary=answer == answers[0]):
                    given = answer
        return given

    def _setting_row(
        self, rect: Rect, label: str, touch: Touch, enabled: bool, control_width: float | None = None
    ) -> Rect:
        """Draws a setting's backing and its label, and returns the room for its control."""
        self.box(rect, theme.CONTROL_HOVERED if touch.hovered and enabled else theme.CONTROL)
        inside = rect.inset(theme.PADDING, 0)
        words, control = inside.columns(None, control_width or inside.width * 0.55)
        self.label(words, label, colour=_ink(theme.TEXT, enabled))
        return control

    def _sideways(self, touch: Touch) -> int:
        if isinstance(touch.event, Moved) and touch.event.motion in _SIDEWAYS:
            self.input.take()
            return _SIDEWAYS[touch.event.motion]
        return 0

    def _draw_tooltip(self) -> None:
        if self._tooltip is None:
            return
        owner, text = self._tooltip
        width = min(self.text_width(text, theme.SMALL_SIZE), _TOOLTIP_WIDTH)
        height = self.text_height(text, width, theme.SMALL_SIZE)
        frame = owner.place(width + 2 * theme.GAP, height + theme.GAP)
        below = owner.bottom + theme.GAP
        frame = frame._replace(
            left=min(max(frame.left, 4), self.area.right - frame.width - 4),
            top=below if below + frame.height < self.area.bottom else owner.top - theme.GAP - frame.height,
        )
        self.box(frame, theme.WELL, theme.MUTED, radius=6)
        self.label(frame.place(width, height), text, size=theme.SMALL_SIZE, wrap=True)


def _ink(colour: Colour, enabled: bool) -> Colour:
    return colour if enabled else theme.DISABLED
