"""A snapshot: the world as an audience sees it, packed once, and a short tail for each player."""

import math
import struct
from collections.abc import Iterable
from typing import NamedTuple

from shared.sim.entity import Entity, Form
from shared.sim.spell import Spell
from shared.sim.things.thing import Kind, Thing
from shared.sim.units import NOBODY
from shared.sim.wizard import FULL_HEALTH, Push, Status, Wizard
from shared.wire.framing import ProtocolError, shaped
from shared.wire.quantising import COORDINATE_BIAS, COORDINATE_STEPS, pack_coordinate, rows, unpack_coordinate
from shared.wire.timers import KnownTimers

_WIZARD = struct.Struct("<HHHB")  # id (4 bits), statuses (5) and facing (7); x; y; health
_ENTITY = struct.Struct("<BBBBHHbb")  # id; spell; owner (6 bits) and form (2); age; x; y; vx; vy
_WORN_BYTES = 4  # What a wizard wears is wherever the wizard is, so its row ends after the age.
_THING = struct.Struct("<BBBHHhh")  # id; kind; carrier; x; y; vx; vy
_BODY = struct.Struct("<Bhh")  # what x and y lack (4 bits each); vx; vy
_PUSH = struct.Struct("<BhhB")  # owner; vx; vy; decay

_FACING_STEPS = 128 / math.tau
_HEALTH_STEPS = 255 / FULL_HEALTH
_ROUGH_VELOCITY_STEPS = 3
_FINE_VELOCITY_STEPS = 256
_DECAY_STEPS = 10
_FASTEST_PUSH = 0x7FFF / _FINE_VELOCITY_STEPS
_NO_OWNER = 0x3F
_WORN = Form.WORN

ENTITIES_A_PART = 60
MAX_EVENT_BYTES = 260
"""With sixteen wizards and the longest tail, these two keep a datagram under 1,200 bytes."""

MAX_PARTS = 8


class SnapshotPacket(NamedTuple):
    """As it travels. When the entities need several packets, each has all the rest, and is usable alone."""

    tick: int
    """The room's, which never stops."""
    wizards: bytes
    entities: bytes
    epoch_and_hearing: int
    """Twice the epoch, plus 1 if the server hears this client's UDP."""
    own: bytes
    """Empty for a player whose wizard is not in the world."""
    applied_input: int
    input_depth: int
    """How many inputs the server has in hand beyond the applied one. It is negative when they come late."""
    progress: int = 0
    first_event: int = 0
    events: bytes = b""
    paused_ticks: int = 0
    """How far the world's tick has fallen behind the room's since WorldBegan."""
    part_of_parts: int = 0
    """MAX_PARTS times the number of parts after the first, plus this part's index."""
    things: bytes = b""


_TYPES = tuple(SnapshotPacket.__annotations__.values())
_FEWEST_FIELDS = len(_TYPES) - len(SnapshotPacket._field_defaults)


def read_packet(value: object) -> SnapshotPacket:
    """Fields at the end may be left out when they are empty, as they usually are."""
    length = len(value) if isinstance(value, tuple) else 0
    return SnapshotPacket(*shaped(value, _TYPES[: max(_FEWEST_FIELDS, length)]))


class WizardRow(NamedTuple):
    id: int
    x: float
    y: float
    facing: float
    health: float
    statuses: int

    def has(self, status: Status) -> bool:
        return bool(self.statuses >> status & 1)


class EntityRow(NamedTuple):
    id: int
    spell: int
    owner: int
    form: Form
    x: float
    y: float
    vx: float
    vy: float
    age: float
    """From 0 when it appears to 1 when its time is up."""


class ThingRow(NamedTuple):
    id: int
    kind: int
    carrier: int
    x: float
    y: float
    vx: float
    vy: float


class OwnState(NamedTuple):
    """All that prediction needs to carry on from the server's state."""

    x: float
    y: float
    vx: float
    vy: float
    cooldown_ticks: list[int]
    status_ticks: dict[Status, int]
    pushes: list[Push]


# The three packers run for every snapshot of every room, so they quantise in line rather than through calls.


def pack_wizards(wizards: Iterable[Wizard]) -> bytes:
    packed = b""
    for wizard in wizards:
        statuses = status_bits(wizard) if wizard.statuses else 0
        packed += _WIZARD.pack(
            wizard.id << 12 | statuses << 7 | int(wizard.facing * _FACING_STEPS + 128.5) & 0x7F,
            int(wizard.x * COORDINATE_STEPS + COORDINATE_BIAS),
            int(wizard.y * COORDINATE_STEPS + COORDINATE_BIAS),
            int(wizard.health * _HEALTH_STEPS + 0.5) if wizard.health > 0 else 0,
        )
    return packed


def pack_entities(entities: Iterable[Entity[Spell]]) -> list[bytes]:
    """One piece for each part of the snapshot."""
    packed = []
    for entity in entities:
        row = _ENTITY.pack(
            entity.id,
            entity.spell.code,
            (entity.owner & _NO_OWNER) << 2 | entity.form,
            255 * entity.age_ticks // entity.life_ticks,
            int(entity.x * COORDINATE_STEPS + COORDINATE_BIAS),
            int(entity.y * COORDINATE_STEPS + COORDINATE_BIAS),
            _rough(entity.vx),
            _rough(entity.vy),
        )
        packed.append(row[:_WORN_BYTES] if entity.form is _WORN else row)
    if len(packed) <= ENTITIES_A_PART:
        return [b"".join(packed)]
    return [b"".join(packed[start : start + ENTITIES_A_PART]) for start in range(0, len(packed), ENTITIES_A_PART)]


def pack_things(things: Iterable[Thing[Kind]]) -> bytes:
    return b"".join(
        _THING.pack(
            it.id, it.kind.code, it.carrier, pack_coordinate(it.x), pack_coordinate(it.y), _fine(it.vx), _fine(it.vy)
        )
        for it in things
    )


def pack_own(wizard: Wizard) -> bytes:
    fine_x = int((wizard.x * COORDINATE_STEPS + COORDINATE_BIAS) * 16) & 15
    fine_y = int((wizard.y * COORDINATE_STEPS + COORDINATE_BIAS) * 16) & 15
    packed = _BODY.pack(fine_x << 4 | fine_y, _fine(wizard.vx), _fine(wizard.vy))
    if not wizard.pushes:
        return packed
    # Prediction need only tell your own pushes from the rest, and the rest all decay alike, so they go as one.
    vx = vy = decay_per_s = 0.0
    for push in wizard.pushes:
        if push.owner == wizard.id:
            packed += _PUSH.pack(push.owner, _fine(push.vx), _fine(push.vy), int(push.decay_per_s * _DECAY_STEPS + 0.5))
        else:
            vx, vy, decay_per_s = vx + push.vx, vy + push.vy, push.decay_per_s
    if decay_per_s:
        packed += _PUSH.pack(NOBODY, _fine(vx), _fine(vy), int(decay_per_s * _DECAY_STEPS + 0.5))
    return packed


def status_bits(wizard: Wizard) -> int:
    return sum(1 << status for status in wizard.statuses)


def _rough(tiles_per_s: float) -> int:
    return round(tiles_per_s * _ROUGH_VELOCITY_STEPS) if -42 < tiles_per_s < 42 else 127 if tiles_per_s > 0 else -127


def _fine(tiles_per_s: float) -> int:
    if -_FASTEST_PUSH < tiles_per_s < _FASTEST_PUSH:
        return round(tiles_per_s * _FINE_VELOCITY_STEPS)
    return 0x7FFF if tiles_per_s > 0 else -0x7FFF


def unpack_wizards(packed: bytes) -> dict[int, WizardRow]:
    return {
        bits >> 12: WizardRow(
            bits >> 12,
            unpack_coordinate(x),
            unpack_coordinate(y),
            (bits & 0x7F) / _FACING_STEPS,
            health / _HEALTH_STEPS,
            bits >> 7 & 0x1F,
        )
        for bits, x, y, health in rows(_WIZARD, packed)
    }


def unpack_entities(packed: bytes) -> list[EntityRow]:
    """The place of what is worn means nothing: its owner's is the one to use."""
    entities, offset, padded = [], 0, packed + bytes(_ENTITY.size)
    while offset < len(packed):
        number, spell, owner_and_form, age, x, y, vx, vy = _ENTITY.unpack_from(padded, offset)
        owner, form = owner_and_form >> 2, Form(owner_and_form & 3)
        offset += _WORN_BYTES if form is _WORN else _ENTITY.size
        motion = unpack_coordinate(x), unpack_coordinate(y), vx / _ROUGH_VELOCITY_STEPS, vy / _ROUGH_VELOCITY_STEPS
        x, y, vx, vy = (0, 0, 0, 0) if form is _WORN else motion
        entities.append(
            EntityRow(number, spell, NOBODY if owner == _NO_OWNER else owner, form, x, y, vx, vy, age / 255)
        )
    if offset > len(packed):
        raise ProtocolError("a packet ends in the middle of a row")
    return entities


def unpack_things(packed: bytes) -> list[ThingRow]:
    steps = _FINE_VELOCITY_STEPS
    return [
        ThingRow(number, kind, carrier, unpack_coordinate(x), unpack_coordinate(y), vx / steps, vy / steps)
        for number, kind, carrier, x, y, vx, vy in rows(_THING, packed)
    ]


def unpack_own(packed: bytes, row: WizardRow, timers: KnownTimers, world_tick: int) -> OwnState:
    if len(packed) < _BODY.size:
        raise ProtocolError("a snapshot's tail is cut short")
    fine, vx, vy = _BODY.unpack_from(packed)
    pushes = [
        Push(owner, push_x / _FINE_VELOCITY_STEPS, push_y / _FINE_VELOCITY_STEPS, decay / _DECAY_STEPS)
        for owner, push_x, push_y, decay in rows(_PUSH, packed[_BODY.size :])
    ]
    return OwnState(
        row.x + ((fine >> 4) - 8) / 16 / COORDINATE_STEPS,
        row.y + ((fine & 15) - 8) / 16 / COORDINATE_STEPS,
        vx / _FINE_VELOCITY_STEPS,
        vy / _FINE_VELOCITY_STEPS,
        timers.cooldown_ticks(world_tick),
        timers.status_ticks(world_tick),
        pushes,
    )
