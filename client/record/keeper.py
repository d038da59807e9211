"""Keeps the record up to date through a session. The disk is touched on a thread of its own, never in a frame."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from client.record import deeds
from client.record.deeds import Deed
from client.record.file import add_to_file
from client.record.record import Record
from shared.base import storage
from shared.base.errors import UserError
from shared.sim import spellbook
from shared.wire.messages import Feats


class RecordKeeper:
    def __init__(self) -> None:
        self.notice = ""
        """That a damaged file was set aside."""
        self.trouble = ""
        """Why the record cannot be saved just now. What is unsaved is kept, and tried again with the next news."""
        self._path = storage.home() / "record.toml"
        self._stored = self._saving = self._unsaved = Record()
        self._is_save_queued = False
        self._lock = threading.Lock()
        self._disk = ThreadPoolExecutor(max_workers=1, thread_name_prefix="record")
        self._save()

    @property
    def record(self) -> Record:
        with self._lock:
            return self._stored + self._saving + self._unsaved

    def add(self, feats: Feats) -> list[Deed]:
        """Gives the deeds that they earn."""
        spells = spellbook.standard().by_key
        news = Record(
            counts={name: count for name, count in feats.counts.items() if name in deeds.COUNTS},
            bests={name: best for name, best in feats.bests.items() if name in deeds.BESTS},
            casts={key: count for key, count in feats.casts.items() if key in spells},
        )
        earned = deeds.newly_earned(self.record + news)
        with self._lock:
            self._unsaved += news + Record(deeds={deed.key: date.today() for deed in earned})
        self.refresh()
        return earned

    def refresh(self) -> None:
        """Soon after, what was unsaved is saved, and what another open game has added is here."""
        with self._lock:
            was_queued, self._is_save_queued = self._is_save_queued, True
        if not was_queued:
            self._disk.submit(self._save)

    def close(self) -> None:
        if self._unsaved != Record():
            self.refresh()
        self._disk.shutdown()

    def _save(self) -> None:
        with self._lock:
            self._saving, self._unsaved, self._is_save_queued = self._unsaved, Record(), False
        try:
            stored, notice = add_to_file(self._path, self._saving)
        except UserError as error:
            with self._lock:
                self._saving, self._unsaved = Record(), self._saving + self._unsaved
                self.trouble = f"What you do now will last only until you quit: {error}."
        else:
            with self._lock:
                self._stored, self._saving = stored, Record()
                self.notice, self.trouble = notice or self.notice, ""
