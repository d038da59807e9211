"""Moments in, a replay file's bytes out. It touches no disk, and leaves whatever is slow to be done later."""

import functools
import secrets
from collections.abc import Callable, Iterator
from datetime import datetime

import msgpack

from maps.file import dump_without_script
from maps.model import Arena
from shared.base import crashes
from shared.replay import chunks
from shared.replay.book import stored_book
from shared.replay.moment import Moment
from shared.replay.reader import MAX_HOURS, MAX_MAPS, MAX_MARKS
from shared.replay.stretch import StretchWriter
from shared.sim.spellbook import Spellbook
from shared.sim.units import ticks

Piece = Callable[[], bytes]
"""Gives the file's next bytes. It shares nothing that the writer will change, so any thread may call it."""


class ReplayWriter:
    def __init__(
        self, book: Spellbook, began: datetime, map_file: Callable[[Arena], bytes] = dump_without_script
    ) -> None:
        """A server passes a `map_file` that has them ready, since writing out a large map would hold up its rooms."""
        self.id = secrets.token_hex(8)
        self._book, self._began, self._map_file = book, began, map_file
        self._arenas: list[Arena] = []
        self._stretch: StretchWriter | None = None
        self._map_number = self._began_tick = self._stretches = self._marks = 0

    @property
    def is_full(self) -> bool:
        """It is near one of the limits that a reader holds a file to, and should be finished."""
        length_ticks = self._stretch.last.tick - self._began_tick if self._stretch else 0
        shares = length_ticks / ticks(MAX_HOURS * 3600), self._stretches / chunks.MAX_CHUNKS, self._marks / MAX_MARKS
        return max(shares) > 0.95 or len(self._arenas) == MAX_MAPS

    def add(self, moment: Moment) -> Iterator[Piece]:
        """Most moments give none."""
        stretch = self._stretch
        if stretch and stretch.add(moment):
            return
        if stretch:
            self._stretches, self._marks = self._stretches + 1, self._marks + len(stretch.marks)
            yield functools.partial(stretch.chunk, self._map_number)
        else:
            self._began_tick = moment.tick
            yield self._head
        if stretch is None or stretch.last.map.arena is not moment.map.arena:
            yield from self._turn_to(moment.map.arena)
        self._stretch = StretchWriter(moment, stretch.last if stretch else None, self._began_tick)

    def finish(self, *, ended_early: bool = False) -> Iterator[Piece]:
        """`ended_early` is for a match that was stopped, and did not go on without whoever recorded it."""
        if self._stretch:
            yield functools.partial(self._stretch.chunk, self._map_number)
            yield lambda: chunks.pack(chunks.END, {"ended_early": True} if ended_early else {})

    def _head(self) -> bytes:
        label = {"id": self.id, "game": crashes.version(), "began": int(self._began.timestamp())}
        return chunks.OPENING + chunks.pack(chunks.HEAD, label, msgpack.packb(stored_book(self._book)))

    def _turn_to(self, arena: Arena) -> Iterator[Piece]:
        if arena not in self._arenas:
            self._arenas.append(arena)
            yield lambda: chunks.pack(chunks.MAP, {}, self._map_file(arena))
        self._map_number = self._arenas.index(arena)
