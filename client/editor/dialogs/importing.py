"""The dialogs that bring a map in from another program, and write one out for Tiled."""

import itertools
import os
from collections.abc import Callable
from pathlib import Path

from client.editor.dialogs.form import Form, ask
from client.editor.dialogs.import_preview import ImportPreview
from client.editor.workbench import Workbench
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.scroll_list import ListState
from maps import catalog
from maps.importing import SUFFIXES
from maps.importing.tiled import export as tiled
from maps.model import Arena
from shared.base.text import plain

_UP = "Up one folder"
_MOST_LISTED = 5000


def _typed_path(field: TextField, folder: Path) -> Path:
    return folder / os.path.expanduser(field.text.strip().strip('"'))  # noqa: PTH111 - Path's own can raise.


class Import:
    """Chooses the file, which `ImportPreview` then shows."""

    def __init__(self, bench: Workbench, open_map: Callable[[Arena], None]) -> None:
        self._bench, self._open_map = bench, open_map
        self._typed = TextField(max_length=1000)
        self._enter(Path.cwd())

    def open(self) -> None:
        self._bench.dialog = self

    def __call__(self, ui: Ui) -> None:
        with ui.dialog("Import a PNG, Tiled or SVG file", 760, 480) as dialog:
            where, listing, message, last_row = dialog.body.rows(22, None, 22, theme.ROW_HEIGHT)
            ui.label(where, plain(str(self._folder)), size=15, colour=theme.MUTED)
            before = self._list.selected
            entered = ui.scroll_list(listing, "Files", [name for name, _ in self._entries], self._list)
            if self._list.selected != before:
                self._typed.text = ""
            ui.label(message, plain(self._error), size=theme.SMALL_SIZE, colour=theme.BAD)
            field, yes, no = last_row.columns(None, 120, 120)
            entered |= ui.text_field(field, "Or the path of a file or folder", self._typed)
            entered |= ui.button(yes, "Next", primary=True, enabled=self._chosen() is not None)
            if ui.button(no, "Cancel") or dialog.dismissed:
                self._bench.dialog = None
        if entered and (path := self._chosen()) is not None:
            if os.path.isdir(path):  # noqa: PTH112 - Path's own raises for an overlong name.
                self._enter(path.resolve())
            else:
                self._bench.dialog = ImportPreview(self._bench, path, self._open_map, self.open)

    def _chosen(self) -> Path | None:
        if self._typed.text.strip():
            return _typed_path(self._typed, self._folder)
        return None if self._list.selected is None else self._entries[self._list.selected][1]

    def _enter(self, folder: Path) -> None:
        self._folder, self._list, self._error, self._typed.text = folder, ListState(), "", ""
        self._entries = [(_UP, folder.parent)] * (folder.parent != folder)
        try:
            with os.scandir(folder) as found:
                shown = [(not entry.is_dir(), entry.name) for entry in itertools.islice(found, _MOST_LISTED)]
        except OSError as error:
            self._error = f"This folder cannot be read: {error.strerror}"
            return
        for is_file, name in sorted(shown, key=lambda entry: (entry[0], entry[1].casefold())):
            if not name.startswith(".") and (not is_file or name.lower().endswith(SUFFIXES)):
                self._entries.append((plain(name) + "/" * (not is_file), folder / name))


class Export(Form):
    title, verb = "Export to Tiled", "Export"
    width = 700
    body_height = theme.ROW_HEIGHT

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._usual = (bench.document.path or catalog.own_path(bench.arena.name)).with_suffix(tiled.SUFFIXES[0])
        self._file = TextField(self._usual.name, max_length=1000)

    def build(self, ui: Ui, body: Rect) -> None:
        self.field(ui, body, "File", self._file, "A file name, or a path")

    def remark(self) -> str:
        return f"Writes {self._path()}, with a picture of the tiles beside it"

    def accept(self) -> None:
        path = self._path()

        def write() -> None:
            tiled.export(self.bench.arena, path)
            self.bench.say(f"Exported to {path}")

        if os.path.lexists(path):
            answers = {"Export elsewhere": self.open, "Replace": write, "Cancel": None}
            ask(self.bench, "Replace the file?", f"{path.name} already exists.", answers)
        else:
            write()

    def _path(self) -> Path:
        path = _typed_path(self._file, self._usual.parent)
        if path == self._usual.parent or self._file.text.strip().endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112
            return path / self._usual.name
        return path if path.suffix.lower() in tiled.SUFFIXES else path.with_name(path.name + tiled.SUFFIXES[0])
