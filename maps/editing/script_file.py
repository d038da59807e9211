"""A map's script as a file of its own, for the maker's text editor.

Such a file is written once, under a new name, and after that only read: so nothing typed into it is ever overwritten.
What is read goes into the map as a step that can be undone, and is never run here.
"""

import contextlib
import hashlib
import os
import secrets
from enum import Enum, auto
from importlib import resources
from pathlib import Path

from maps.editing.history import History
from maps.model import MAX_SCRIPT_CHARS
from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import MAX_FILE_BYTES, decode, read_bounded


class Reload(Enum):
    SAME = auto()
    TAKEN = auto()
    CONFLICT = auto()
    """The map's script has changed since the two last agreed, so the maker must choose."""


def folder() -> Path:
    return storage.home() / "scripts"


def read_script(path: Path) -> str:
    content = read_bounded(path)
    too_long = UserError(f"{path.name} is longer than the {MAX_SCRIPT_CHARS:,} characters that a script may have")
    if len(content) > MAX_FILE_BYTES:
        raise too_long
    try:
        text = decode(content).replace("\r\n", "\n").replace("\r", "\n")
    except UserError as error:
        raise UserError(f"{path.name}, {error}") from error
    if len(text) > MAX_SCRIPT_CHARS:
        raise too_long
    return text


class ScriptFile:
    def __init__(self, history: History) -> None:
        self._history = history
        self.path: Path | None = None
        self._agreed = ""
        """The digest of the script that the map and the file last both held."""

    def write_out(self) -> Path:
        """A map that has no script gets the starter."""
        starter = resources.files("maps.editing").joinpath("starter.lua")
        script = self._history.settled.script or decode(starter.read_bytes())
        path = folder() / f"script-{secrets.token_hex(4)}.lua"
        storage.save(path, script.encode())
        self.path = path
        self._take(script, "New script")
        return path

    def reload(self, *, regardless: bool = False) -> Reload:
        """Raises a `UserError`, and changes nothing, if the file cannot be read."""
        if self.path is None:
            return Reload.SAME
        typed, held = read_script(self.path), self._history.settled.script
        if typed != held and _digest(held.encode()) != self._agreed and not regardless:
            return Reload.CONFLICT
        self._take(typed, "Reload script")
        return Reload.SAME if typed == held else Reload.TAKEN

    def let_go(self) -> None:
        """The file stays on disk."""
        self.path = None

    def remember(self, map_path: Path) -> None:
        """So that the map finds its file when it is next opened. The note is per user: no map ever names a path."""
        with contextlib.suppress(UserError, OSError):
            if self.path is None:
                _note_for(map_path).unlink(missing_ok=True)
            else:
                storage.save(_note_for(map_path), f"{self.path.name} {self._agreed}".encode())

    def recall(self, map_path: Path) -> None:
        with contextlib.suppress(OSError, ValueError):
            name, agreed = _note_for(map_path).read_text(encoding="ascii").split()
            if (folder() / name).is_file():
                self.path, self._agreed = folder() / name, agreed

    def _take(self, script: str, label: str) -> None:
        if script != self._history.settled.script:
            self._history.commit(label, self._history.settled.changed(script=script))
        self._agreed = _digest(script.encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _note_for(map_path: Path) -> Path:
    return folder() / "links" / _digest(os.fsencode(os.path.realpath(map_path)))[:16]
