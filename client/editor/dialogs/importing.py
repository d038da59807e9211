"""The dialogs that bring a map in from another program, and write one out for Tiled."""

import itertools
import math
import os
from collections.abc import Callable
from pathlib import Path

from client.editor.dialogs.form import Form, ask
from client.editor.dialogs.preview import Preview
from client.editor.workbench import Workbench, capitalised
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.scroll_list import ListState
from maps import catalog
from maps.checks import problems
from maps.importing import SUFFIXES, import_map
from maps.importing.draft import Imported, Parts, UnassignedError
from maps.importing.kinds import Kind
from maps.importing.tiled import export as tiled
from maps.model import Arena
from shared.base.errors import UserError
from shared.base.text import plain

_UP = "Up one folder"
_MOST_LISTED = 5000
_PARTS_A_PAGE = 7
_PART_HEIGHT = 38
_NOTES_HEIGHT = 150


def _typed_path(field: TextField, folder: Path) -> Path:
    return folder / os.path.expanduser(field.text.strip().strip('"'))  # noqa: PTH111 - Path's own can raise.


class Import:
    """Chooses the file, which `Assign` then shows."""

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
                self._bench.dialog = Assign(self._bench, self._open_map, path, self)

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


class Assign:
    """Shows what the importer makes of a file, and imports it again whenever a layer or a colour gets a kind."""

    def __init__(self, bench: Workbench, open_map: Callable[[Arena], None], path: Path, chooser: Import) -> None:
        self._bench, self._open_map, self._path, self._chooser = bench, open_map, path, chooser
        self._is_picture = path.suffix.lower() == ".png"
        self._assigned: dict[str, Kind] = {}
        self._parts: Parts = {}
        self._shown: Imported | UserError | None = None
        self._lines: list[str] = []
        self._notes = ListState()
        self._page = 0
        self.preview: Preview[Imported] = Preview(lambda imported: imported.arena)
        self._import()

    def __call__(self, ui: Ui) -> None:
        self._collect()
        with ui.dialog("Import a map", 1040, 590) as dialog:
            top, notes, last_row = dialog.body.rows(None, _NOTES_HEIGHT, theme.ROW_HEIGHT)
            window, parts = top.columns(None, 480, gap=20)
            self.preview.draw(ui, window)
            self._part_rows(ui, parts)
            if (error := self.preview.error) is None:
                ui.scroll_list(notes, "Notes", self._lines, self._notes)
            else:
                text = f"{error.cause}. Choose kinds above." if isinstance(error, UnassignedError) else str(error)
                text = text.removeprefix(f"{self._path}: ")
                ui.label(notes.inset(0, 8), plain(capitalised(text)), colour=theme.BAD, wrap=True)
            name, yes, back, no = last_row.columns(None, 170, 150, 120)
            ui.label(name, plain(self._path.name), colour=theme.MUTED)
            imported = None if self.preview.busy else self.preview.made
            accepted = ui.button(yes, "Edit this map", primary=True, enabled=imported is not None)
            if ui.button(back, "Another file"):
                self._chooser.open()
            if ui.button(no, "Cancel") or dialog.dismissed:
                self._bench.dialog = None
        if accepted and imported is not None:
            self._open_map(imported.arena)

    def _import(self) -> None:
        assigned = dict(self._assigned)
        self.preview.request(lambda: import_map(self._path, assigned))

    def _collect(self) -> None:
        self.preview.collect()
        result = self.preview.made or self.preview.error
        if result is self._shown:
            return
        self._shown = result
        if isinstance(result, Imported | UnassignedError):
            self._parts |= result.parts  # Rows keep the places that they first had.
        if isinstance(result, Imported):
            arena = result.arena
            to_do = [f"To do: {problem.message}" for problem in problems(arena)]
            summary = f"{arena.width} × {arena.height}, with {len(arena.spawns)} spawns and {len(arena.lights)} lights"
            self._lines = [summary + ". It can be played." * (not to_do), *to_do, *map(capitalised, result.notes)]

    def _part_rows(self, ui: Ui, room: Rect) -> None:
        heading, *rows = room.rows(30, *[_PART_HEIGHT] * _PARTS_A_PAGE, gap=10)
        title, back, figure, on = heading.columns(None, 44, 100, 44)
        ui.label(title, ("Colours" if self._is_picture else "Layers") * bool(self._parts), bold=True)
        if (pages := math.ceil(len(self._parts) / _PARTS_A_PAGE)) > 1:
            self._page -= ui.button(back, "◀", name="Previous page", enabled=self._page > 0)
            self._page += ui.button(on, "▶", name="Next page", enabled=self._page < pages - 1)
            ui.label(figure, f"{self._page + 1} of {pages}", size=15, align="centre")
        for row, part in zip(rows, itertools.islice(self._parts, self._page * _PARTS_A_PAGE, None), strict=False):
            if self._is_picture:
                swatch, row = row.columns(_PART_HEIGHT, None)
                red, green, blue = bytes.fromhex(part)
                ui.box(swatch, (red, green, blue), theme.BORDER)
            self._part_row(ui, row, part)

    def _part_row(self, ui: Ui, row: Rect, part: str) -> None:
        found, before = self._parts[part], self._assigned.get(part)
        unassigned = f"{found.capitalize()}, as found" if found else "Choose…" if self._is_picture else "As found"
        label = f"#{part}" if self._is_picture else f"“{plain(part[:60])}”"
        options: list[Kind | None] = [None, *Kind]
        kind = ui.choice(row, label, options, before, show=lambda kind: kind.capitalize() if kind else unassigned)
        if kind != before:
            self._assigned.pop(part, None)
            self._assigned |= {part: kind} if kind else {}
            self._import()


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
