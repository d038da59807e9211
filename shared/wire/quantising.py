"""Coordinates as 16-bit numbers, and rows of packed numbers."""

import struct
from collections.abc import Iterator
from typing import Any

from shared.wire.framing import ProtocolError

COORDINATE_STEPS = 128
COORDINATE_OFFSET = 128
"""Room for the outskirts, and for a spell aimed out from there."""

FINE_STEPS = 256
"""For velocities, and for your own position, which prediction starts from."""


def pack_coordinate(tiles: float) -> int:
    return round((tiles + COORDINATE_OFFSET) * COORDINATE_STEPS)


def unpack_coordinate(steps: int) -> float:
    return steps / COORDINATE_STEPS - COORDINATE_OFFSET


def pack_velocity(tiles_per_s: float) -> int:
    steps = round(tiles_per_s * FINE_STEPS)
    return steps if -0x7FFF <= steps <= 0x7FFF else 0x7FFF if steps > 0 else -0x7FFF


def rows(layout: struct.Struct, packed: bytes) -> Iterator[tuple[Any, ...]]:
    if len(packed) % layout.size:
        raise ProtocolError("a packet ends in the middle of a row")
    return layout.iter_unpack(packed)
