"""A replay file's outer layer: a signature, a format number, and then chunks that can each be checked alone."""

import struct
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

import msgpack
import zstandard

from shared.base.errors import UserError

SUFFIX = ".sbreplay"
FORMAT = 1
OPENING = b"\x89SBREPLAY\r\n\x1a" + struct.pack("<I", FORMAT)

HEAD, MAP, PLAY, END = b"HEAD", b"MAP ", b"PLAY", b"END "

MAX_BYTES = 64_000_000
MAX_CHUNKS = 10_000
MAX_LABEL_BYTES = 128 * 1024
MAX_ALL_LABEL_BYTES = 8_000_000
MAX_BODY_BYTES = 2 * 1024 * 1024
"""Packed or unpacked."""

_SIGNATURE = OPENING[:-4]
_HEADER = struct.Struct("<4sIII")
"""The kind, the lengths of the label and of the body, and the checksum of both. The header's own checksum follows."""
_HEADER_BYTES = _HEADER.size + 4
_MOST_CONTAINERS = 50_000
"""Empty maps take a byte each in a file, and 72 in memory."""
_LEVEL = 9


class DamageError(ValueError):
    """Its message says what is wrong, and follows the words "this replay is damaged"."""


class Chunk(NamedTuple):
    kind: bytes
    label: bytes
    """What a reader wants to know without unpacking the body."""
    body: bytes
    """As it lies in the file."""
    offset: int


def pack(kind: bytes, label: dict[str, Any], body: bytes = b"") -> bytes:
    return sealed(kind, msgpack.packb(label), zstandard.compress(body, _LEVEL) if body else b"")


def sealed(kind: bytes, label: bytes, body: bytes) -> bytes:
    header = _HEADER.pack(kind, len(label), len(body), zlib.crc32(label + body))
    return header + struct.pack("<I", zlib.crc32(header)) + label + body


def scan(file: BinaryIO) -> Iterator[Chunk]:
    """Every whole chunk. It stops quietly where a crash has cut the file short."""
    opening = file.read(len(OPENING))
    if not opening.startswith(_SIGNATURE[: len(opening)]):
        raise UserError("this is not a Spellbrink replay")
    if len(opening) < len(OPENING):
        return
    if (version := int.from_bytes(opening[-4:], "little")) > FORMAT:
        raise UserError(f"this replay has format {version}, and needs a newer Spellbrink")
    if version < FORMAT:
        raise DamageError("its format number is 0")
    label_bytes = 0
    for _ in range(MAX_CHUNKS + 1):
        if (chunk := read(file)) is None:
            return
        if (label_bytes := label_bytes + len(chunk.label)) > MAX_ALL_LABEL_BYTES or file.tell() > MAX_BYTES:
            break
        yield chunk
    raise UserError("this replay holds more than a replay may")


def read(file: BinaryIO) -> Chunk | None:
    """The one at the file's position, or None if the file ends before it does."""
    offset, header = file.tell(), file.read(_HEADER_BYTES)
    if len(header) < _HEADER_BYTES:
        return None
    if zlib.crc32(header[:-4]) != int.from_bytes(header[-4:], "little"):
        _forgive_only_zeros(file, header, offset)
        return None
    kind, label_bytes, body_bytes, checksum = _HEADER.unpack_from(header)
    if label_bytes > MAX_LABEL_BYTES or body_bytes > MAX_BODY_BYTES:
        raise DamageError(f"the part at byte {offset} is too large")
    content = file.read(label_bytes + body_bytes)
    if len(content) < label_bytes + body_bytes:
        return None
    if zlib.crc32(content) != checksum:
        _forgive_only_zeros(file, content, offset)
        return None
    return Chunk(kind, content[:label_bytes], content[label_bytes:], offset)


def _forgive_only_zeros(file: BinaryIO, bad: bytes, offset: int) -> None:
    """After a power cut, a file may have its full length but end in zeros. That is a cut, and no damage."""
    if not bad.endswith(b"\0"):
        raise DamageError(f"the part at byte {offset} fails its checksum")
    while file.tell() <= MAX_BYTES and (rest := file.read(1 << 20)):
        if rest.strip(b"\0"):
            raise DamageError(f"the part at byte {offset} fails its checksum")


def unpacked(body: bytes) -> bytes:
    try:
        if not 0 <= zstandard.frame_content_size(body) <= MAX_BODY_BYTES:
            raise DamageError("a part unpacks to more than the limit")
        return zstandard.ZstdDecompressor(max_window_size=2 * MAX_BODY_BYTES).decompress(body)
    except zstandard.ZstdError as error:
        raise DamageError("a part cannot be unpacked") from error


def table_in(packed: bytes) -> dict[str, Any]:
    """One msgpack map."""
    containers = 0

    def counted(container: object) -> object:
        nonlocal containers
        if (containers := containers + 1) > _MOST_CONTAINERS:
            raise ValueError("too many lists and maps")
        return container

    try:
        table = msgpack.unpackb(
            packed, object_hook=counted, list_hook=counted, max_array_len=4096, max_map_len=256, max_ext_len=0,
            ext_hook=lambda *_: None,
        )  # fmt: skip
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise DamageError("a part is not sound msgpack") from error
    if not isinstance(table, dict):
        raise DamageError("a part holds no map")
    return table
