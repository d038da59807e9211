"""Events on the wire: a byte for the kind, then the fields, laid out by their annotations."""

import struct
from typing import get_args

from shared.sim.events import Event
from shared.wire.framing import ProtocolError
from shared.wire.quantising import pack_coordinate, unpack_coordinate

_KINDS: tuple[type[Event], ...] = get_args(Event)
_IS_COORDINATE = [[field is float for field in kind.__annotations__.values()] for kind in _KINDS]
_LAYOUTS = [struct.Struct("<B" + "".join("H" if wide else "B" for wide in fields)) for fields in _IS_COORDINATE]


def pack_event(event: Event) -> bytes:
    kind = _KINDS.index(type(event))
    fields = zip(event, _IS_COORDINATE[kind], strict=True)
    return _LAYOUTS[kind].pack(kind, *[pack_coordinate(value) if wide else value for value, wide in fields])


def unpack_events(packed: bytes) -> list[Event]:
    events = []
    offset = 0
    try:
        while offset < len(packed):
            kind, *values = _LAYOUTS[packed[offset]].unpack_from(packed, offset)
            fields = zip(values, _IS_COORDINATE[kind], strict=True)
            events.append(_KINDS[kind]._make([unpack_coordinate(value) if wide else value for value, wide in fields]))
            offset += _LAYOUTS[kind].size
    except (IndexError, struct.error) as error:
        raise ProtocolError("a snapshot holds a broken event") from error
    return events
