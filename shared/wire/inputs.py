"""The packet that a client sends thirty times a second: a head, and then inputs."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from shared.sim.inputs import IDLE, Input
from shared.wire.layout import Byte, Layout, Long, Number

POLL_EVERY_S = 1 / 30.5
"""A little more often than the server's 30 reads a second. So every read finds a packet, and every two seconds one
packet has no wait, and shows the ping."""
MAX_INPUTS_A_PACKET = 32
MAX_SEATS = 4
"""Of one connection. With them all, a packet of MAX_INPUTS_A_PACKET still fits a datagram."""


Intents = tuple[Input, ...]
"""What each of a connection's seats wants on one tick, by the seat's number."""


class InputHead(NamedTuple):
    used_tick: Long
    """Of the newest snapshot that the client has taken in."""
    tcp_bytes_read: Annotated[int, Number("I", wraps=True)]
    heard: Byte
    """See `Path.heard`."""
    newest_input: Long
    seats: Byte
    """The inputs that are not yet acknowledged follow, oldest first, and each has a row for every seat."""


class InputRow(NamedTuple):
    """An `Input`."""

    move_x: Annotated[int, Number("b")]
    move_y: Annotated[int, Number("b")]
    aim_x: Annotated[int, Number("h")]
    aim_y: Annotated[int, Number("h")]
    buttons: Byte


INPUT_HEAD = Layout(InputHead)
INPUT_ROW = Layout(InputRow)


def intent_of(intents: Sequence[Input], seat: int) -> Input:
    return intents[seat] if seat < len(intents) else IDLE


def pack_inputs(head: InputHead, inputs: Iterable[Intents]) -> bytes:
    rows = [INPUT_ROW.pack(*intent_of(intents, seat)) for intents in inputs for seat in range(head.seats)]
    return INPUT_HEAD.pack(*head) + b"".join(rows)
