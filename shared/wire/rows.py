"""Every row of a snapshot. docs/protocol.md says what each one means, and tests/shared/test_pins.py holds its bytes."""

import struct
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple, get_args

from shared.sim.events import Event
from shared.sim.wizard import FULL_HEALTH
from shared.wire.framing import ProtocolError
from shared.wire.layout import (
    Angle,
    Byte,
    Coordinate,
    Layout,
    Long,
    LowTick,
    Number,
    Short,
    Velocity,
)

FIRST_CHARM_TIMER = 128


class Place(NamedTuple):
    """Of a wizard. These come first, in order of id, and have no tag."""

    x: Coordinate
    y: Coordinate
    facing: Angle


class Ago(NamedTuple):
    """The rows after it were new this many ticks before the snapshot."""

    ticks: Short


class InWorld(NamedTuple):
    """Which world the snapshot belongs to. It is left out once the client has used a snapshot of that world."""

    began: LowTick


class Clock(NamedTuple):
    """The world's tick keeps pace with the room's until the next one of these, which a pause brings."""

    world_tick: Long


class Shrunk(NamedTuple):
    progress: Short


class Vitals(NamedTuple):
    wizard: Byte
    health: Annotated[float, Number("B", steps=255 / FULL_HEALTH)]
    statuses: Short
    """A bit for each."""


class EntityCame(NamedTuple):
    id: Byte
    spell: Short
    owner: Byte
    form: Byte
    age_ticks: Short
    life_ticks: Short


class EntityMoved(NamedTuple):
    """It keeps this velocity until the next one of these."""

    id: Byte
    x: Coordinate
    y: Coordinate
    vx: Velocity
    vy: Velocity


class EntityWent(NamedTuple):
    id: Byte


class ThingRow(NamedTuple):
    id: Byte
    kind: Byte
    carrier: Byte
    x: Coordinate
    y: Coordinate
    vx: Velocity
    vy: Velocity


class ThingWent(NamedTuple):
    id: Byte


class OwnBody(NamedTuple):
    wizard: Byte
    fine_place: Byte
    """The next 4 bits of x and of y, which a Place leaves out."""
    vx: Velocity
    vy: Velocity


class OwnPush(NamedTuple):
    """On the wizard of the OwnBody before it."""

    owner: Byte
    vx: Velocity
    vy: Velocity
    decay_per_s: Annotated[float, Number("B", steps=10)]


class OwnTimer(NamedTuple):
    wizard: Byte
    timer: Byte
    """A slot's cooldown, a status after the slots, or from FIRST_CHARM_TIMER a charm's cooldown, by its code."""
    ends: LowTick
    """On the world's clock."""


PLACE = Layout(Place)
AGO = Layout(Ago, tag=0)
IN_WORLD = Layout(InWorld, tag=1)
CLOCK = Layout(Clock, tag=2)
SHRUNK = Layout(Shrunk, tag=3)
VITALS = Layout(Vitals, tag=4)
ENTITY_CAME = Layout(EntityCame, tag=5)
ENTITY_MOVED = Layout(EntityMoved, tag=6)
ENTITY_WENT = Layout(EntityWent, tag=7)
THING = Layout(ThingRow, tag=8)
THING_WENT = Layout(ThingWent, tag=9)
OWN_BODY = Layout(OwnBody, tag=10)
OWN_PUSH = Layout(OwnPush, tag=11)
OWN_TIMER = Layout(OwnTimer, tag=12)
_EVENTS = {kind: Layout(kind, tag) for tag, kind in enumerate(get_args(Event), start=64)}

_LAYOUTS: list[Layout[..., Any]] = [AGO, IN_WORLD, CLOCK, SHRUNK, VITALS, ENTITY_CAME, ENTITY_MOVED, ENTITY_WENT]
_LAYOUTS += [THING, THING_WENT, OWN_BODY, OWN_PUSH, OWN_TIMER, *_EVENTS.values()]
BY_TAG = {layout.tag: layout for layout in _LAYOUTS}


def pack_event(event: Event) -> bytes:
    return _EVENTS[type(event)].pack(*event)


def tagged_rows(packed: bytes, offset: int) -> Iterator[Any]:
    try:
        while offset < len(packed):
            layout = BY_TAG[packed[offset]]
            yield layout.unpack_from(packed, offset)
            offset += layout.size
    except KeyError as error:
        raise ProtocolError("a snapshot holds an unknown kind of row") from error
    except struct.error as error:
        raise ProtocolError("a snapshot ends in the middle of a row") from error
