"""Renames and deletes the user's own maps. Nothing here replaces a file, and everything can be undone.

A deleted map is the same file, moved to a folder of its own under `deleted`. Its script's link moves with it.
"""

import contextlib
import itertools
import os
import re
import secrets
import shutil
from pathlib import Path
from typing import NamedTuple

import tomli_w

from maps import catalog, file
from maps.editing import autosave, script_file
from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import read_bounded

_NAME_LINE = re.compile(
    rb"""^(?P<before>(\xef\xbb\xbf)?[ \t]*)(["']?name["']?[ \t]*=[ \t]*("([^"\\\n]|\\.)*"|'[^'\n]*')|(?=format\b))""",
    re.MULTILINE | re.IGNORECASE,
)


class Move(NamedTuple):
    source: Path
    target: Path
    before: bytes = b""
    after: bytes = b""
    """What the file held and holds, if the move also changed the map's name."""


def trash_folder() -> Path:
    return storage.home() / "deleted"


def is_deleted(path: Path) -> bool:
    return path.parent.parent == trash_folder()


def deleted_maps() -> list[Path]:
    """The latest first."""
    return sorted(trash_folder().glob("*/*.toml"), key=lambda path: path.parent.stat().st_mtime, reverse=True)


def delete(path: Path) -> Move:
    return _make(Move(path, _place_in_trash(path)))


def keep_replaced(path: Path) -> None:
    """Puts a copy among the deleted maps of a file that is about to be replaced."""
    if path.is_file():
        try:
            (copy := _place_in_trash(path)).parent.mkdir(parents=True)
            shutil.copyfile(path, copy)
        except OSError as error:
            raise UserError(f"cannot keep a copy of {path.name}: {error.strerror}") from error


def restore(path: Path) -> Move:
    """Under a numbered name, if another map has taken its own."""
    return _make(Move(path, storage.unused(catalog.own_folder() / path.name)))


def rename(path: Path, name: str) -> Move:
    """Changes the map's name and its file's, and keeps all else in the file, such as comments."""
    before = read_bounded(path)
    renamed = file.parse(before).changed(name=name)
    line = tomli_w.dumps({"name": renamed.name}).encode()
    # The first line that looks like the name may lie in a script, and a map with no name needs a line put in.
    for found in itertools.islice(_NAME_LINE.finditer(before), 20):
        start, end = found.end("before"), found.end()
        after = before[:start] + (line.strip() if end > start else line) + before[end:]
        with contextlib.suppress(UserError):
            if file.parse(after) == renamed:
                break
    else:
        raise UserError(f"the name in {path.name} is written in a way that only a text editor can change")
    return _make(Move(path, catalog.own_path(name), before, after))


def undo(move: Move) -> Move:
    """A file that has been saved since keeps what it now holds."""
    if is_deleted(move.target):
        return restore(move.target)
    is_untouched = bool(move.after) and read_bounded(move.target) == move.after
    return _make(Move(move.target, move.source, *((move.after, move.before) if is_untouched else ())))


def _place_in_trash(path: Path) -> Path:
    return trash_folder() / secrets.token_hex(6) / path.with_suffix(".toml").name


def _make(move: Move) -> Move:
    source, target = move.source, move.target
    try:
        # Where letter case is ignored, "Ford.toml" is in the way of "ford.toml", and is the same file.
        is_itself = str(source).casefold() == str(target).casefold() and target.exists() and source.samefile(target)
        if os.path.lexists(target) and not is_itself:
            raise UserError(f"another of your maps is in {target.name}; choose another name")
        target.parent.mkdir(parents=True, exist_ok=True)
        with script_file.link_following(source, target):
            if move.after:
                storage.save(source, move.after, private=False)
            shutil.move(source, target)
    except OSError as error:
        raise UserError(f"cannot move {source.name}: {error.strerror}") from error
    if is_deleted(source):
        with contextlib.suppress(OSError):
            source.parent.rmdir()
    autosave.redirect_abandoned(source, target)
    return move
