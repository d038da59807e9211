"""The dialogs that start a map, name its file, and offer to recover one."""

import os
import time
from collections.abc import Callable
from pathlib import Path

from client.editor.dialogs.browser import thumbnail
from client.editor.dialogs.form import Form
from client.editor.dialogs.settings import Sized
from client.editor.workbench import Workbench
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps import catalog
from maps.editing import edits
from maps.editing.autosave import Autosave
from maps.model import MAX_NAME_LENGTH, Arena

NEW_SIZE = 32, 28


class NewMap(Sized):
    title, verb = "New map", "Create"
    body_height = 3 * theme.ROW_HEIGHT + 2 * theme.GAP

    def __init__(self, bench: Workbench, create: Callable[[Arena], None]) -> None:
        super().__init__(bench, *NEW_SIZE)
        self._create = create
        self._with_island = True

    def build(self, ui: Ui, body: Rect) -> None:
        width, height, island = body.rows(None, None, None)
        self.size_fields(ui, width, height)
        self._with_island = ui.toggle(island, "Start with an island", self._with_island)

    def remark(self) -> str:
        return "About 32 tiles across suits eight wizards. You can resize it later."

    def accept(self) -> None:
        self._create((edits.island if self._with_island else edits.blank)(*self.size()))


class SaveAs(Form):
    title, verb = "Save the map", "Save"
    width = 620
    body_height = 2 * theme.ROW_HEIGHT + theme.GAP

    def __init__(self, bench: Workbench, save: Callable[[Path], None]) -> None:
        super().__init__(bench)
        self._save = save
        self._name = TextField(bench.arena.name, max_length=MAX_NAME_LENGTH)
        self._file = TextField(max_length=1000)

    def build(self, ui: Ui, body: Rect) -> None:
        name, file = body.rows(None, None)
        self.field(ui, name, "Name", self._name)
        self.field(ui, file, "File", self._file, "Optional: a file name, or a path")

    def remark(self) -> str:
        path = self._path()
        own = path.parent == catalog.own_folder()
        return f"Saves as {path.name} among your own maps, in {path.parent}" if own else f"Saves as {path}"

    def accept(self) -> None:
        self.bench.history.commit("Details", self.bench.arena.changed(name=self._name.text.strip() or "Untitled"))
        self._save(self._path())

    def _path(self) -> Path:
        """Only the file field can lead out of the user's folder of maps, and only the user fills it in."""
        typed = self._file.text.strip().strip('"')
        if Path(typed).name == typed:
            return catalog.own_path(typed or self._name.text)
        path = Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111 - Path's own raises for an unknown user.
        if typed.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112
            return path / catalog.own_path(self._name.text).name
        return path if path.suffix.lower() == ".toml" else path.with_name(f"{path.name}.toml")


class Recovery:
    """Calls back with "Recover", "Discard" or "Later"."""

    def __init__(self, autosave: Autosave, answer: Callable[[str], None]) -> None:
        arena, _ = autosave.read()
        when = time.strftime("%d %B at %H:%M", time.localtime(autosave.path.stat().st_mtime)).lstrip("0")
        self._message = f"The editor stopped before “{arena.name}” was saved. This copy is from {when}."
        self._thumbnail = thumbnail(arena)
        self._answer = answer

    def __call__(self, ui: Ui) -> None:
        with ui.dialog("Recover unsaved work?", 600, 210) as dialog:
            body, answers = dialog.body.rows(None, theme.ROW_HEIGHT, gap=16)
            picture, words = body.columns(180, None, gap=20)
            ui.picture(picture, self._thumbnail)
            ui.label(words, self._message, wrap=True)
            given = "Later" if dialog.dismissed else None
            for rect, answer in zip(answers.columns(None, None, None), ("Recover", "Discard", "Later"), strict=True):
                if ui.button(rect, answer, primary=answer == "Recover"):
                    given = answer
        if given:
            self._answer(given)
