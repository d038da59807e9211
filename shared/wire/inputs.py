"""The packet that a client sends thirty times a second."""

import struct
from collections.abc import Iterable
from typing import NamedTuple

from shared.sim.inputs import Input
from shared.wire.framing import ProtocolError
from shared.wire.quantising import rows

POLL_EVERY_S = 1 / 29.5
"""A little off the server's 30 reads a second, so that every two seconds one packet has no wait, and shows the ping."""
MAX_INPUTS_A_PACKET = 32

_INPUT = struct.Struct("<bbhhB")
_as_input = tuple.__new__  # What Input._make does, without its call and its check.


class InputPacket(NamedTuple):
    snapshot_tick: int
    """The newest snapshot that has arrived."""
    next_event: int
    hears_udp: bool
    newest_input: int
    inputs: bytes
    """Those not yet acknowledged, oldest first."""


INPUT_TYPES = tuple(InputPacket.__annotations__.values())


def pack_inputs(inputs: Iterable[Input]) -> bytes:
    return b"".join([_INPUT.pack(*wanted) for wanted in inputs])


def unpack_inputs(packed: bytes, newest: int) -> list[Input]:
    """Only the newest few: the server has seen the others."""
    if len(packed) > MAX_INPUTS_A_PACKET * _INPUT.size:
        raise ProtocolError("a packet holds too many inputs")
    return [_as_input(Input, row) for row in rows(_INPUT, packed[-newest * _INPUT.size :])]
