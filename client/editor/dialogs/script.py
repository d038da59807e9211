"""Hands a map's script to the maker's own text editor, and takes it back."""

import sys
from collections.abc import Callable
from pathlib import Path

from client.editor import buttons
from client.editor.dialogs.form import ask
from client.editor.workbench import Workbench
from client.ui import theme
from client.ui.kit import Ui
from maps.editing.script_file import Reload
from shared.base.errors import UserError
from shared.base.processes import start_program
from shared.base.text import capitalised, plain

# The script may be a stranger's, and on Windows and macOS the default program for .lua may be Lua itself.
_TEXT_EDITOR = {"win32": ["notepad.exe"], "darwin": ["open", "-t"]}.get(sys.platform, ["xdg-open"])

_BEFORE = "You write a script in your own text editor. Write it out to a file, and each playtest and save reloads it."
_AFTER = "Each playtest and each save reloads this file. Errors show in the playtest's chat, with their line."


def after_reloading(bench: Workbench, then: Callable[[], object]) -> None:
    """Goes on once the map has its file's script, or the maker has said that it should not."""
    script_file = bench.document.script_file

    def use_file() -> None:
        script_file.reload(regardless=True)
        then()

    def keep_map() -> None:
        script_file.detach()
        then()

    try:
        outcome = script_file.reload()
    except UserError as error:
        message = f"The script was not reloaded: {error}. You can go on with the one that the map already has."
        ask(bench, "The script cannot be read", message, {"Go on": then, "Cancel": None})
        return
    if outcome is Reload.CONFLICT:
        message = (
            f"The map's script has changed since it last matched {script_file.path}. If you use the file's, undo "
            "brings the map's back. If you keep the map's, the file stays as it is, and is not read again."
        )
        ask(bench, "Which script?", message, {"The file's": use_file, "The map's": keep_map, "Cancel": None})
        return
    if outcome is Reload.SHARED:
        message = (
            f"{script_file.path} has changed, but another map uses it too. If the change was for that map, keep this "
            "map's script. If you use the file's, the other map keeps the script that it was saved with."
        )
        ask(bench, "Which script?", message, {"The map's": keep_map, "The file's": use_file, "Cancel": None})
        return
    if outcome is Reload.EMPTY:
        message = f"{script_file.path} is empty. If you keep the map's script, you can write it out to a new file."
        ask(bench, "Remove the script?", message, {"Keep it": keep_map, "Remove it": use_file, "Cancel": None})
        return
    if outcome is Reload.TAKEN:
        bench.say("Reloaded the script")
    then()


class Script:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self._file = bench, bench.document.script_file
        self._outcome = "", theme.MUTED

    def open(self) -> None:
        if self._file.path is not None and not self._file.path.is_file():
            self._file.detach()
        self._bench.dialog = self

    def __call__(self, ui: Ui) -> None:
        script, path = self._bench.arena.script, self._file.path
        lines = script.count("\n") + (not script.endswith("\n"))
        state = f"This map has a script of {lines} line{'s' * (lines != 1)}." if script else "This map has no script."
        actions: dict[str, Callable[[], object]] = {"Write it out" if script else "Start a script": self._write_out}
        if path is not None:
            actions = {
                "Open it": lambda: self._edit(path),
                "Copy the path": lambda: self._copy(ui, path),
                "Reload now": lambda: after_reloading(self._bench, self.open),
            }
        actions["Close"] = lambda: setattr(self._bench, "dialog", None)

        with ui.dialog("Script", 720, 262) as dialog:
            if ui.focused not in actions:
                ui.focus(next(iter(actions)))
            heading, advice, where, outcome, answers = dialog.body.rows(24, 46, None, 40, theme.ROW_HEIGHT)
            ui.label(heading, state, bold=True)
            ui.label(advice, _AFTER if path else _BEFORE, size=buttons.TEXT_SIZE, colour=theme.MUTED, wrap=True)
            ui.box(where, theme.WELL, theme.BORDER)
            shown, ink = (plain(str(path)), theme.TEXT) if path else ("No file yet", theme.DISABLED)
            ui.label(where.inset(theme.PADDING, 8), shown, size=buttons.TEXT_SIZE, colour=ink, wrap=True)
            ui.label(outcome, self._outcome[0], size=theme.SMALL_SIZE, colour=self._outcome[1], wrap=True)
            chosen = "Close" if dialog.dismissed else None
            for number, rect in enumerate(answers.columns(*[None] * len(actions))):
                label = list(actions)[number]
                if ui.button(rect, label, primary=number == 0):
                    chosen = label
        if chosen:
            try:
                actions[chosen]()
            except UserError as error:
                self._outcome = plain(capitalised(str(error))), theme.BAD

    def _write_out(self) -> None:
        self._file.write_out()
        if (map_path := self._bench.document.path) is not None:
            self._file.remember(map_path)

    def _copy(self, ui: Ui, path: Path) -> None:
        ui.window.set_clipboard_text(str(path))
        self._outcome = "The path is on the clipboard.", theme.GOOD

    def _edit(self, path: Path) -> None:
        try:
            start_program([*_TEXT_EDITOR, path])
        except OSError as error:
            raise UserError(f"cannot start {_TEXT_EDITOR[0]}; copy the path, and open it in a text editor") from error
        self._outcome = "If no text editor opens, copy the path and open it there.", theme.MUTED
