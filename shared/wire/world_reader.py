"""A client's copy of one world's state, which each snapshot's rows bring up to date."""

import struct
from typing import Any

from maps.model import Arena
from maps.tiles import Tile
from shared.sim.entity import Form
from shared.sim.events import (
    NO_SPELL,
    NO_THING,
    Cause,
    CharmActed,
    Emoted,
    EmoteKind,
    Event,
    SpellCast,
    SpellLanded,
    SpellTurned,
    ThingHit,
    TileChanged,
    WizardDied,
)
from shared.sim.spell import SLOTS
from shared.sim.units import TICK_S
from shared.sim.wizard import Push, Status
from shared.wire import rows
from shared.wire.fine_place import refined
from shared.wire.framing import ProtocolError
from shared.wire.inputs import MAX_SEATS
from shared.wire.layout import unwrapped
from shared.wire.messages import Welcome, WorldBegan
from shared.wire.news import NewWorld
from shared.wire.packets import SnapshotPacket
from shared.wire.snapshot import EntityRow, OwnState, Snapshot, ThingRow, WizardRow

_NEAREST, _FURTHEST = -128.0, 384.0
"""What a coordinate holds. Drawing the way to a place much further would take the client minutes."""
_FORMS = list(Form)
_AT_REST = rows.EntityMoved(0, 0.0, 0.0, 0.0, 0.0)


class WorldReader:
    def __init__(self, began: WorldBegan, arena: Arena, welcome: Welcome, entered_tick: int) -> None:
        self.tick = began.tick - 1
        """Of the newest snapshot that has been taken in."""
        self.event_lag_ticks = 0
        """How late the latest of that snapshot's events was. The wait for the map does not count."""
        self._entered_tick = entered_tick
        self._began, self._arena, self._book = began, arena, welcome.spellbook
        self._ticks_behind_room = began.tick
        self._progress = 0
        self._vitals: dict[int, rows.Vitals] = {}
        self._entities: dict[int, tuple[int, rows.EntityCame]] = {}
        self._motions: dict[int, tuple[int, rows.EntityMoved]] = {}
        """Both with the tick that the row is of."""
        self._things: dict[int, ThingRow] = {}
        self._timers: dict[int, dict[int, int]] = {}
        """By wizard, and then by timer."""
        self._new_timers: list[rows.OwnTimer] = []
        self._own_rows: list[Any] = []

    def beginning(self) -> NewWorld:
        if len(self._began.edits) % 3:
            raise ProtocolError("a world's changed tiles end in the middle of a row")
        edits = [TileChanged(*edit) for edit in struct.iter_unpack("BBB", self._began.edits)]
        for edit in edits:
            self._check(edit)
        return NewWorld(self._arena, self._began.makeover, edits)

    def take_in(self, tick: int, packet: SnapshotPacket) -> list[Event] | None:
        """Gives its new events, or None if it is old or of another world."""
        if tick <= self.tick:
            return None
        places_end = packet.wizards.bit_count() * rows.PLACE.size
        if len(packet.rows) < places_end:
            raise ProtocolError("a snapshot ends in the middle of a row")
        events: list[Event] = []
        row_tick, self._own_rows, self.event_lag_ticks = tick, [], 0
        for row in rows.tagged_rows(packet.rows, places_end):
            kind = type(row)
            if kind is rows.OwnBody or kind is rows.OwnPush:
                self._own_rows.append(row)
            elif kind is rows.Ago:
                row_tick = tick - row.ticks
            elif kind is rows.InWorld:
                if row.began != self._began.tick & 0xFFFF:
                    return None
            elif row_tick > self.tick and not self._apply(row, row_tick):
                self._check(row)
                self.event_lag_ticks = max(self.event_lag_ticks, tick - max(row_tick, self._entered_tick))
                events.append(row)
        self.tick = tick
        while self._new_timers:  # They come before the Clock that they count by.
            wizard, timer, ends = self._new_timers.pop()
            self._timers.setdefault(wizard, {})[timer] = unwrapped(ends, near=tick - self._ticks_behind_room)
        return events

    def snapshot(self, packet: SnapshotPacket, events: list[Event], applied_input: int, now: float) -> Snapshot:
        """Of the packet that has just been taken in."""
        wizards, world_tick = self._wizards(packet), self.tick - self._ticks_behind_room
        own = self._own_states(wizards, world_tick)
        entities, things = [self._entity(number) for number in self._entities], list(self._things.values())
        return Snapshot(
            self.tick, world_tick, self._progress, wizards, entities, things, own, applied_input, events, now
        )

    def _apply(self, row: object, tick: int) -> bool:
        """False for a row that is an event."""
        match row:
            case rows.Vitals():
                self._vitals[row.wizard] = row
            case rows.EntityMoved():
                self._motions[row.id] = tick, row
            case rows.EntityCame():
                if row.spell >= len(self._book.spells) or row.form >= len(_FORMS) or not row.life_ticks:
                    raise ProtocolError("a snapshot holds an impossible spell")
                self._entities[row.id], self._motions[row.id] = (tick, row), (tick, _AT_REST)
            case rows.EntityWent():
                self._entities.pop(row.id, None)
            case rows.OwnTimer():
                self._new_timers.append(row)
            case rows.ThingRow():
                if row.kind >= len(self._book.things):
                    raise ProtocolError("a snapshot holds an unknown kind of thing")
                self._things[row.id] = row
            case rows.ThingWent():
                self._things.pop(row.id, None)
            case rows.Shrunk():
                self._progress = row.progress
            case rows.Clock():
                if row.world_tick >= 2**48:
                    raise ProtocolError("a world's clock is out of range")
                self._ticks_behind_room = tick - row.world_tick
            case _:
                return False
        return True

    def _check(self, event: Event) -> None:
        match event:
            case SpellCast() | SpellLanded() | SpellTurned() if event.spell >= len(self._book.spells):
                raise ProtocolError("an event names an unknown spell")
            case ThingHit() if event.kind >= len(self._book.things):
                raise ProtocolError("an event names an unknown kind of thing")
            case CharmActed() if event.charm >= len(self._book.charms):
                raise ProtocolError("an event names an unknown charm")
            case TileChanged(x, y, tile) if not self._arena.contains(x, y) or tile > max(Tile):
                raise ProtocolError("an event names an impossible tile")
            case WizardDied() if event.cause > max(Cause):
                raise ProtocolError("an event names an unknown cause of death")
            case WizardDied() if len(self._book.spells) <= event.spell != NO_SPELL:
                raise ProtocolError("an event names an unknown spell")
            case WizardDied() if len(self._book.things) <= event.thing != NO_THING:
                raise ProtocolError("an event names an unknown kind of thing")
            case Emoted() if event.emote > max(EmoteKind):
                raise ProtocolError("an event names an unknown emote")

    def _wizards(self, packet: SnapshotPacket) -> dict[int, WizardRow]:
        wizards = {}
        ids = [number for number in range(packet.wizards.bit_length()) if packet.wizards >> number & 1]
        for index, number in enumerate(ids):
            if (vitals := self._vitals.get(number)) is None:
                raise ProtocolError("a snapshot places a wizard that it has not introduced")
            place = rows.PLACE.unpack_from(packet.rows, index * rows.PLACE.size)
            wizards[number] = WizardRow(number, *place, vitals.health, vitals.statuses)
        return wizards

    def _entity(self, number: int) -> EntityRow:
        (came_tick, came), (moved_tick, (_, x, y, vx, vy)) = self._entities[number], self._motions[number]
        seconds = (self.tick - moved_tick) * TICK_S
        age = min(1.0, (came.age_ticks + self.tick - came_tick) / came.life_ticks)
        x, y = x + vx * seconds, y + vy * seconds
        if not (_NEAREST <= x <= _FURTHEST and _NEAREST <= y <= _FURTHEST):
            raise ProtocolError("a spell has flown out of the world")
        return EntityRow(number, came.spell, came.owner, _FORMS[came.form], x, y, vx, vy, age)

    def _own_states(self, wizards: dict[int, WizardRow], world_tick: int) -> dict[int, OwnState]:
        own: dict[int, OwnState] = {}
        pushes: list[Push] = []
        for row in self._own_rows:
            if not isinstance(row, rows.OwnBody):
                pushes.append(Push(*row))
            elif row.wizard in wizards and len(own) < MAX_SEATS:
                pushes = []
                own[row.wizard] = self._own_state(wizards[row.wizard], row, pushes, world_tick)
            else:
                raise ProtocolError("a snapshot holds a body that cannot be the player's own")
        return own

    def _own_state(self, wizard: WizardRow, body: rows.OwnBody, pushes: list[Push], world_tick: int) -> OwnState:
        timers = self._timers.get(wizard.id, {})
        left = {timer: ends - world_tick for timer, ends in timers.items() if ends > world_tick}
        return OwnState(
            *refined(wizard.x, wizard.y, body.fine_place),
            body.vx,
            body.vy,
            [left.get(slot, 0) for slot in range(len(SLOTS))],
            {status: left[len(SLOTS) + status] for status in Status if len(SLOTS) + status in left},
            pushes,
            {timer - rows.FIRST_CHARM_TIMER: left[timer] for timer in left if timer >= rows.FIRST_CHARM_TIMER},
        )
