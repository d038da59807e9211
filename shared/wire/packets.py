"""A snapshot as it travels, whole or in parts."""

from typing import NamedTuple

from shared.wire.framing import ProtocolError, pack, shaped
from shared.wire.sealing import MAX_DATAGRAM_BYTES, SEAL_BYTES

MAX_PAYLOAD_BYTES = MAX_DATAGRAM_BYTES - SEAL_BYTES
MAX_PARTS = 8
WITHHELD = -1
"""The snapshot has no rows, because the client is too far behind for datagrams to bring it up to date."""

_PIECE_BYTES = MAX_PAYLOAD_BYTES - 9
"""A part's msgpack takes the rest."""
_MOST_UNFINISHED = 8


class SnapshotPacket(NamedTuple):
    low_tick: int
    """The low 16 bits of the room's tick, which never stops."""
    heard: int
    """See `Path.heard`."""
    low_applied_input: int
    input_depth: int
    """How many inputs the server has in hand beyond the applied one. It is negative when they come late."""
    wizards: int
    """A bit for each wizard that has a Place, or WITHHELD."""
    rows: bytes


class Part(NamedTuple):
    low_tick: int
    number: int
    parts: int
    piece: bytes


_SNAPSHOT_TYPES, _PART_TYPES = (tuple(kind.__annotations__.values()) for kind in (SnapshotPacket, Part))


def read_packet(value: object) -> SnapshotPacket:
    packet = SnapshotPacket(*shaped(value, _SNAPSHOT_TYPES))
    if packet.wizards < WITHHELD:
        raise ProtocolError("a snapshot's header is out of range")
    return packet


def split(payload: bytes, low_tick: int) -> list[bytes]:
    """For a snapshot that is longer than MAX_PAYLOAD_BYTES."""
    pieces = [payload[start : start + _PIECE_BYTES] for start in range(0, len(payload), _PIECE_BYTES)]
    assert len(pieces) <= MAX_PARTS
    return [pack(Part(low_tick, number, len(pieces), piece)) for number, piece in enumerate(pieces)]


def is_part(value: object) -> bool:
    return type(value) is tuple and len(value) == len(_PART_TYPES)


class Joiner:
    """Puts parts together, in whatever order they come."""

    def __init__(self) -> None:
        self._unfinished: dict[tuple[int, int], dict[int, bytes]] = {}

    def add(self, value: object) -> bytes | None:
        """Gives the snapshot, if this was its last part."""
        low_tick, number, count, piece = shaped(value, _PART_TYPES)
        if not 0 <= number < count <= MAX_PARTS:
            raise ProtocolError("a snapshot's part is out of range")
        pieces = self._unfinished.setdefault((low_tick, count), {})
        pieces[number] = piece
        if len(pieces) == count:
            del self._unfinished[low_tick, count]
            return b"".join(pieces[number] for number in range(count))
        if len(self._unfinished) > _MOST_UNFINISHED:
            del self._unfinished[next(iter(self._unfinished))]
        return None
