"""The widgets. Each draws itself and returns what the user did to it, or its value, changed or not.

A widget is known by its label from one pass to the next.
"""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar, cast

from arcade import key

from client.render.colours import WHITE, Colour, faded, mix
from client.render.layer import Layer
from client.ui import theme
from client.ui.canvas import Canvas
from client.ui.cursors import draw_cursors
from client.ui.editing import TextField
from client.ui.events import Dragged, Event, KeyPressed, Moved, Pressed, Released
from client.ui.interaction import ENTER_KEYS, Touch, WidgetId
from client.ui.layout import Rect
from client.ui.pad_keyboard import PadKeyboard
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
    def __init__(self, window: GameWindow, shapes: Layer, on_used: Callable[[], None] = lambda: None) -> None:
        super().__init__(window, shapes)
        self._on_used = on_used
        self.navigable = True
        """Whether Tab and the arrows move the focus. In a dialog they always do."""
        self.pad_keyboard: PadKeyboard | None = None
        self._tooltip: tuple[Rect, str] | None = None
        self._focus_rect: Rect | None = None

    def run(self, build: Callable[["Ui"], None], event: Event | None = None, *, draw: bool = False) -> bool:
        """One pass over a screen's widgets. Says whether they took the event."""
        self.fit_window()
        self.drawing = draw
        self._tooltip, self.cut = None, []
        self._focus_rect = self.input.rects.get(self.input.focus) if self.input.focus else None
        self.input.begin(event)
        build(self)
        self._build_pad_keyboard()
        self.input.end(navigable=self.navigable)
        if isinstance(event, Released):
            self.input.held = None
        if draw:
            draw_cursors(self)
            self._draw_tooltip()
            self.shapes.draw(self.projection)
        self.shapes.clear()
        return self.input.taken

    def focus(self, label: str | None) -> None:
        """Gives the actor's focus to a widget that is in the next pass, or to none."""
        self.input.focus = None if label is None else WidgetId(self.input.dialog, label)

    @property
    def focused(self) -> str | None:
        return self.input.focus.name if self.input.focus else None

    @property
    def actor(self) -> int:
        """The number of the player whose event this pass is for. When drawing, it is whoever acted last."""
        return self.input.actor

    def focus_of(self, player: int) -> str | None:
        """The label of the widget that a player's cursor is on. For the first, that may be the mouse's."""
        is_pointing = player == 0 and player not in self.input.shown
        widget = self.input.hovered if is_pointing else self.input.focuses.get(player)
        return widget.name if widget else None

    @contextlib.contextmanager
    def owned_by(self, player: int) -> Iterator[None]:
        """The widgets in the block answer only this player, and the others' cursors pass over them."""
        before, self.input.owner = self.input.owner, player
        try:
            yield
        finally:
            self.input.owner = before

    def type_with_pad(self, title: str, field: TextField, when_done: Callable[[], None] = lambda: None) -> None:
        """Opens a keyboard over the screen. A text field does this itself when A is pressed on it."""
        self.pad_keyboard = self.pad_keyboard or PadKeyboard(title, field, when_done)

    @property
    def attention(self) -> tuple[float, float]:
        """Where the actor is looking: at the focus, or the pointer, or else the middle of the window."""
        if self.input.focus_shown and self._focus_rect:
            return self._focus_rect.centre
        return self.input.pointer if self.area.contains(*self.input.pointer) else self.area.centre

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
        colour: Colour | None = None,
        icon: str = "",
        key: str = "",
    ) -> bool:
        """A button whose label changes needs a `name` that does not. `key` names the key that does the same."""
        clicked, touch = self.clickable(rect, name or label, enabled=enabled, tooltip=tooltip)
        self.button_face(
            rect,
            label,
            touch,
            colour or (theme.ACCENT if primary else None),
            enabled=enabled,
            size=size,
            icon=icon,
            key=key,
        )
        return clicked

    def button_face(
        self,
        rect: Rect,
        label: str,
        touch: Touch,
        colour: Colour | None,
        *,
        enabled: bool = True,
        size: float = theme.TEXT_SIZE,
        icon: str = "",
        key: str = "",
    ) -> None:
        """A button's look alone."""
        fill, ink = (colour, theme.ON_ACCENT) if colour else (theme.CONTROL, theme.TEXT)
        lip = min(5, rect.height / 10)
        face, radius = rect._replace(height=rect.height - lip / 2), min(theme.RADIUS + 2, rect.height / 3.4)
        if not enabled:
            fill, ink = mix(theme.CONTROL, theme.WELL, 0.65), theme.DISABLED
        elif touch.held and touch.hovered:
            fill, face = mix(fill, theme.INK, 0.15), face.moved(0, lip)
        else:
            self.box(face.moved(0, lip), mix(fill, theme.INK, 0.5), theme.INK, radius, line=2)
            if touch.hovered:
                fill = mix(fill, WHITE, 0.3) if colour else theme.CONTROL_HOVERED
        self.box(face, fill, theme.INK, radius, line=2, shade=0.07 * enabled)
        if enabled and face.width > 3 * radius:
            gleam = Rect(face.left + radius, face.top + 4, face.width - 2 * radius, min(3, face.height / 16))
            self.box(gleam, faded(WHITE, 0.5 if colour else 0.14))

        words = face.inset(7, 0)
        if key:
            height = min(28, face.height - 14)
            width = min(max(height, self.text_width(key, height * 0.54, bold=True) + 12), words.width / 3)
            words, cap = words.inset(4, 0).columns(None, width, gap=4)
            self.keycap(cap.place(width, height), key, dark=True)
        if icon:
            side = min(size * 1.5, face.height - 8)
            width = min(side + 6 + self.text_width(label, size, bold=True), words.width) if label else side
            picture, words = words.place(width, words.height).columns(side, None, gap=6)
            self.icon(picture, icon, WHITE if enabled else theme.DISABLED)
        self.label(words, label, size=size, colour=ink, bold=True, align="centre")

    def card(
        self, rect: Rect, label: str, *, chosen: bool = False, enabled: bool = True, tooltip: str = ""
    ) -> tuple[bool, Touch]:
        """One of several to choose from. The caller draws what is on it. Returns whether it was clicked."""
        clicked, touch = self.clickable(rect, label, enabled=enabled, tooltip=tooltip)
        if chosen:
            self.box(rect, theme.CONTROL, theme.ACCENT, line=3, shade=0.3)
            self.tick(rect.right - 8, rect.top + 8)
        elif touch.hovered and enabled:
            self.box(rect, mix(theme.WELL, theme.CONTROL, 0.6), theme.MUTED, line=2)
        else:
            self.box(rect, theme.WELL, theme.INK, line=2, shade=0.12)
        return clicked, touch

    def text_field(self, rect: Rect, label: str, field: TextField) -> bool:
        """Says whether Enter was pressed in it. The label shows while it is empty."""
        entered = text_field(self, rect, label, field)
        if entered and self.input.by_pad:
            self.type_with_pad(label, field)
        return entered and not self.input.by_pad

    def scroll_list(self, rect: Rect, label: str, items: Sequence[str], state: ListState) -> bool:
        """Says whether the selected row was chosen, by Enter or by another click."""
        return scroll_list(self, rect, label, items, state)

    def toggle(
        self, rect: Rect, label: str, on: bool, *, enabled: bool = True, tooltip: str = "", icon: str = ""
    ) -> bool:
        clicked, touch = self.clickable(rect, label, enabled=enabled, tooltip=tooltip)
        on ^= clicked
        self._backing(rect, touch, enabled, lit=on)
        height = min(26, max(rect.height - 14, 16))
        words, switch = rect.inset(6 if icon else theme.PADDING, 0).columns(None, height * 1.8, gap=4)
        if icon:
            picture, words = words.columns(min(30, rect.height - 6), None, gap=5)
            self.icon(picture, icon, WHITE if on or enabled else theme.DISABLED)
        ink = theme.TEXT if on else _ink(theme.MUTED, enabled)
        self.label(words, label, size=theme.SMALL_SIZE if icon else theme.TEXT_SIZE, colour=ink, bold=True)
        track = switch.place(switch.width, height)
        lit = theme.GOOD if enabled else mix(theme.GOOD, theme.CONTROL, 0.5)
        self.box(track, lit if on else theme.PANEL[:3], theme.INK, radius=height, line=2)
        knob = track.place(height, height, across=on)
        self.shapes.circle(
            *knob.centre, height / 2 - 2, WHITE if on else theme.DISABLED, outline=theme.INK, outline_width=2
        )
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
        labelled: bool = True,
    ) -> Option:
        """A click on the left arrow goes back, and one anywhere else goes on. Only numbers do not go round."""
        touch = self.input.widget(label, rect, enabled=enabled, takes_sideways=True)
        if labelled:
            control = self._setting_row(rect, label, touch, enabled)
        else:
            self._backing(rect, touch, enabled)
            control = rect.inset(4, 0)
        back, middle, on = control.columns(28, None, 28, gap=0)
        step = self._sideways(touch)
        if isinstance(touch.event, Released) and touch.hovered:
            step = -1 if back.inset(-theme.GAP).contains(*self.input.pointer) else 1
        elif isinstance(touch.event, KeyPressed) and touch.event.symbol in (*ENTER_KEYS, key.SPACE):
            step = 1
            self.input.take()
        if step and (wanted := _stepped(options, current, step)) != current:
            self._on_used()
            current = wanted

        for arrow, way in ((back, -1), (on, 1)):
            lit = touch.hovered and arrow.contains(*self.input.pointer)
            leads_on = enabled and _stepped(options, current, way) != current
            colour = (theme.TEXT if lit else theme.ACCENT) if leads_on else theme.CONTROL
            self.shapes.ngon(*arrow.centre, 9, 3, colour, angle=math.pi * (way < 0))
        self.label(middle, show(current), colour=theme.TEXT if enabled else theme.MUTED, bold=True, align="centre")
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
        touch = self.input.widget(label, rect, enabled=enabled, takes_sideways=True)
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
        self.box(track, theme.CONTROL)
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
        self.plate(frame, theme.PANEL[:3], radius=theme.RADIUS + 9)
        heading, body = frame.inset(_DIALOG_PADDING).rows(_DIALOG_TITLE_HEIGHT, None)
        self.title(heading, title, size=theme.HEADING_SIZE + 4)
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

    def _build_pad_keyboard(self) -> None:
        if self.pad_keyboard and self.pad_keyboard.is_open:
            self.pad_keyboard.build(self)
        else:
            self.pad_keyboard = None

    def _setting_row(self, rect: Rect, label: str, touch: Touch, enabled: bool) -> Rect:
        """Draws a setting's backing and its label, and returns the room for its control."""
        self._backing(rect, touch, enabled)
        inside = rect.inset(theme.PADDING, 0)
        words, control = inside.columns(None, inside.width * 0.55)
        self.label(words, label, colour=_ink(theme.MUTED, enabled), bold=True)
        return control

    def _backing(self, rect: Rect, touch: Touch, enabled: bool, *, lit: bool = False) -> None:
        fill = theme.CONTROL if lit else theme.WELL
        self.box(rect, mix(fill, theme.CONTROL_HOVERED, 0.45) if touch.hovered and enabled else fill)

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
        self.box(frame, theme.INK, theme.MUTED, radius=8)
        self.label(frame.place(width, height), text, size=theme.SMALL_SIZE, wrap=True)


def _stepped(options: Sequence[Option], current: Option, step: int) -> Option:
    numbers = [option for option in options if isinstance(option, int) and not isinstance(option, bool)]
    if len(numbers) == len(options) and isinstance(current, int):
        beyond = [number for number in numbers if (number - current) * step > 0]
        return cast(Option, beyond[0 if step > 0 else -1]) if beyond else current
    if current not in options:
        return options[0] if options else current
    return options[(options.index(current) + step) % len(options)]


def _ink(colour: Colour, enabled: bool) -> Colour:
    return colour if enabled else theme.DISABLED
