"""Where per-user files live, and how they are written."""

import contextlib
import io
import itertools
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from shared.base.errors import UserError


def home() -> Path:
    moved = os.environ.get("SPELLBRINK_HOME")
    return Path(moved).expanduser().absolute() if moved else platformdirs.user_data_path("spellbrink", appauthor=False)


def save(path: Path, content: bytes, private: bool = True) -> None:
    """Replaces a file whole or not at all: a full disk or a kill leaves the old one.

    Only its owner may read a private file. Any other keeps its permissions or, if it is new, gets the usual ones.
    """
    mode = 0o600 if private else 0o666
    try:
        target = Path(os.path.realpath(path))  # A link stays a link.
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.parent / f".{secrets.token_hex(8)}.part"
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if not private and target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"cannot save {path}: {error.strerror}") from error


def set_aside(path: Path) -> Path:
    """Moves a damaged file to a name that nothing has, so that it is never overwritten."""
    names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


def unused(path: Path) -> Path:
    """The path itself or, if something is there, the first free one of "name-2", "name-3" and so on."""
    return next(free for free in _numbered(path) if not os.path.lexists(free))


def create_unused(path: Path) -> io.FileIO:
    """Opens a new file, named as by `unused`. Two programs that do so at once never get the same one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    names = _numbered(path)
    while True:
        with contextlib.suppress(FileExistsError):
            return io.FileIO(next(names), "x")


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    for number in itertools.count(2):
        yield path.with_stem(f"{path.stem}-{number}")
