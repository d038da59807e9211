"""The widgets. Each draws itself and returns what the user did to it, or its value, changed or not.

A widget is known by its label from one pass to the next. `Ui` is built in layers: `Canvas` draws, `Buttons` and
`Choosers` add those widgets, and this file adds the pass itself, the focus, fields, lists and dialogs.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from arcade import key

from client.render.layer import Layer
from client.ui import theme
from client.ui.choosers import Choosers
from client.ui.cursors import draw_cursors
from client.ui.editing import TextField
from client.ui.events import Event, KeyPressed, Released
from client.ui.interaction import WidgetId
from client.ui.layout import Rect
from client.ui.pad_keyboard import PadKeyboard
from client.ui.scroll_list import ListState, scroll_list
from client.ui.text_field import text_field
from client.window import GameWindow

_DIALOG_PADDING = 24
_DIALOG_TITLE_HEIGHT = 34


class Dialog(NamedTuple):
    body: Rect
    dismissed: bool
    """Escape was pressed."""


class Ui(Choosers):
    def __init__(self, window: GameWindow, shapes: Layer, on_used: Callable[[], None] = lambda: None) -> None:
        super().__init__(window, shapes, on_used)
        self.navigable = True
        """Whether Tab and the arrows move the focus. In a dialog they always do."""
        self.pad_keyboard: PadKeyboard | None = None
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

    def text_field(self, rect: Rect, label: str, field: TextField) -> bool:
        """Says whether Enter was pressed in it. The label shows while it is empty."""
        entered = text_field(self, rect, label, field)
        if entered and self.input.by_pad:
            self.type_with_pad(label, field)
        return entered and not self.input.by_pad

    def scroll_list(self, rect: Rect, label: str, items: Sequence[str], state: ListState) -> bool:
        """Says whether the selected row was chosen, by Enter or by another click."""
        return scroll_list(self, rect, label, items, state)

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
