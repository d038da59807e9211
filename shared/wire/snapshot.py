"""A snapshot: the world as everyone sees it, packed once, and a short tail for each player."""

import math
import struct
from collections.abc import Iterable
from typing import NamedTuple

from shared.sim.entity import Entity, Form
from shared.sim.spell import SLOTS, Spell
from shared.sim.units import MAX_WIZARDS, NOBODY
from shared.sim.wizard import FULL_HEALTH, Push, Status, Wizard
from shared.wire.framing import ProtocolError
from shared.wire.quantising import FINE_STEPS, pack_coordinate, pack_velocity, rows, unpack_coordinate

_WIZARD = struct.Struct("<BHHBBB")  # id, x, y, facing, health, statuses
_ENTITY = struct.Struct("<HBBHHhhB")  # id, spell, owner and form, x, y, vx, vy, age
_BODY = struct.Struct("<iihhB")  # x, y, vx, vy, how many timers
_TIMER = struct.Struct("<BH")  # a slot, or a status after the slots; ticks left
_PUSH = struct.Struct("<BhhB")  # owner, vx, vy, decay

_FACING_STEPS = 256 / math.tau
_HEALTH_STEPS = 255 / FULL_HEALTH
_DECAY_STEPS = 10
_NO_OWNER = 0x3F

ENTITIES_A_PART = 40
MAX_EVENT_BYTES = 260
"""With sixteen wizards and the longest tail, these two keep a datagram under 1,200 bytes."""

MAX_PARTS = 8


class SnapshotPacket(NamedTuple):
    """As it travels. When the entities need several packets, each has all the rest, and is usable alone."""

    tick: int
    epoch: int
    progress: int
    part: int
    parts: int
    wizards: bytes
    entities: bytes
    own: bytes
    """Empty for a player whose wizard is not in the world."""
    applied_input: int
    input_depth: int
    """How many inputs the server has in hand beyond the applied one. It is negative when they come late."""
    held_ms: int
    """How long ago the newest input arrived, which the client takes off the round trip."""
    hears_udp: bool
    first_event: int
    events: bytes


SNAPSHOT_TYPES = tuple(SnapshotPacket.__annotations__.values())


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


class OwnState(NamedTuple):
    """All that prediction needs to carry on from the server's state."""

    x: float
    y: float
    vx: float
    vy: float
    cooldown_ticks: list[int]
    status_ticks: dict[Status, int]
    pushes: list[Push]


def pack_wizards(wizards: Iterable[Wizard]) -> bytes:
    return b"".join(
        [
            _WIZARD.pack(
                wizard.id,
                pack_coordinate(wizard.x),
                pack_coordinate(wizard.y),
                round(wizard.facing * _FACING_STEPS) & 0xFF,
                round(wizard.health * _HEALTH_STEPS),
                status_bits(wizard) if wizard.statuses else 0,
            )
            for wizard in wizards
        ]
    )


def status_bits(wizard: Wizard) -> int:
    return sum(1 << status for status in wizard.statuses)


def unpack_wizards(packed: bytes) -> dict[int, WizardRow]:
    wizards = {
        number: WizardRow(
            number, unpack_coordinate(x), unpack_coordinate(y), facing / _FACING_STEPS, health / _HEALTH_STEPS, statuses
        )
        for number, x, y, facing, health, statuses in rows(_WIZARD, packed)
    }
    if max(wizards, default=0) >= MAX_WIZARDS:
        raise ProtocolError("a snapshot holds an impossible wizard")
    return wizards


def pack_entities(entities: Iterable[Entity[Spell]]) -> list[bytes]:
    """One piece for each part of the snapshot."""
    packed = [
        _ENTITY.pack(
            entity.id,
            entity.spell.code,
            (entity.owner & _NO_OWNER) << 2 | entity.form,
            pack_coordinate(entity.x),
            pack_coordinate(entity.y),
            pack_velocity(entity.vx),
            pack_velocity(entity.vy),
            255 * entity.age_ticks // entity.life_ticks,
        )
        for entity in entities
    ]
    return [b"".join(packed[start : start + ENTITIES_A_PART]) for start in range(0, len(packed) or 1, ENTITIES_A_PART)]


def unpack_entities(packed: bytes) -> list[EntityRow]:
    return [
        EntityRow(
            number,
            spell,
            NOBODY if owner_and_form >> 2 == _NO_OWNER else owner_and_form >> 2,
            Form(owner_and_form & 3),
            unpack_coordinate(x),
            unpack_coordinate(y),
            vx / FINE_STEPS,
            vy / FINE_STEPS,
            age / 255,
        )
        for number, spell, owner_and_form, x, y, vx, vy, age in rows(_ENTITY, packed)
    ]


def pack_own(wizard: Wizard, tick: int) -> bytes:
    timers = [_TIMER.pack(slot, ready - tick) for slot, ready in enumerate(wizard.ready_ticks) if ready > tick]
    for status, ends in wizard.statuses.items():
        timers.append(_TIMER.pack(len(SLOTS) + status, min(0xFFFF, max(0, ends - tick))))
    x, y = round(wizard.x * FINE_STEPS), round(wizard.y * FINE_STEPS)
    packed = _BODY.pack(x, y, pack_velocity(wizard.vx), pack_velocity(wizard.vy), len(timers)) + b"".join(timers)
    for push in wizard.pushes:
        decay = round(push.decay_per_s * _DECAY_STEPS)
        packed += _PUSH.pack(push.owner, pack_velocity(push.vx), pack_velocity(push.vy), decay)
    return packed


def unpack_own(packed: bytes) -> OwnState | None:
    if not packed:
        return None
    try:
        *body, timer_count = _BODY.unpack_from(packed)
        pushes_start = _BODY.size + timer_count * _TIMER.size
        timers = dict(rows(_TIMER, packed[_BODY.size : pushes_start]))
        statuses = {Status(which - len(SLOTS)): left for which, left in timers.items() if which >= len(SLOTS)}
    except (struct.error, ValueError) as error:
        raise ProtocolError("a snapshot's tail is broken") from error
    x, y, vx, vy = (value / FINE_STEPS for value in body)
    pushes = [
        Push(owner, push_x / FINE_STEPS, push_y / FINE_STEPS, decay / _DECAY_STEPS)
        for owner, push_x, push_y, decay in rows(_PUSH, packed[pushes_start:])
    ]
    return OwnState(x, y, vx, vy, [timers.get(slot, 0) for slot in range(len(SLOTS))], statuses, pushes)
