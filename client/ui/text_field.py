"""The widget that shows and edits a `TextField`."""

from arcade import key

from client.render import font
from client.ui import theme
from client.ui.canvas import Canvas
from client.ui.editing import TextField
from client.ui.events import Dragged, KeyPressed, Moved, Pressed, Typed
from client.ui.interaction import ENTER_KEYS, WidgetId
from client.ui.layout import Rect

_NOT_FOR_TYPING = key.ESCAPE, key.TAB, *range(key.F1, key.F12 + 1)


def text_field(canvas: Canvas, rect: Rect, label: str, field: TextField) -> bool:
    touch = canvas.input.widget(label, rect)
    inside = rect.inset(theme.PADDING, 0)
    has_keys = touch.focused or canvas.input.focuses.get(0) == WidgetId(canvas.input.dialog, label)
    canvas.input.typing |= has_keys
    submitted = False
    match touch.event:
        case Pressed() | Dragged():
            place = _place_at(canvas, field, canvas.input.pointer[0] - inside.left)
            field.put_caret(place, selecting=isinstance(touch.event, Dragged))
        case Typed(text):
            field.insert(text)
            canvas.input.take()
        case Moved(motion, selecting) if not canvas.input.by_pad:
            if field.move(motion, selecting=selecting):
                canvas.input.take()
        case KeyPressed(symbol, modifiers) if symbol not in _NOT_FOR_TYPING:
            submitted = symbol in ENTER_KEYS
            # Windows reports AltGr, which types letters, as Ctrl and Alt together.
            if modifiers & key.MOD_ACCEL and not modifiers & key.MOD_ALT:
                _shortcut(canvas, field, symbol)
            canvas.input.take()

    border = theme.ACCENT if has_keys else theme.MUTED if touch.hovered else theme.BORDER
    canvas.box(rect, theme.WELL, border)
    if not field.text:
        canvas.label(inside.moved(3, 0), label, colour=theme.DISABLED)
    _draw_text(canvas, inside, field, has_keys)
    return submitted


def _shortcut(canvas: Canvas, field: TextField, symbol: int) -> None:
    if symbol == key.A:
        field.select_all()
    elif symbol == key.V:
        field.insert(canvas.window.get_clipboard_text())
    elif symbol in (key.C, key.X) and field.copyable:
        canvas.window.set_clipboard_text(field.copyable)
        if symbol == key.X:
            field.delete_selection()


def _offset(canvas: Canvas, field: TextField, place: int) -> float:
    """From the first character shown to a place in the text."""
    if place < field.first_shown:
        return -canvas.text_width(field.shown[place : field.first_shown])
    return canvas.text_width(field.shown[field.first_shown : place])


def _place_at(canvas: Canvas, field: TextField, offset: float) -> int:
    return min(range(len(field.text) + 1), key=lambda place: abs(_offset(canvas, field, place) - offset))


def _draw_text(canvas: Canvas, inside: Rect, field: TextField, focused: bool) -> None:
    """Scrolls by whole characters, to keep the caret in view and the field full."""
    shown = field.shown
    field.first_shown = min(field.first_shown, field.caret)
    while field.first_shown < field.caret and _offset(canvas, field, field.caret) > inside.width:
        field.first_shown += 1
    while field.first_shown > 0 and canvas.text_width(shown[field.first_shown - 1 :]) <= inside.width:
        field.first_shown -= 1
    rest = shown[field.first_shown :]
    fitting = font.fitting(rest, inside.width * canvas.unit_px, round(theme.TEXT_SIZE * canvas.unit_px), False)

    line = inside.place(inside.width, theme.TEXT_SIZE * theme.LINE_SPACING)
    left, right = (min(max(_offset(canvas, field, place), 0), inside.width) for place in field.selection)
    if focused and right > left:
        canvas.box(Rect(line.left + left, line.top, right - left, line.height), theme.SELECTION, radius=2)
    canvas.label(line, rest[:fitting])
    if focused:
        caret = Rect(line.left + _offset(canvas, field, field.caret) - 1, line.top, 2, line.height)
        canvas.box(caret, theme.ACCENT, radius=0)
