"""Copies of unsaved work, one for each open map, that outlive a crash.

An autosave is an ordinary map file, whose first line is a comment that says where the map belongs. Its editor holds a
lock on a file beside it. The system lifts that when the process ends, however it ends, so an autosave with no lock on
it is abandoned.
"""

import contextlib
import json
import os
import secrets
import sys
from pathlib import Path
from typing import BinaryIO

from maps import file
from maps.model import Arena
from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import read_bounded

if sys.platform == "win32":
    import msvcrt

    def _lock(held: BinaryIO) -> None:
        msvcrt.locking(held.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(held: BinaryIO) -> None:
        fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)


_ORIGIN = b"# Autosave of "


def folder() -> Path:
    return storage.home() / "autosave"


class Autosave:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or folder() / f"{secrets.token_hex(6)}.toml"
        self._held: BinaryIO | None = None

    def claim(self) -> bool:
        """Says whether the autosave is now this editor's."""
        if self._held is None:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._held = self.path.with_suffix(".lock").open("wb")
                _lock(self._held)
            except OSError:
                self.release()
        return self._held is not None

    def release(self) -> None:
        """Leaves the file to be offered again."""
        if self._held is not None:
            self._held.close()
            self._held = None

    def write(self, arena: Arena, origin: Path | None) -> None:
        self.claim()
        heading = _ORIGIN + json.dumps(str(origin or "")).encode() + b"\n"
        storage.save(self.path, heading + file.dump(arena), private=False)

    def read(self) -> tuple[Arena, Path | None]:
        heading = read_bounded(self.path).partition(b"\n")[0]
        try:
            origin = str(json.loads(heading.removeprefix(_ORIGIN)))
        except ValueError:
            origin = ""
        return file.load(self.path), Path(origin) if origin else None

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self.path.unlink(missing_ok=True)
            self.release()
            self.path.with_suffix(".lock").unlink(missing_ok=True)


def redirect_abandoned(source: Path, target: Path) -> None:
    """For a map whose file has moved. An open editor's autosave is its own to change."""
    for autosave in claim_abandoned():
        with contextlib.suppress(UserError, OSError):
            (arena, origin), written = autosave.read(), autosave.path.stat()
            if origin == source:
                autosave.write(arena, target)
                os.utime(autosave.path, ns=(written.st_atime_ns, written.st_mtime_ns))
        autosave.release()


def claim_abandoned() -> list[Autosave]:
    """Newest first. One that cannot be read stays where it is, for its owner to mend."""
    found = []
    for path in folder().glob("*.toml"):
        autosave = Autosave(path)
        try:
            if autosave.claim():
                autosave.read()
                found.append((path.stat().st_mtime, autosave))
        except (UserError, OSError):
            autosave.release()
    return [autosave for _, autosave in sorted(found, key=lambda pair: pair[0], reverse=True)]
