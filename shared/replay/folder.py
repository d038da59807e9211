"""A folder that replays are recorded into. One thread does all its packing, writing and pruning.

So a slow disk holds up no frame and no tick, and a full one ends only the recording.
"""

import contextlib
import io
import math
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import filelock

from shared.base import storage
from shared.replay import chunks
from shared.replay.ledger import Ledger
from shared.replay.writer import Piece

_COUNT_EVERY_S = 600
_MOST_WAITING = 64
"""Pieces of one replay, which is some minutes of it."""


class ReplayFolder:
    def __init__(self, path: Path, most_bytes: int | None, complain: Callable[[str], object]) -> None:
        """With no `most_bytes`, nothing is pruned. `complain` is told, on either thread, why a recording stopped."""
        self.path, self.most_bytes, self.complain = path, most_bytes, complain
        self.ledger = Ledger(path)
        self._thread = ThreadPoolExecutor(1, "replays")
        self._bytes, self._counted_at = 0, -math.inf
        """Of those that may be pruned. What another game adds is known only from the next count."""

    def later(self, job: Callable[[], object]) -> None:
        self._thread.submit(job)

    def wait(self) -> None:
        """Until all that has been handed over is on the disk."""
        self._thread.submit(lambda: None).result()

    def make_room(self, size: int) -> None:
        if self.most_bytes is None:
            return
        if self._bytes + size > self.most_bytes or time.monotonic() > self._counted_at + _COUNT_EVERY_S:
            self._bytes, self._counted_at = self.ledger.prune(self.most_bytes - size), time.monotonic()
        if self._bytes + size > self.most_bytes:
            raise OSError(0, f"the matches in play fill the {self.most_bytes / 1e6:g} MB that replays may take")
        self._bytes += size


class ReplayFile:
    """One file in the making. `add` and `close` are for the game's thread, and the rest runs on the folder's."""

    def __init__(self, folder: ReplayFolder, stem: str, replay_id: str) -> None:
        self.has_stopped = False
        self._folder, self._stem, self._id = folder, stem, replay_id
        self._file: io.FileIO | None = None
        self._lock: filelock.BaseFileLock | None = None
        self._added = self._handled = self._written = 0

    def add(self, piece: Piece) -> None:
        if self._added - self._handled > _MOST_WAITING:
            self._stop("the disk is too slow")
        elif not self.has_stopped:
            self._added += 1
            self._folder.later(lambda: self._write(piece))

    def close(self) -> None:
        self._folder.later(self._close)

    def _write(self, piece: Piece) -> None:
        try:
            if not self.has_stopped:
                self._append(piece())
                self._written += 1
        except OSError as error:
            self._stop(error.strerror or str(error))
        except Exception as error:
            self._stop(f"a fault in the game ({type(error).__name__})")
        self._handled += 1

    def _append(self, content: bytes) -> None:
        self._folder.make_room(len(content))
        file = self._file or self._create()
        if file.tell() + len(content) > chunks.MAX_BYTES:
            raise OSError(0, "it has reached the largest size that a replay may have")
        while content:
            content = content[file.write(content) :]

    def _create(self) -> io.FileIO:
        folder = self._folder
        self._file = file = storage.create_unused(folder.path / f"{self._stem}{chunks.SUFFIX}")
        if folder.most_bytes is not None:
            self._lock = folder.ledger.enter(Path(file.name).name, self._id)
        return file

    def _stop(self, cause: str) -> None:
        if not self.has_stopped:
            self.has_stopped = True
            self._folder.complain(cause)

    def _close(self) -> None:
        if self._file is None:
            return
        path = Path(self._file.name)
        with contextlib.suppress(OSError):
            self._file.close()
        if self._lock:
            self._folder.ledger.leave(self._lock)
        if self._written < 3:  # The head, a map and a stretch are the least that can be watched.
            self._folder.ledger.delete(path.name)


def stem_for(began: datetime, map_name: str) -> str:
    """A map's name may be a stranger's, so only its plainest characters go into a file's."""
    words = re.findall("[a-z0-9]+", map_name.lower())
    return "_".join(filter(None, [f"{began:%Y-%m-%d_%H-%M-%S}", "-".join(words)[:24]]))
