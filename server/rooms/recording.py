"""Records a room's matches as someone who sees everything would have seen them, with no fog."""

from collections.abc import Callable

from maps.model import Arena
from server.hosted_maps.hosted_map import HostedMap
from server.match.island import Island
from server.match.match import Match
from server.rooms.room_state import RoomStateWatch
from shared.replay.folder import ReplayFolder
from shared.replay.observer import Observer
from shared.replay.recorder import Recorder
from shared.sim.events import Event, TileChanged
from shared.sim.world import World
from shared.wire.news import NewWorld
from shared.wire.snapshot import Snapshot, ThingRow, entity_rows, wizard_rows

_EVERY_TICKS = 2
"""As often as clients are sent a snapshot."""


class Recording:
    """It only reads the match, so one that is recorded goes just as it would have."""

    def __init__(self, folder: Callable[[], ReplayFolder | None]) -> None:
        """`folder` is asked at each countdown, and gives None while nothing is to be recorded."""
        self._folder = folder
        self._match: _RecordedMatch | None = None

    def after_step(self, match: Match, events: list[Event]) -> None:
        """Before the match's outbox is emptied."""
        if self._match is None and match.phase == "countdown" and (folder := self._folder()):
            self._match = _RecordedMatch(match, folder)
        if self._match and match.phase not in ("warmup", "shop"):
            self._match.after_step(events)
        if match.phase in ("warmup", "podium"):
            self.finish()

    def finish(self) -> None:
        if self._match:
            self._match.recorder.finish(ended_early=True)  # One that reached its podium is finished by now.
            self._match = None


class _RecordedMatch:
    def __init__(self, match: Match, folder: ReplayFolder) -> None:
        self.recorder = Recorder(folder, match.book, self._map_file)
        self._match, self._state, self._observer = match, RoomStateWatch(match), Observer(match.book)
        self._island: Island | None = None
        self._maps: list[HostedMap] = []
        self._events: list[Event] = []
        self._ticks = 0
        self._observer.take(match.policy.choices())

    def after_step(self, events: list[Event]) -> None:
        match, observer = self._match, self._observer
        self._ticks += 1
        if match.island is not self._island:
            self._island, self._events, terrain = match.island, [], match.world.terrain
            self._maps.append(match.island.hosted_map)
            edits = [TileChanged(x, y, tile) for (x, y), tile in terrain.edits.items()]
            observer.take(NewWorld(match.island.hosted_map.arena, terrain.makeover, edits))
        else:
            self._events += events
        for highlight in match.outbox.highlights:
            observer.take(highlight)
        if self._ticks % _EVERY_TICKS and match.phase != "podium":
            return
        if state := self._state.news(self._ticks, paused=False, insist=False):
            observer.take(state.model_copy(update={"fogged": False}))
        if moment := observer.take(_snapshot_of(match.world, self._events)):
            self.recorder.add(moment)
        self._events = []

    def _map_file(self, arena: Arena) -> bytes:
        return next(hosted.content_without_script for hosted in self._maps if hosted.arena is arena)


def _snapshot_of(world: World, events: list[Event]) -> Snapshot:
    wizards, entities = wizard_rows(world), entity_rows(world)
    things = [ThingRow(it.id, it.kind.code, it.carrier, it.x, it.y, it.vx, it.vy) for it in world.things]
    return Snapshot(world.tick, world.tick, world.terrain.progress, wizards, entities, things, {}, 0, events, 0)
