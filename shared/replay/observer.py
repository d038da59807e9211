"""Turns a match's news into moments. Chat, feats and a player's own cooldowns go no further than this."""

from shared.replay.moment import LONGEST_STEP_TICKS, Age, Moment, RoundMap, Standing, edited
from shared.sim.events import Event, TileChanged
from shared.sim.spellbook import Spellbook
from shared.sim.things.haunting import Blowing
from shared.wire.messages import Choices, Highlight, RoomState
from shared.wire.news import News, NewWorld, Snapshot

_MOST_WAITING = 64
"""Events, or highlights, that come while the clock stands still."""
_NO_CHOICES = Choices(maps={}, modes=(), most_bots=0, leader_starts=False)


class Observer:
    def __init__(self, book: Spellbook) -> None:
        self._warning_kinds = {kind.code for kind in book.things if isinstance(kind, Blowing)}
        self._map: RoundMap | None = None
        self._tiles = b""
        self._standing: Standing | None = None
        self._choices = _NO_CHOICES
        self._tick = 0
        self._world_tick: int | None = None
        self._first_ticks: dict[int, int] = {}
        self._events: list[Event] = []
        self._highlights: list[Highlight] = []

    def take(self, news: News, own: tuple[int, ...] = ()) -> Moment | None:
        match news:
            case Snapshot():
                return self._moment_of(news, own)
            case NewWorld(arena, makeover, edits):
                self._map = RoundMap(self._map.number + 1 if self._map else 0, arena, makeover)
                self._tiles = edited(makeover.applied_to(arena).tiles, arena.width, edits)
                self._world_tick, self._first_ticks, self._events, self._highlights = None, {}, [], []
            case RoomState():
                self._standing = Standing(news, self._choices, own)
            case Choices():
                self._choices = news
            case Highlight():
                self._highlights = [*self._highlights, news][-_MOST_WAITING:]
        return None

    def _moment_of(self, snapshot: Snapshot, own: tuple[int, ...]) -> Moment | None:
        if self._map is None:
            return None
        if edits := [event for event in snapshot.events if type(event) is TileChanged]:
            self._tiles = edited(self._tiles, self._map.arena.width, edits)
        if self._standing is None or self._standing.room.phase == "shop":
            self._world_tick, self._highlights = None, []
            return None
        events = [event for event in snapshot.events if type(event) is not TileChanged]
        self._events = self._events[-_MOST_WAITING:] + events
        step = 1 if self._world_tick is None else snapshot.world_tick - self._world_tick
        if step <= 0:  # The match is paused.
            return None
        if own != self._standing.own:
            self._standing = self._standing._replace(own=own)
        self._tick += min(step, LONGEST_STEP_TICKS)
        self._world_tick = world_tick = snapshot.world_tick
        self._first_ticks = {
            row.id: self._first_ticks.get(row.id, world_tick)
            for row in snapshot.things
            if row.kind in self._warning_kinds
        }
        events, highlights, self._events, self._highlights = self._events, self._highlights, [], []
        return Moment(
            self._tick,
            world_tick,
            snapshot.progress,
            self._map,
            self._tiles,
            self._standing,
            list(snapshot.wizards.values()),
            snapshot.entities,
            snapshot.things,
            [Age(number, world_tick - first) for number, first in self._first_ticks.items()],
            events,
            highlights,
        )
