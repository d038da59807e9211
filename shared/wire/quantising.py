"""Coordinates as 16-bit numbers, and rows of packed numbers."""

import struct
from collections.abc import Iterator
from typing import Any

from shared.wire.framing import ProtocolError

COORDINATE_STEPS = 128
_OFFSET_TILES = 128
"""Room for the outskirts, and for a spell aimed out from there."""
COORDINATE_BIAS = _OFFSET_TILES * COORDINATE_STEPS + 0.5
"""With the half, cutting off the fraction rounds."""


def pack_coordinate(tiles: float) -> int:
    return int(tiles * COORDINATE_STEPS + COORDINATE_BIAS)


def unpack_coordinate(steps: int) -> float:
    return steps / COORDINATE_STEPS - _OFFSET_TILES


def rows(layout: struct.Struct, packed: bytes) -> Iterator[tuple[Any, ...]]:
    if len(packed) % layout.size:
        raise ProtocolError("a packet ends in the middle of a row")
    return layout.iter_unpack(packed)
