"""Where per-user files live, and how they are written."""

import os
import tempfile
from pathlib import Path

import platformdirs

from maps.errors import UserError


def home() -> Path:
    moved = os.environ.get("SPELLBRINK_HOME")
    return Path(moved).expanduser().absolute() if moved else platformdirs.user_data_path("spellbrink", appauthor=False)


def save(path: Path, content: bytes) -> None:
    """Replaces a file whole or not at all: a full disk or a kill leaves the old one. Only its owner may read it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"cannot save {path}: {error.strerror}") from error
