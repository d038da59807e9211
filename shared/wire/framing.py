"""msgpack values, and how they are cut out of a TCP stream."""

import struct
from collections.abc import Callable, Iterator
from typing import Any

import msgpack

_LENGTH = struct.Struct(">I")


class ProtocolError(Exception):
    """The other end sent something that no honest Spellbrink sends."""


pack: Callable[[object], bytes] = msgpack.Packer().pack
"""One packer serves all: making one allocates a large buffer, and it holds the interpreter's lock while it packs."""


def unpack(payload: bytes) -> Any:
    try:
        return msgpack.unpackb(payload, use_list=False, max_ext_len=0)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException) as error:
        raise ProtocolError("a message is not valid msgpack") from error


def shaped(value: object, types: tuple[type, ...]) -> tuple[Any, ...]:
    """Checks a per-tick packet, for which pydantic would be too slow."""
    if type(value) is not tuple or tuple(map(type, value)) != types:
        raise ProtocolError("a packet has the wrong shape")
    return value


def frame(payload: bytes) -> bytes:
    return _LENGTH.pack(len(payload)) + payload


class Deframer:
    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        """An oversized frame is refused on its length alone, before any of it is kept."""
        self._buffer += data
        while len(self._buffer) >= _LENGTH.size:
            (length,) = _LENGTH.unpack_from(self._buffer)
            if length > self._max_bytes:
                raise ProtocolError(f"a message is larger than the limit of {self._max_bytes} bytes")
            end = _LENGTH.size + length
            if len(self._buffer) < end:
                return
            payload = bytes(self._buffer[_LENGTH.size : end])
            del self._buffer[:end]
            yield payload
