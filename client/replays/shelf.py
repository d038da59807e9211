"""The player's replays and clips. It outlasts any screen, since a file may still be being written when one closes."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

from client.replays.clips.job import ClipJob
from client.replays.clips.order import ClipFormat
from shared.base import storage
from shared.replay.folder import ReplayFolder, stem_for
from shared.replay.moment import Moment
from shared.sim.spellbook import Spellbook

MOST_BYTES = 200_000_000
_MOST_CLIPS_WAITING = 3


class Shelf:
    def __init__(self) -> None:
        self.news: deque[str] = deque(maxlen=8)
        """For the player. Other threads add to it."""
        self.folder = ReplayFolder(storage.home() / "replays", MOST_BYTES, self._recording_stopped)
        self.clips = storage.home() / "clips"
        self._jobs: list[ClipJob] = []
        self._one_at_a_time = ThreadPoolExecutor(1, "clips")

    def clip_path(self, map_name: str, kind: ClipFormat) -> Path:
        return self.clips / f"{stem_for(datetime.now(), map_name)}.{kind}"

    def make_clip(self, job: ClipJob) -> None:
        self._jobs = [*(other for other in self._jobs if not other.is_over), job]
        self._one_at_a_time.submit(job.run)

    def clip_recent(self, moments: Sequence[Moment], book: Spellbook) -> None:
        if len(moments) < 2:
            self.news.append("There is nothing to make a clip of yet.")
        elif sum(not job.is_over for job in self._jobs) >= _MOST_CLIPS_WAITING:
            self.news.append("The last clips are still being saved.")
        else:
            out = self.clip_path(moments[-1].standing.room.settings.map, "webp")
            self.news.append("Saving the last ten seconds as a clip…")
            self.make_clip(ClipJob.of_moments(moments, book, out, self.news.append))

    def _recording_stopped(self, cause: str) -> None:
        self.news.append(f"This match is no longer being recorded: {cause}.")
