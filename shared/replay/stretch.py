"""A few seconds of moments on one map: the body of a PLAY chunk. It needs no other stretch, so seeking is quick."""

from collections.abc import Callable, Iterator
from typing import Any

import msgpack
import numpy as np
from pydantic import TypeAdapter

from maps.model import Arena
from shared.replay import chunks, notes
from shared.replay.chunks import DamageError
from shared.replay.columns import Table, TableWriter, read_rows
from shared.replay.marks import Mark, marks_of
from shared.replay.moment import LONGEST_STEP_TICKS, Moment, RoundMap, edited, tile_changes
from shared.replay.tables import CLOCK, EVENTS, STATE, TILES
from shared.sim.makeover import Makeover
from shared.sim.spellbook import Spellbook
from shared.sim.units import TICK_HZ

MOST_MOMENTS = 5 * TICK_HZ
MOST_ROWS = 60_000
MOST_HIGHLIGHTS = 4
"""In one moment."""

_AS_ON_THE_MAP = 255
# With these, the most crowded stretch is well within the limits on a chunk and on its rows.
_MOST_NUMBERS = 150_000
_MOST_NOTES = 60
_MOST_MARKS = 100
_EVENT_NAMES = {table.row: name for name, table in EVENTS.items()}
_TABLES = {"clock": CLOCK, "tiles": TILES, **STATE, **EVENTS}
_MAKEOVER = TypeAdapter(Makeover)


class StretchWriter:
    def __init__(self, first: Moment, before: Moment | None, began_tick: int) -> None:
        """`before` is the last moment of the stretch before, and `began_tick` is stored as tick 0."""
        self._map, self._first_tiles, self._first_tick = first.map, first.tiles, first.tick
        self._began_tick = began_tick
        self._tables = {name: TableWriter(table) for name, table in _TABLES.items()}
        self._standings: list[dict[str, Any]] = []
        self._highlights: list[dict[str, Any]] = []
        self.marks: list[Mark] = []
        self._moments = self._numbers = 0
        self.last = first
        self._add(first, before)

    def add(self, moment: Moment) -> bool:
        """False if it does not belong here, and must begin the next stretch."""
        if (
            moment.map is not self._map
            or moment.tick - self._first_tick >= MOST_MOMENTS
            or self._numbers > _MOST_NUMBERS
            or len(self._standings) + len(self._highlights) > _MOST_NOTES
            or len(self.marks) > _MOST_MARKS
        ):
            return False
        if moment.tiles is not self.last.tiles:
            changes = tile_changes(self.last.tiles, moment.tiles, self._map.arena.width)
            if changes is None:
                return False
            self._numbers += self._tables["tiles"].add(self._moments, changes)
        self._add(moment, self.last)
        return True

    def chunk(self, map_number: int) -> bytes:
        """The slow part, which is for a thread other than the game's."""
        tiles, as_drawn = np.frombuffer(self._first_tiles, np.uint8), self._map.makeover.applied_to(self._map.arena)
        edits = np.where(tiles == as_drawn.grid.ravel(), np.uint8(_AS_ON_THE_MAP), tiles)
        tables = {name: table.stored() for name, table in self._tables.items() if table.has_rows}
        body = {
            "world": self._map.number,
            "map": map_number,
            "floor": self._map.makeover.floor,
            "sight_tiles": self._map.makeover.sight_tiles,
            "edits": edits.tobytes(),
            "standings": self._standings,
            "highlights": self._highlights,
            "tables": tables,
        }
        marks = [mark.model_dump(exclude_defaults=True) | {"tick": mark.tick - self._began_tick} for mark in self.marks]
        label = {"first": self._first_tick - self._began_tick, "last": self.last.tick - self._began_tick}
        return chunks.pack(chunks.PLAY, label | {"marks": marks}, msgpack.packb(body))

    def _add(self, moment: Moment, before: Moment | None) -> None:
        tables, index = self._tables, self._moments
        numbers = tables["clock"].add(index, [(moment.tick - self._began_tick, moment.world_tick, moment.progress)])
        for name in STATE:
            if rows := getattr(moment, name):
                numbers += tables[name].add(index, rows)
        for kind in set(map(type, moment.events)):
            if name_of_kind := _EVENT_NAMES.get(kind):
                numbers += tables[name_of_kind].add(index, [event for event in moment.events if type(event) is kind])
        if index == 0 or moment.standing is not self.last.standing:
            self._standings.append({"moment": index} | notes.stored_standing(moment.standing))
        for highlight in moment.highlights[:MOST_HIGHLIGHTS]:
            self._highlights.append({"moment": index} | notes.HIGHLIGHT.stored(highlight))
        self.marks += marks_of(moment, before)[:_MOST_MARKS]
        self._moments, self._numbers, self.last = index + 1, self._numbers + numbers, moment


def read_stretch(body: dict[str, Any], book: Spellbook, arena_numbered: Callable[[object], Arena]) -> list[Moment]:
    arena, stored = arena_numbered(body.get("map")), body.get("tables")
    makeover = notes.checked(_MAKEOVER, {name: body.get(name) for name in ("floor", "sight_tiles")})
    if not isinstance(stored, dict) or not isinstance(world := body.get("world"), int):
        raise DamageError("a stretch lacks its tables or its world")
    count = _count_rows(stored.get("clock"))
    if not 0 < count <= MOST_MOMENTS or sum(_count_rows(stored.get(name)) for name in _TABLES) > MOST_ROWS:
        raise DamageError("a stretch is empty, or holds too much")
    below = {"spell": len(book.spells), "kind": len(book.things), "thing": len(book.things), "charm": len(book.charms)}

    def rows_of(name: str, table: Table) -> list[list[Any]]:
        bounds = {"x": arena.width, "y": arena.height} if table is TILES else below
        return read_rows(name, table, stored.get(name), count, bounds)

    rows = {name: rows_of(name, table) for name, table in _TABLES.items()}
    standings = {index: notes.read_standing(note, book) for index, note in _notes(body, "standings", count, 1)}
    highlights: list[list[Any]] = [[] for _ in range(count)]
    for index, note in _notes(body, "highlights", count, MOST_HIGHLIGHTS):
        highlights[index].append(notes.read_highlight(note))
    if 0 not in standings or not all(rows["clock"]):
        raise DamageError("a stretch lacks its room or a tick")

    round_map, tiles = RoundMap(world, arena, makeover), _first_tiles(body.get("edits"), makeover.applied_to(arena))
    moments: list[Moment] = []
    standing = standings[0]
    for index, (clock,) in enumerate(rows["clock"]):
        if moments and not 0 < clock.tick - moments[-1].tick <= LONGEST_STEP_TICKS:
            raise DamageError("its moments are out of order")
        if changes := rows["tiles"][index]:
            tiles = edited(tiles, arena.width, changes)
        standing = standings.get(index, standing)
        state = [rows[name][index] for name in STATE]
        events = [event for name in EVENTS for event in rows[name][index]]
        moments.append(Moment(*clock, round_map, tiles, standing, *state, events, highlights[index]))  # type: ignore[call-arg]
    return moments


def _count_rows(table: object) -> int:
    column = table.get("moment") if isinstance(table, dict) else None
    return len(column) // 4 if isinstance(column, bytes) else 0


def _notes(body: dict[str, Any], name: str, count: int, most_a_moment: int) -> Iterator[tuple[int, dict[str, Any]]]:
    listed, taken = body.get(name, []), [0] * count
    if not isinstance(listed, list):
        raise DamageError(f"'{name}' is not a list")
    for note in listed:
        index = note.get("moment") if isinstance(note, dict) else None
        if not isinstance(index, int) or not 0 <= index < count or taken[index] == most_a_moment:
            raise DamageError(f"one of the {name} has no place in its stretch")
        taken[index] += 1
        yield index, note


def _first_tiles(edits: object, arena: Arena) -> bytes:
    if not isinstance(edits, bytes) or len(edits) != len(arena.tiles):
        raise DamageError("a stretch's tiles do not fit its map")
    stored = np.frombuffer(edits, np.uint8)
    tiles = np.where(stored == _AS_ON_THE_MAP, arena.grid.ravel(), stored)
    if tiles.max() > TILES.columns["tile"].high:
        raise DamageError("a stretch has an unknown tile")
    return tiles.tobytes()
