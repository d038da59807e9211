"""Which replays the game recorded itself, and so may delete. In doubt, it may not.

The ledger is a folder beside the replays, so it does not travel when they are copied. For a replay called NAME it has:

    NAME.own    holds the ledger's format and the replay's id. Only a file with that name and id is pruned.
    NAME.kept   the same entry, renamed when the replay was marked to keep.
    NAME.lock   is locked while it is being recorded. The system unlocks it if the game crashes.

Keeping renames the entry, and pruning deletes the entry before the replay. Only one of the two can succeed, so games
that run at once need no other lock.
"""

import contextlib
from pathlib import Path
from typing import Literal

import filelock

from shared.base.errors import UserError
from shared.replay import chunks
from shared.replay.reader import read_head

Keeping = Literal["own", "kept", "foreign"]

FORMAT = 1
_PRUNED_TO_SHARE = 0.95
"""Of the limit, so that a busy server does not go through the folder for every chunk."""


class Ledger:
    def __init__(self, replays: Path) -> None:
        self._replays, self._folder = replays, replays.parent / f"{replays.name}-ledger"

    def enter(self, name: str, replay_id: str) -> filelock.BaseFileLock:
        """For a file that has just been made. It is safe from pruning until the lock is given to `leave`."""
        self._folder.mkdir(exist_ok=True)
        lock = self._lock(name)
        lock.acquire()
        try:
            self._entry(name, "kept").unlink(missing_ok=True)
            self._entry(name, "own").write_text(_entry_text(replay_id), "ascii")
        except OSError:
            self.leave(lock)
            raise
        return lock

    def leave(self, lock: filelock.BaseFileLock) -> None:
        lock.release()
        with contextlib.suppress(OSError):
            Path(lock.lock_file).unlink()

    def keeping(self, name: str) -> Keeping:
        if self._vouches_for(name, "kept"):
            return "kept"
        return "own" if self._vouches_for(name, "own") else "foreign"

    def keep(self, name: str, wanted: bool) -> None:
        before, after = ("own", "kept") if wanted else ("kept", "own")
        try:
            self._entry(name, before).replace(self._entry(name, after))
        except OSError as error:
            if not self._entry(name, after).exists():
                raise UserError(f"cannot mark {name}: {error.strerror}") from error

    def delete(self, name: str) -> None:
        """At the player's wish, whoever recorded it."""
        if self._is_being_recorded(name):
            raise UserError(f"{name} is still being recorded")
        try:
            (self._replays / name).unlink(missing_ok=True)
            for state in ("own", "kept"):
                self._entry(name, state).unlink(missing_ok=True)
        except OSError as error:
            raise UserError(f"cannot delete {name}: {error.strerror}") from error

    def prune(self, most_bytes: int) -> int:
        """The oldest go first. Gives the size of those that are left, not counting kept or foreign ones."""
        found = []
        for entry in self._folder.glob("*.own"):
            with contextlib.suppress(OSError):  # It may have been moved away only for a while, so its entry stays.
                facts = (self._replays / entry.stem).stat()
                found.append((facts.st_mtime, entry.stem, facts.st_size))
        total = sum(size for _, _, size in found)
        if total > most_bytes:
            # One that has been replaced by another file counts for nothing.
            found = [(changed, name, size) for changed, name, size in found if self._vouches_for(name, "own")]
            total = sum(size for _, _, size in found)
        for _, name, size in sorted(found) if total > most_bytes else ():
            if total <= most_bytes * _PRUNED_TO_SHARE:
                break
            total -= size * self._prune_one(name)
        return total

    def _prune_one(self, name: str) -> bool:
        entry = self._entry(name, "own")
        try:
            if self._is_being_recorded(name) or not self._vouches_for(name, "own"):
                return False
            content = entry.read_bytes()
            entry.unlink()
        except FileNotFoundError:  # Another game has just kept or pruned it.
            return True
        except OSError:
            return False
        try:
            (self._replays / name).unlink(missing_ok=True)
        except OSError:  # On Windows, while it is being watched.
            with contextlib.suppress(OSError):
                entry.write_bytes(content)
            return False
        return True

    def _vouches_for(self, name: str, state: str) -> bool:
        path = self._replays / name
        try:
            text = self._entry(name, state).read_text("ascii")
            if path.is_symlink() or not path.is_file():
                return False
            with path.open("rb") as file:
                return text == _entry_text(read_head(next(chunks.scan(file), None)).id)
        except (OSError, ValueError, UserError):
            return False

    def _is_being_recorded(self, name: str) -> bool:
        if not self._entry(name, "lock").exists():
            return False
        lock = self._lock(name)
        try:
            lock.acquire()
        except OSError:  # `filelock.Timeout` is one.
            return True
        self.leave(lock)
        return False

    def _lock(self, name: str) -> filelock.BaseFileLock:
        return filelock.FileLock(self._entry(name, "lock"), timeout=0, thread_local=False)

    def _entry(self, name: str, state: str) -> Path:
        return self._folder / f"{name}.{state}"


def _entry_text(replay_id: str) -> str:
    """An entry in another format vouches for nothing, so its replay is left alone."""
    return f'format = {FORMAT}\nid = "{replay_id}"\n'
