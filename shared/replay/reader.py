"""Opens a replay file, which may be a stranger's. Only its index is kept in memory, and the few seconds in view."""

import contextlib
import functools
import stat
from bisect import bisect_right
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, BinaryIO, Self

from pydantic import BaseModel, Field, TypeAdapter

from maps import file as map_file
from maps.model import Arena
from shared.base import crashes
from shared.base.errors import UserError
from shared.replay import chunks
from shared.replay.book import read_book
from shared.replay.chunks import Chunk, DamageError
from shared.replay.marks import Mark
from shared.replay.moment import LONGEST_STEP_TICKS, Moment, ShortReel
from shared.replay.notes import checked
from shared.replay.stretch import MOST_MOMENTS, read_stretch
from shared.sim.units import TICK_HZ, TICK_S
from shared.wire.display import Label

MAX_HOURS = 6
MAX_MAPS = 64
MAX_MARKS = 20_000

_Tick = Annotated[int, Field(ge=0, le=MAX_HOURS * 3600 * TICK_HZ)]


class Head(BaseModel):
    id: Label
    game: Label
    """The version that recorded it."""
    began: Annotated[int, Field(ge=86_400, lt=2**34)]


class _Span(BaseModel):
    first: _Tick
    last: _Tick
    marks: list[Mark] = []


_HEAD, _SPAN = TypeAdapter(Head), TypeAdapter(_Span)


def read_head(chunk: Chunk | None) -> Head:
    if chunk is None:
        raise UserError("this replay was cut short before its match began")
    if chunk.kind != chunks.HEAD:
        raise DamageError("it does not begin with its head")
    return checked(_HEAD, chunks.table_in(chunk.label))


class Replay:
    """A `Reel`. A fault is a `UserError`: at once if a checksum shows it, or else when its stretch is reached."""

    first_tick = 0

    def __init__(self, path: Path) -> None:
        self.path = path
        self.marks: list[Mark] = []
        self.last_tick = -1
        self.is_whole = False
        """False if it was cut short, or is still being recorded."""
        self.ended_early = False
        """Whether its match was stopped, or its server was lost, before the podium."""
        self._made_by = ""
        self._map_offsets: list[int] = []
        self._stretch_offsets: list[int] = []
        self._first_ticks: list[int] = []
        self._arena = functools.lru_cache(8)(self._read_arena)
        self._stretch = functools.lru_cache(2)(self._read_stretch)
        with self._explaining(), contextlib.ExitStack() as opened:
            self._file: BinaryIO = opened.enter_context(_open(path))
            found = chunks.scan(self._file)
            first = next(found, None)
            head = read_head(first)
            assert first
            self._made_by, self.began = head.game, datetime.fromtimestamp(head.began, UTC)
            self.book = read_book(chunks.table_in(chunks.unpacked(first.body)))
            for chunk in found:
                self._index(chunk)
            if not self._stretch_offsets:
                raise UserError("this replay was cut short before its match began")
            opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()
        self._arena.cache_clear()
        self._stretch.cache_clear()

    @property
    def seconds(self) -> float:
        return self.last_tick * TICK_S

    def moments_from(self, tick: float) -> Iterator[Moment]:
        for number in range(max(0, bisect_right(self._first_ticks, tick) - 1), len(self._first_ticks)):
            with self._explaining():
                stretch = self._stretch(number)
            yield from stretch.moments_from(tick)

    def _index(self, chunk: Chunk) -> None:
        """A chunk of an unknown kind is from a newer game, and is passed over."""
        if chunk.kind == chunks.END:
            self.is_whole, self.ended_early = True, chunks.table_in(chunk.label).get("ended_early") is True
        elif chunk.kind == chunks.MAP:
            self._map_offsets.append(chunk.offset)
        elif chunk.kind == chunks.PLAY:
            span = checked(_SPAN, chunks.table_in(chunk.label))
            follows = 0 < span.first - self.last_tick <= (LONGEST_STEP_TICKS if self._first_ticks else 1)
            if not follows or not 0 <= span.last - span.first < MOST_MOMENTS:
                raise DamageError("its stretches are out of order")
            if not all(span.first <= mark.tick <= span.last for mark in span.marks):
                raise DamageError("a mark lies outside its stretch")
            self._stretch_offsets.append(chunk.offset)
            self._first_ticks.append(span.first)
            self.marks += span.marks
            self.last_tick = span.last
        if len(self._map_offsets) > MAX_MAPS or len(self.marks) > MAX_MARKS:
            raise UserError("this replay holds more than a replay may")

    def _chunk_at(self, offset: int) -> Chunk:
        self._file.seek(offset)
        if (chunk := chunks.read(self._file)) is None:
            raise DamageError("it has changed since it was opened")
        return chunk

    def _read_stretch(self, number: int) -> ShortReel:
        chunk = self._chunk_at(self._stretch_offsets[number])
        reel = ShortReel(read_stretch(chunks.table_in(chunks.unpacked(chunk.body)), self.book, self._arena_numbered))
        span = checked(_SPAN, chunks.table_in(chunk.label))
        if (reel.first_tick, reel.last_tick) != (span.first, span.last):
            raise DamageError("a stretch is not where its label says")
        return reel

    def _arena_numbered(self, number: object) -> Arena:
        if not isinstance(number, int) or not 0 <= number < len(self._map_offsets):
            raise DamageError("a stretch's map is missing")
        return self._arena(number)

    def _read_arena(self, number: int) -> Arena:
        try:
            arena = map_file.parse(chunks.unpacked(self._chunk_at(self._map_offsets[number]).body))
        except UserError as error:
            raise UserError(f"its map cannot be read: {error}") from error
        return arena.model_copy(update={"script": ""})

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UserError(f"cannot read {self.path}: {error.strerror}") from error
        except DamageError as error:
            is_ours = self._made_by in ("", crashes.version())
            other = "" if is_ours else f", or needs Spellbrink {self._made_by}, which recorded it"
            raise UserError(f"{self.path.name}: this replay is damaged ({error}){other}") from error
        except UserError as error:
            raise UserError(f"{self.path.name}: {error}") from error


def _open(path: Path) -> BinaryIO:
    facts = path.stat()
    if not stat.S_ISREG(facts.st_mode):  # Opening a pipe would wait for ever.
        raise UserError("this is not a file")
    if facts.st_size > chunks.MAX_BYTES:
        raise UserError(f"this file is larger than a replay's limit of {chunks.MAX_BYTES // 10**6} MB")
    return path.open("rb")
