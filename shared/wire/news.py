"""What a client learns from its link, checked and ready to use."""

import struct
from typing import NamedTuple

from maps.model import Arena
from maps.tiles import Tile
from shared.sim.events import Cause, Event, SpellCast, SpellLanded, SpellTurned, TileChanged, WizardDied
from shared.sim.spellbook import Spellbook
from shared.sim.terrain import ALL_GONE
from shared.wire.framing import ProtocolError
from shared.wire.messages import Choices, RoomState, Said, WorldBegan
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


class NewWorld(NamedTuple):
    """Every snapshot after this belongs to it."""

    arena: Arena
    edits: list[TileChanged]


class Snapshot(NamedTuple):
    tick: int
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


def read_snapshot(packet: SnapshotPacket, events: list[Event], arena: Arena, book: Spellbook, now: float) -> Snapshot:
    entities = unpack_entities(packet.entities)
    if not (0 <= packet.progress <= ALL_GONE and 0 <= packet.part < packet.parts <= MAX_PARTS):
        raise ProtocolError("a snapshot's header is out of range")
    if any(entity.spell >= len(book.spells) for entity in entities):
        raise ProtocolError("a snapshot holds an unknown spell")
    for event in events:
        _check_event(event, arena, len(book.spells))
    wizards, own = unpack_wizards(packet.wizards), unpack_own(packet.own)
    return Snapshot(
        packet.tick, packet.progress, packet.parts, wizards, entities, own, packet.applied_input, events, now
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
