"""A keyboard on the screen, for typing into any text field with a gamepad."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from arcade import key

from client.ui import theme
from client.ui.editing import TextField

if TYPE_CHECKING:
    from client.ui.kit import Ui

_PAGES = {
    "abc": ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm.:-"),
    "ABC": ("1234567890", "QWERTYUIOP", "ASDFGHJKL!", "ZXCVBNM,?_"),
    "#+é": ("@#$%^&*()=", "[]{}<>/\\|+", '`~;"áéíóúñ', "àèâêçäöüßø"),
}
"""Between them they have all of ASCII, which any password may need."""
_KEY_HEIGHT = 48
_GAP = 8


class PadKeyboard:
    def __init__(self, title: str, field: TextField, when_done: Callable[[], None]) -> None:
        self.field = field
        self.is_open = True
        self._title, self._when_done = title, when_done
        self._page = 0
        field.put_caret(len(field.text))

    def take_shortcut(self, button: str) -> bool:
        if button == "x":
            self.field.move(key.MOTION_BACKSPACE)
        elif button == "y":
            self.field.insert(" ")
        elif button == "start":
            self._finish()
        return button in ("x", "y", "start")

    def build(self, ui: Ui) -> None:
        names = list(_PAGES)
        with ui.dialog(self._title, 720, 5 * (_KEY_HEIGHT + _GAP) + theme.ROW_HEIGHT, name="Pad keyboard") as dialog:
            entry, *rows, last = dialog.body.rows(theme.ROW_HEIGHT, *[_KEY_HEIGHT] * 5, gap=_GAP)
            for row, letters, usual in zip(rows, _PAGES[names[self._page]], _PAGES["abc"], strict=True):
                cells = row.columns(*[None] * len(letters), gap=_GAP)
                for cell, letter, name in zip(cells, letters, usual, strict=True):
                    if ui.button(cell, letter, name=f"Key {name}", size=20):
                        self.field.insert(letter)
            page, paste, space, delete, done = last.columns(92, 92, None, 130, 160, gap=_GAP)
            if ui.button(page, names[(self._page + 1) % len(names)], name="Other keys"):
                self._page = (self._page + 1) % len(names)
            if ui.button(paste, "Paste"):
                self.field.insert(ui.window.get_clipboard_text())
            if ui.button(space, "Space (Y)", name="Space"):
                self.take_shortcut("y")
            if ui.button(delete, "Delete (X)", name="Delete"):
                self.take_shortcut("x")
            is_done = ui.button(done, "Done (Start)", name="Done", primary=True)
            if ui.text_field(entry, "Type here", self.field) or is_done:
                self._finish()
            if dialog.dismissed:
                self.is_open = False

    def _finish(self) -> None:
        self.is_open = False
        self._when_done()
