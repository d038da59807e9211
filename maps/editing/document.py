"""An open map: its history, the file that it belongs in, and its autosave."""

import os
from pathlib import Path
from typing import Self

from maps import catalog, file
from maps.editing import own_maps, script_file
from maps.editing.autosave import Autosave
from maps.editing.history import History
from maps.editing.script_file import ScriptFile
from maps.model import Arena
from shared.base.reading import read_bounded

AUTOSAVE_EVERY_S = 30


class Document:
    def __init__(self, arena: Arena, *, unsaved: bool = False) -> None:
        """A map that starts `unsaved` is autosaved, and asked about on leaving, even before it is edited."""
        self.history = History(arena)
        self._file: Path | None = None
        self.script_file = ScriptFile(self.history)
        self._saved: Arena | None = None if unsaved else arena
        self._on_disk: bytes | None = None
        self._script_at_opening = ""
        self._autosave = Autosave()
        self._autosaved: Arena | None = None
        self._since_autosave_s = 0.0

    @classmethod
    def open(cls, path: Path) -> Self:
        """A bundled map opens as a copy, which has no file yet."""
        document = cls(file.load(path))
        if not catalog.is_bundled(path):
            document._file, document._on_disk = path.absolute(), read_bounded(path)
            document._script_at_opening = document.history.settled.script
            document.script_file.recall(path)
        return document

    @classmethod
    def recover(cls, autosave: Autosave) -> Self:
        arena, origin = autosave.read()
        document = cls(arena, unsaved=True)
        document._file = origin
        document._autosave, document._autosaved = autosave, arena
        if origin is not None:
            document.script_file.recall(origin)
        return document

    @property
    def path(self) -> Path | None:
        """A map whose file is among the deleted ones has none, until that is restored."""
        return None if self._file is None or own_maps.is_deleted(self._file) else self._file

    @property
    def unsaved(self) -> bool:
        return self.history.settled != self._saved

    def loss_in_saving(self, path: Path) -> str | None:
        """What the user must agree to before this file is written."""
        if not os.path.lexists(path):
            return None
        if path != self.path or self._on_disk is None or self._saved is None:
            return f"{path.name} already exists."
        if read_bounded(path) != self._on_disk:
            return f"Something else has changed {path.name} since you opened it."
        # Every other # in a file is a wall or a part of a text, and is written back.
        if self._on_disk.count(b"#") > file.dump(self._saved).count(b"#"):
            return f"{path.name} has comments, which the editor does not keep."
        return None

    def follow(self, move: own_maps.Move) -> None:
        """Keeps up with the renaming, deleting or restoring of a file, if it is this map's."""
        if self._file is None or os.path.normpath(self._file) != os.path.normpath(move.source):
            return
        self._file, self._autosaved = move.target, None
        self.script_file.follow(move.target)
        if move.after:
            name = file.parse(move.after).name
            self.history.commit("Rename", self.history.settled.changed(name=name))
            if self._saved is not None and self._on_disk == move.before:
                self._saved, self._on_disk = self._saved.changed(name=name), move.after
        self.autosave()

    def save(self, path: Path) -> None:
        """Keeps a copy of whatever it replaces that the maker has not been working on."""
        arena = self.history.settled
        if self.loss_in_saving(path):
            own_maps.keep_replaced(path)
        elif path == self.path and self._script_at_opening not in ("", arena.script):
            script_file.keep_earlier(self._script_at_opening, path)
        file.save(arena, path)
        self._file, self._saved, self._on_disk = path, arena, file.dump(arena)
        self.script_file.remember(path)
        self.discard_autosave()

    def pass_time(self, seconds: float) -> None:
        self._since_autosave_s += seconds
        if self._since_autosave_s >= AUTOSAVE_EVERY_S:
            self.autosave()

    def autosave(self) -> None:
        self._since_autosave_s = 0
        if not self.unsaved:
            self.discard_autosave()
        elif self.history.settled != self._autosaved:
            self._autosave.write(self.history.settled, self._file)
            self._autosaved = self.history.settled

    def discard_autosave(self) -> None:
        self._autosave.discard()
        self._autosaved = None
