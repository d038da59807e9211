"""record.toml. It is only ever added to, under a lock, so that two games open at once lose nothing."""

from pathlib import Path

import filelock
import tomli_w
from pydantic import ValidationError

from client.record.record import FORMAT, Record
from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import parse_toml, read_bounded
from shared.base.text import first_fault

_LOCK_WAIT_S = 3


def add_to_file(path: Path, news: Record) -> tuple[Record, str]:
    """Gives the whole record, and what the player should be told. After a `UserError`, the file is as it was."""
    try:
        if news == Record():  # A save replaces the file whole, so a reader needs no lock, nor a disk to write one on.
            return _read(path)
        with filelock.FileLock(path.with_suffix(".lock"), timeout=_LOCK_WAIT_S):
            stored, notice = _read(path)
            storage.save(path, tomli_w.dumps((stored + news).model_dump()).encode())
            return stored + news, notice
    except filelock.Timeout as error:
        raise UserError(f"another open game is holding {path}") from error
    except OSError as error:
        raise UserError(f"cannot use {path}: {error.strerror}") from error


def _read(path: Path) -> tuple[Record, str]:
    """A damaged file is set aside. One from a newer game stays where that game will look for it."""
    if not path.exists():
        return Record(), ""
    content = read_bounded(path)
    try:
        fields = parse_toml(content)
        version = fields.get("format")
        if not (isinstance(version, int) and version > FORMAT):
            return Record.model_validate({"format": None} | fields), ""
    except (UserError, ValidationError) as error:
        cause = first_fault(error) if isinstance(error, ValidationError) else str(error)
        aside = storage.set_aside(path)
        return Record(), f"Your record could not be read ({cause}). A new one is begun, and the file is kept as {aside}"
    raise UserError(f"{path} is from a newer version of the game")
