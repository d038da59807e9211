"""Those in a room who are sent the same: everyone, or under fog, one team. It notes what has changed in their view."""

from collections import deque
from dataclasses import dataclass

from server.link.journal import REPORT_TICKS, SPARK_TICKS, Journal
from server.link.link import WorldView
from server.rooms.views import View
from shared.sim.entity import Entity, Form
from shared.sim.events import Bumped, Event, SpellCast, SpellLanded, SpellTurned, ThingHit, TileChanged, WizardHit
from shared.sim.spell import Spell
from shared.sim.things.thing import Kind, Thing
from shared.sim.units import TICK_S
from shared.sim.wizard import Wizard
from shared.wire import rows
from shared.wire.rows import PLACE, VITALS, pack_event
from shared.wire.snapshot import status_bits

SPARKS = frozenset({SpellCast, SpellLanded, SpellTurned, WizardHit, Bumped, ThingHit})
"""The events that are only seen and heard."""

_DRIFT_TILES = 0.01
_DRIFT_TILES_PER_S = 0.02
_WORN = Form.WORN  # Looking a member up on its enum is slow for something done every snapshot.


@dataclass(slots=True)
class _Track:
    """What the audience has been told of an entity."""

    id: int
    """The audience's own, since gaps in the world's ids would count the spells cast out of sight."""
    unseen_ticks: int
    owner: int | None = None
    born_tick: int = 0
    moved_tick: int = 0
    x: float = 0
    y: float = 0
    vx: float = 0
    vy: float = 0


class Audience:
    def __init__(self, view: View) -> None:
        self._view, self._world = view, view.world
        self._journal = Journal()
        self._tracks: dict[Entity[Spell], _Track] = {}
        self._free_ids = deque(range(256))
        """The one that has been free longest goes first, so that a client takes no new entity for an old one."""
        self._vitals: dict[int, bytes] = {}
        self._things: dict[int, bytes] = {}
        self._ticks_behind_room: int | None = None
        self._progress = 0

    def admit(self) -> bytes:
        """For a newcomer: gives the tiles changed so far, and has the next snapshot tell all else anew."""
        self._vitals, self._things = {}, dict.fromkeys(self._things, b"")
        self._ticks_behind_room, self._progress = None, 0
        for track in self._tracks.values():
            track.owner = None
        return bytes(number for cell, tile in self._view.known_edits().items() for number in (*cell, tile))

    def look(self, tick: int, events: list[Event], *, fogged: bool) -> WorldView:
        """Once a snapshot, with the events since the one before."""
        world, journal = self._world, self._journal
        journal.turn_to(tick)
        wizards, entities, things, events = self._view.look(events, fogged=fogged)
        if tick - world.tick != self._ticks_behind_room:
            self._ticks_behind_room = tick - world.tick
            journal.put("clock", rows.CLOCK.pack(world.tick))
        if world.terrain.progress != self._progress:
            self._progress = world.terrain.progress
            journal.put("shrunk", rows.SHRUNK.pack(self._progress))
        if entities or self._tracks:
            self._note_entities(entities, tick)
        if things or self._things:
            self._note_things(things)
        if events:
            self._note_events(events)
        return WorldView(tick, world.tick, *self._note_wizards(wizards), journal)

    def _note_wizards(self, wizards: list[Wizard]) -> tuple[int, bytes]:
        bits, places, told = 0, b"", self._vitals
        for wizard in wizards:
            number, health = wizard.id, wizard.health
            bits |= 1 << number
            places += PLACE.pack(wizard.x, wizard.y, wizard.facing)
            row = VITALS.pack(number, health if health > 0 else 0, status_bits(wizard) if wizard.statuses else 0)
            if row != told.get(number):
                told[number] = row
                self._journal.put(("wizard", number), row)
        return bits, places

    def _note_entities(self, entities: list[Entity[Spell]], tick: int) -> None:
        """One that keeps to its line needs no row."""
        journal, tracks = self._journal, self._tracks
        if entities != list(tracks):
            self._forget_all_but(entities)
        for entity in entities:
            if (track := tracks.get(entity)) is None:
                track = tracks[entity] = _Track(self._free_ids.popleft(), self._view.unseen_ticks(entity))
            is_news = entity.owner != track.owner or tick - entity.age_ticks != track.born_tick
            if is_news:
                track.owner, track.born_tick = entity.owner, tick - entity.age_ticks
                age = max(0, entity.age_ticks - track.unseen_ticks)
                came = rows.ENTITY_CAME.pack(
                    track.id, entity.spell.code, entity.owner, entity.form, age, entity.life_ticks
                )
                journal.put(("entity", track.id), came)
            if entity.form is _WORN:
                continue
            x, y, vx, vy, seconds = entity.x, entity.y, entity.vx, entity.vy, (tick - track.moved_tick) * TICK_S
            if (
                is_news
                or abs(x - track.x - track.vx * seconds) + abs(y - track.y - track.vy * seconds) > _DRIFT_TILES
                or abs(vx - track.vx) + abs(vy - track.vy) > _DRIFT_TILES_PER_S
            ):
                track.moved_tick, track.x, track.y, track.vx, track.vy = tick, x, y, vx, vy
                journal.put(("motion", track.id), rows.ENTITY_MOVED.pack(track.id, x, y, vx, vy))

    def _forget_all_but(self, entities: list[Entity[Spell]]) -> None:
        staying = set(entities)
        for entity in [entity for entity in self._tracks if entity not in staying]:
            number = self._tracks.pop(entity).id
            self._free_ids.append(number)
            self._journal.put(("entity", number), rows.ENTITY_WENT.pack(number))
            self._journal.remove(("motion", number))

    def _note_things(self, things: list[Thing[Kind]]) -> None:
        before, self._things = self._things, {}
        for it in things:
            row = self._things[it.id] = rows.THING.pack(it.id, it.kind.code, it.carrier, it.x, it.y, it.vx, it.vy)
            if row != before.pop(it.id, None):
                self._journal.put(("thing", it.id), row)
        for number in before:
            self._journal.put(("thing", number), rows.THING_WENT.pack(number))

    def _note_events(self, events: list[Event]) -> None:
        sparks = reports = b""
        for event in events:
            if type(event) in SPARKS:
                sparks += pack_event(event)
            elif isinstance(event, TileChanged):
                self._journal.put(("tile", event.x, event.y), pack_event(event))
            else:
                reports += pack_event(event)
        if sparks:
            self._journal.add_events(sparks, SPARK_TICKS)
        if reports:
            self._journal.add_events(reports, REPORT_TICKS)
