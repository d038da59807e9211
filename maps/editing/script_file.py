"""A map's script as a file of its own, for the maker's text editor.

Such a file is written once, under a new name, and after that only read: so nothing typed into it is ever overwritten.
What is read goes into the map as a step that can be undone, and is never run here.

A file belongs to one map. A link, which is a small file in the user's folder, says which: no map ever names a path.
"""

import contextlib
import hashlib
import os
import secrets
from collections.abc import Iterator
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
    SHARED = auto()
    """The file has changed, but another map is linked to it too, and the change may have been meant for that one."""
    EMPTY = auto()
    """The file has been emptied, as a full disk or a slip in a text editor can do."""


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


def keep_earlier(script: str, map_path: Path) -> None:
    """For a script that a save is about to replace. The same one is kept only once."""
    storage.save(folder() / "earlier" / f"{map_path.stem[:60]}-{_digest(script.encode())[:8]}.lua", script.encode())


@contextlib.contextmanager
def link_following(source: Path, target: Path) -> Iterator[None]:
    """Around the moving of a map's file. Any link that a former map left at the target goes."""
    before = _link_of(source)
    yield
    if (after := _link_of(target)) != before:
        _remove(after)
        with contextlib.suppress(OSError):
            before.rename(after)


class ScriptFile:
    def __init__(self, history: History) -> None:
        self._history = history
        self.path: Path | None = None
        self._agreed = ""
        """The digest of the script that the map and the file last both held."""
        self._link: Path | None = None
        """The link of the map's own file, once it has one."""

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
        """Raises a `UserError`, and changes nothing, if the file cannot be read.

        With `regardless`, the maker has chosen the file's script, so the file becomes this map's alone.
        """
        if self.path is None:
            return Reload.SAME
        typed, held = read_script(self.path), self._history.settled.script
        if regardless:
            for link in self._other_links(self.path):
                _remove(link)
        elif held.strip() and not typed.strip():
            return Reload.EMPTY
        elif typed != held and self._other_links(self.path):
            return Reload.SHARED
        elif typed != held and _digest(held.encode()) != self._agreed:
            return Reload.CONFLICT
        self._take(typed, "Reload script")
        return Reload.SAME if typed == held else Reload.TAKEN

    def detach(self) -> None:
        """The file stays on disk."""
        self.path = None

    def remember(self, map_path: Path) -> None:
        """So that the map finds its file when it is next opened. After Save as, only the new map has the file."""
        former, self._link = self._link, _link_of(map_path)
        if self.path is None:
            _remove(self._link)
            return
        with contextlib.suppress(UserError):
            storage.save(self._link, f"{self.path.name} {self._agreed}".encode())
        if former is not None and former in self._other_links(self.path):
            _remove(former)

    def follow(self, map_path: Path) -> None:
        """The map's file has moved here, with its link."""
        self._link = _link_of(map_path)

    def recall(self, map_path: Path) -> None:
        self._link = _link_of(map_path)
        self.path, self._agreed = _read_link(self._link)

    def _other_links(self, path: Path) -> list[Path]:
        return [link for link in folder().glob("links/*") if link != self._link and _read_link(link)[0] == path]

    def _take(self, script: str, label: str) -> None:
        if script != self._history.settled.script:
            self._history.commit(label, self._history.settled.changed(script=script))
        self._agreed = _digest(script.encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _link_of(map_path: Path) -> Path:
    return folder() / "links" / _digest(os.fsencode(os.path.realpath(map_path)))[:16]


def _read_link(link: Path) -> tuple[Path | None, str]:
    """The script's file, if it still exists, and the digest of the script that it and the map last both held."""
    with contextlib.suppress(UserError, OSError, ValueError):
        name, agreed = decode(read_bounded(link)).split()
        if (folder() / name).is_file():
            return folder() / name, agreed
    return None, ""


def _remove(link: Path) -> None:
    """A link that cannot be removed does no harm: its file then counts as shared."""
    with contextlib.suppress(OSError):
        link.unlink()
