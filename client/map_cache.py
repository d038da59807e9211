"""Keeps the maps that servers have sent, so that each is downloaded once."""

import contextlib
import os
import re
from pathlib import Path

from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import read_bounded

MOST_BYTES = 32 * 1024 * 1024

_BLOCK_BYTES = 4096  # What even a tiny file takes on disk. It caps the number of files too.
_DIGEST = re.compile(r"[0-9a-f]{64}")


class DiskMapCache:
    """Files are named by their digest, and those unused for longest go first. A failing disk only costs a download."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._folder = storage.home() / "downloads"
        self._most_bytes = most_bytes

    def get(self, digest: str, /) -> bytes | None:
        try:
            path = self._path(digest)
            content = read_bounded(path)
        except UserError:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return content

    def __setitem__(self, digest: str, content: bytes, /) -> None:
        if len(content) <= self._most_bytes:
            with contextlib.suppress(UserError, OSError):
                storage.save(self._path(digest), content)
                self._trim(self._path(digest))

    def _path(self, digest: str) -> Path:
        if not _DIGEST.fullmatch(digest):
            raise UserError("this is not a map's digest")
        return self._folder / f"{digest}.toml"

    def _trim(self, newest: Path) -> None:
        files = {path: path.stat() for path in self._folder.glob("*.toml")}
        total_bytes = 0
        for path in sorted(files, key=lambda path: (path == newest, files[path].st_mtime_ns), reverse=True):
            total_bytes += max(files[path].st_size, _BLOCK_BYTES)
            if total_bytes > self._most_bytes:
                path.unlink()
