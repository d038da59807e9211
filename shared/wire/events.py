"""Events on the wire: a byte for the kind, then the fields, laid out by their annotations."""

import struct
from typing import get_args

from shared.sim.events import Event
from shared.wire.framing import ProtocolError
from shared.wire.quantising import pack_coordinate, unpack_coordinate
from shared.wire.timers import LowTick, TimerSet

WireEvent = TimerSet | Event

_KINDS: tuple[type[WireEvent], ...] = get_args(WireEvent)
_FORMATS = {int: "B", float: "H", LowTick: "H"}
_IS_COORDINATE = [[field is float for field in kind.__annotations__.values()] for kind in _KINDS]
_LAYOUTS = [
    struct.Struct("<B" + "".join(_FORMATS[field] for field in kind.__annotations__.values())) for kind in _KINDS
]


def pack_event(event: WireEvent) -> bytes:
    kind = _KINDS.index(type(event))
    fields = zip(event, _IS_COORDINATE[kind], strict=True)
    return _LAYOUTS[kind].pack(kind, *[pack_coordinate(value) if scaled else value for value, scaled in fields])


def unpack_events(packed: bytes) -> list[WireEvent]:
    events = []
    offset = 0
    try:
        while offset < len(packed):
            kind, *values = _LAYOUTS[packed[offset]].unpack_from(packed, offset)
            fields = zip(values, _IS_COORDINATE[kind], strict=True)
            events.append(
                _KINDS[kind]._make([unpack_coordinate(value) if scaled else value for value, scaled in fields])
            )
            offset += _LAYOUTS[kind].size
    except (IndexError, struct.error) as error:
        raise ProtocolError("a snapshot holds a broken event") from error
    return events
