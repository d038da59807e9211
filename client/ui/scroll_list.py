"""A list of lines, one of them selected, that scrolls by whole rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from arcade import key

from client.ui import theme
from client.ui.canvas import Canvas
from client.ui.events import Dragged, KeyPressed, Moved, Pressed, Scrolled
from client.ui.interaction import ENTER_KEYS
from client.ui.layout import Rect

_ROW_HEIGHT = 34
_BAR_WIDTH = 16
_ROWS_PER_NOTCH = 2


@dataclass
class ListState:
    selected: int | None = None
    first_row: float = 0
    """Fractional, so that a trackpad's small steps add up."""
    dragging_bar: bool = False


def scroll_list(canvas: Canvas, rect: Rect, label: str, items: Sequence[str], state: ListState) -> bool:
    touch = canvas.input.widget(label, rect)
    inside = rect.inset(5)
    page = max(int(inside.height // _ROW_HEIGHT), 1)
    hidden = max(len(items) - page, 0)
    body, bar = inside.columns(None, _BAR_WIDTH if hidden else 0, gap=0)
    rows = body.rows(*[None] * page, gap=0)
    pointer = canvas.input.pointer
    if state.selected is not None and state.selected >= len(items):
        state.selected = None

    state.dragging_bar &= touch.held

    chosen = False
    match touch.event:
        case Pressed() | Dragged() if state.dragging_bar or (touch.event == Pressed() and bar.contains(*pointer)):
            state.dragging_bar = True
            state.first_row = (pointer[1] - bar.top) / bar.height * len(items) - page / 2
        case Pressed():
            for index, row in zip(range(round(state.first_row), len(items)), rows, strict=False):
                if row.contains(*pointer):
                    chosen, state.selected = index == state.selected, index
        case Scrolled(notches_up):
            state.first_row -= notches_up * _ROWS_PER_NOTCH
            canvas.input.take()
        case Moved(motion):
            if _step(state, motion, len(items), page):
                canvas.input.take()
        case KeyPressed(symbol) if symbol in ENTER_KEYS and state.selected is not None:
            chosen = True
            canvas.input.take()
    state.first_row = min(max(state.first_row, 0), hidden)

    canvas.box(rect, theme.WELL, theme.BORDER)
    for index, row in zip(range(round(state.first_row), len(items)), rows, strict=False):
        canvas.input.mark(items[index], row)
        if index == state.selected:
            canvas.box(row, theme.SELECTION, radius=6)
        elif touch.hovered and row.contains(*pointer):
            canvas.box(row, theme.CONTROL, radius=6)
        canvas.label(row.inset(theme.GAP, 0), items[index])
    if hidden:
        thumb = bar.place(6, max(bar.height * page / len(items), 24), down=state.first_row / hidden)
        canvas.box(thumb, theme.MUTED if touch.hovered else theme.BORDER)
    canvas.focus_ring(rect, touch.focused)
    return chosen


def _step(state: ListState, motion: int, count: int, page: int) -> bool:
    """Says whether the selection moved. At either end it does not, and the arrow goes on to the next widget."""
    steps = {
        key.MOTION_UP: -1,
        key.MOTION_DOWN: 1,
        key.MOTION_PREVIOUS_PAGE: -page,
        key.MOTION_NEXT_PAGE: page,
        key.MOTION_BEGINNING_OF_LINE: -count,
        key.MOTION_END_OF_LINE: count,
    }
    if motion not in steps or not count:
        return False
    before = state.selected
    state.selected = min(max((-1 if before is None else before) + steps[motion], 0), count - 1)
    state.first_row = min(max(state.first_row, state.selected - page + 1), state.selected)
    return state.selected != before
