"""What a client learns from its link, checked and ready to use."""

import struct
from typing import NamedTuple

from maps.model import Arena
from maps.tiles import Tile
from shared.sim.events import Cause, Event, SpellCast, SpellLanded, SpellTurned, TileChanged, WizardDied
from shared.sim.terrain import ALL_GONE
from shared.wire.events import WireEvent
from shared.wire.framing import ProtocolError
from shared.wire.messages import Choices, RoomState, Said, Welcome, WorldBegan
from shared.wire.quantising import rows
from shared.wire.snapshot import (
    MAX_PARTS,
    EntityRow,
    OwnState,
    SnapshotPacket,
    WizardRow,
    unpack_entities,
    unpack_own,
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
    own: OwnState | None
    applied_input: int
    events: list[Event]
    """Each comes exactly once, and in order."""
    arrived_at: float


News = NewWorld | Snapshot | RoomState | Choices | Said


def read_snapshot(
    packet: SnapshotPacket, news: list[WireEvent], timers: KnownTimers, arena: Arena, welcome: Welcome, now: float
) -> Snapshot:
    """`news` is those of its events that have not come before. The timers among them go into `timers`."""
    entities, spell_count = unpack_entities(packet.entities), len(welcome.spellbook.spells)
    later_parts, part = divmod(packet.part_of_parts, MAX_PARTS)
    if not (0 <= packet.progress <= ALL_GONE and part <= later_parts < MAX_PARTS and 0 <= packet.world_tick < 2**48):
        raise ProtocolError("a snapshot's header is out of range")
    if any(entity.spell >= spell_count for entity in entities):
        raise ProtocolError("a snapshot holds an unknown spell")
    events: list[Event] = []
    for event in news:
        if isinstance(event, TimerSet):
            timers.set(event, packet.world_tick)
        else:
            _check_event(event, arena, spell_count)
            events.append(event)
    wizards = unpack_wizards(packet.wizards)
    mine = wizards.get(welcome.wizard)
    own = unpack_own(packet.own, mine, timers, packet.world_tick) if mine else None
    return Snapshot(
        tick=packet.tick,
        world_tick=packet.world_tick,
        progress=packet.progress,
        parts=later_parts + 1,
        wizards=wizards,
        entities=entities,
        own=own,
        applied_input=packet.applied_input,
        events=events,
        arrived_at=now,
    )


def read_new_world(began: WorldBegan, arena: Arena) -> NewWorld:
    edits = [TileChanged(*edit) for edit in rows(struct.Struct("BBB"), began.edits)]
    for edit in edits:
        _check_event(edit, arena, spell_count=0)
    return NewWorld(arena, edits)


def _check_event(event: Event, arena: Arena, spell_count: int) -> None:
    match event:
        case SpellCast() | SpellLanded() | SpellTurned() if event.spell >= spell_count:
            raise ProtocolError("an event names an unknown spell")
        case TileChanged(x, y, tile) if not arena.contains(x, y) or tile > max(Tile):
            raise ProtocolError("an event names an impossible tile")
        case WizardDied() if event.cause > max(Cause):
            raise ProtocolError("an event names an unknown cause of death")
