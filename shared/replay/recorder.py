"""Gives each match a file, from its first countdown to its podium. The game and the server both record through this."""

from collections.abc import Callable
from datetime import datetime

from maps.file import dump_without_script
from maps.model import Arena
from shared.replay.folder import ReplayFile, ReplayFolder, stem_for
from shared.replay.moment import Moment
from shared.replay.writer import ReplayWriter
from shared.sim.spellbook import Spellbook


class Recorder:
    def __init__(
        self, folder: ReplayFolder, book: Spellbook, map_file: Callable[[Arena], bytes] = dump_without_script
    ) -> None:
        self._folder, self._book, self._map_file = folder, book, map_file
        self._open: tuple[ReplayWriter, ReplayFile] | None = None

    def add(self, moment: Moment) -> None:
        room = moment.standing.room
        if self._open is None and room.phase in ("countdown", "fight"):
            began = datetime.now()
            writer = ReplayWriter(self._book, began, self._map_file)
            self._open = writer, ReplayFile(self._folder, stem_for(began, room.settings.map), writer.id)
        if self._open is None:
            return
        writer, file = self._open
        if room.phase != "warmup" and not file.has_stopped:
            for piece in writer.add(moment):
                file.add(piece)
        if room.phase in ("warmup", "podium") or writer.is_full:
            self.finish(ended_early=room.phase == "warmup")

    def finish(self, *, ended_early: bool = False) -> None:
        """Ends the file, if there is one."""
        if self._open:
            (writer, file), self._open = self._open, None
            for piece in writer.finish(ended_early=ended_early):
                file.add(piece)
            file.close()
