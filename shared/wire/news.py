"""What a client learns from its link, checked and ready to use."""

import struct
from typing import NamedTuple

from maps.model import Arena
from maps.tiles import Tile
from shared.sim.events import Cause, Event, SpellCast, SpellLanded, SpellTurned, ThingHit, TileChanged, WizardDied
from shared.sim.spellbook import Spellbook
from shared.sim.terrain import ALL_GONE
from shared.wire.events import unpack_events
from shared.wire.framing import ProtocolError
from shared.wire.messages import Choices, RoomState, Said, Welcome, WorldBegan
from shared.wire.quantising import rows
from shared.wire.snapshot import (
    MAX_PARTS,
    EntityRow,
    OwnState,
    SnapshotPacket,
    ThingRow,
    WizardRow,
    unpack_entities,
    unpack_own,
    unpack_things,
    unpack_wizards,
)
from shared.wire.timers import KnownTimers, TimerSet


class NewWorld(NamedTuple):
    """Every snapshot after this belongs to it."""

    arena: Arena
    edits: list[TileChanged]


class Snapshot(NamedTuple):
    tick: int
    world_tick: int
    progress: int
    parts: int
    """How many of these, with this tick, hold all the entities between them."""
    wizards: dict[int, WizardRow]
    entities: list[EntityRow]
    things: list[ThingRow]
    own: OwnState | None
    applied_input: int
    events: list[Event]
    """Each comes exactly once, and in order."""
    arrived_at: float


News = NewWorld | Snapshot | RoomState | Choices | Said


class WorldReader:
    """Checks and unpacks the snapshots of one world."""

    def __init__(self, began: WorldBegan, arena: Arena, welcome: Welcome) -> None:
        self.epoch = began.epoch
        self.next_event = began.first_event
        self._began, self._arena, self._me = began, arena, welcome.wizard
        self._book = welcome.spellbook
        self._timers = KnownTimers()

    def beginning(self) -> NewWorld:
        edits = [TileChanged(*edit) for edit in rows(struct.Struct("BBB"), self._began.edits)]
        for edit in edits:
            _check_event(edit, self._arena, self._book)
        return NewWorld(self._arena, edits)

    def read(self, packet: SnapshotPacket, now: float) -> Snapshot:
        world_tick = packet.tick - self._began.tick - packet.paused_ticks
        later_parts, part = divmod(packet.part_of_parts, MAX_PARTS)
        if not (0 <= packet.progress <= ALL_GONE and 0 <= part <= later_parts < MAX_PARTS and 0 <= world_tick < 2**48):
            raise ProtocolError("a snapshot's header is out of range")
        wizards, entities = unpack_wizards(packet.wizards), unpack_entities(packet.entities)
        if any(entity.spell >= len(self._book.spells) for entity in entities):
            raise ProtocolError("a snapshot holds an unknown spell")
        things = unpack_things(packet.things)
        if any(thing.kind >= len(self._book.things) for thing in things):
            raise ProtocolError("a snapshot holds an unknown kind of thing")
        events, mine = self._new_events(packet, world_tick), wizards.get(self._me)
        return Snapshot(
            tick=packet.tick,
            world_tick=world_tick,
            progress=packet.progress,
            parts=later_parts + 1,
            wizards=wizards,
            entities=entities,
            things=things,
            own=unpack_own(packet.own, mine, self._timers, world_tick) if mine else None,
            applied_input=packet.applied_input,
            events=events,
            arrived_at=now,
        )

    def _new_events(self, packet: SnapshotPacket, world_tick: int) -> list[Event]:
        events: list[Event] = []
        for event in unpack_events(packet.events)[max(0, self.next_event - packet.first_event) :]:
            self.next_event += 1
            if isinstance(event, TimerSet):
                self._timers.set(event, world_tick)
            else:
                _check_event(event, self._arena, self._book)
                events.append(event)
        return events


def _check_event(event: Event, arena: Arena, book: Spellbook) -> None:
    match event:
        case SpellCast() | SpellLanded() | SpellTurned() if event.spell >= len(book.spells):
            raise ProtocolError("an event names an unknown spell")
        case ThingHit() if event.kind >= len(book.things):
            raise ProtocolError("an event names an unknown kind of thing")
        case TileChanged(x, y, tile) if not arena.contains(x, y) or tile > max(Tile):
            raise ProtocolError("an event names an impossible tile")
        case WizardDied() if event.cause > max(Cause):
            raise ProtocolError("an event names an unknown cause of death")
