"""What the editor's dialogs share."""

from collections.abc import Callable, Mapping

from client.editor.workbench import Workbench
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.base.errors import UserError
from shared.base.text import capitalised, plain

_MESSAGE_HEIGHT = 40


class Form:
    """Rows of fields, with a line for what is wrong with them, and two buttons. Enter in a field accepts it."""

    title: str
    verb: str
    width = 540
    body_height: float

    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self._error = ""
        self._entered = False

    def open(self) -> None:
        self.bench.dialog = self

    def build(self, ui: Ui, body: Rect) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        """Raises a `UserError` to stay open."""
        raise NotImplementedError

    def cancel(self) -> None:
        self.bench.dialog = None

    def remark(self) -> str:
        """What will happen if it is accepted as it stands."""
        return ""

    def field(self, ui: Ui, row: Rect, label: str, field: TextField, placeholder: str = "") -> None:
        """A field that the keyboard has just reached is selected, so that typing replaces it."""
        words, box = row.columns(150, None)
        ui.label(words, label, colour=theme.MUTED)
        name = placeholder or label
        if ui.focused != name:
            field.select_all()
        before = field.text
        self._entered |= ui.text_field(box, name, field)
        if field.text != before:
            self._error = ""

    def __call__(self, ui: Ui) -> None:
        height = self.body_height + _MESSAGE_HEIGHT + theme.ROW_HEIGHT + 2 * theme.GAP
        with ui.dialog(self.title, self.width, height) as dialog:
            body, message, answers = dialog.body.rows(None, _MESSAGE_HEIGHT, theme.ROW_HEIGHT)
            self._entered = False
            self.build(ui, body)
            text, colour = (self._error, theme.BAD) if self._error else (self.remark(), theme.MUTED)
            ui.label(message, plain(text), size=theme.SMALL_SIZE, colour=colour, wrap=True)
            yes, no = answers.columns(None, None)
            accepted = ui.button(yes, self.verb, primary=True) or self._entered
            if ui.button(no, "Cancel") or dialog.dismissed:
                self.cancel()
        if accepted:
            self._try_to_accept()

    def _try_to_accept(self) -> None:
        self.bench.dialog = None
        try:
            self.accept()
        except UserError as error:
            self.bench.dialog, self._error = self, capitalised(str(error))


def whole_number(field: TextField, what: str, low: int, high: int) -> int:
    text = field.text.strip()
    if not (text.isdecimal() and low <= int(text) <= high):
        raise UserError(f"the {what} must be a whole number from {low} to {high}")
    return int(text)


def ask(bench: Workbench, title: str, message: str, answers: Mapping[str, Callable[[], object] | None]) -> None:
    """Enter gives the first answer, and Escape the last."""

    def dialog(ui: Ui) -> None:
        if (answer := ui.ask(title, plain(message), list(answers))) is not None:
            bench.dialog = None
            if act := answers[answer]:
                act()

    bench.dialog = dialog
