"""How a player's own map travels to a server: compressed, and cut into `MapPart` messages."""

import zlib

from maps import file
from maps.model import Arena
from shared.base.errors import UserError
from shared.wire.messages import MAX_UPLOAD_BYTES, UPLOAD_PART_BYTES, MapPart

MAX_UNPACKED_BYTES = 256 * 1024
MAX_SIDE = 128
"""On a larger map, one search of a bot's for its way can delay every room on the server."""


def parts_of(arena: Arena, number: int) -> list[MapPart]:
    """The file is written afresh, so the maker's comments stay at home."""
    packed = zlib.compress(content_of(arena), 9)
    if len(packed) > MAX_UPLOAD_BYTES:
        raise UserError(f"it packs to {len(packed) // 1024 + 1} KB, and a server takes {MAX_UPLOAD_BYTES // 1024} KB")
    return [
        MapPart(upload=number, size=len(packed), offset=offset, content=packed[offset : offset + UPLOAD_PART_BYTES])
        for offset in range(0, len(packed), UPLOAD_PART_BYTES)
    ]


def unpacked(packed: bytes) -> Arena:
    """No more is ever unpacked than the limit."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(packed, MAX_UNPACKED_BYTES + 1)
    except zlib.error as error:
        raise UserError("it was damaged on the way") from error
    _require_size(content)
    if not unpacker.eof:
        raise UserError("it was cut short on the way")
    arena = file.parse(content)
    content_of(arena)  # As the others will be sent it.
    return arena


def content_of(arena: Arena) -> bytes:
    """Raises a `UserError` for a map that is too large to bring."""
    if max(arena.width, arena.height) > MAX_SIDE:
        raise UserError(f"it is {arena.width}×{arena.height} tiles, and a server takes {MAX_SIDE}×{MAX_SIDE}")
    return _require_size(file.dump(arena))


def _require_size(content: bytes) -> bytes:
    if len(content) > MAX_UNPACKED_BYTES:
        raise UserError(f"its file is larger than the {MAX_UNPACKED_BYTES // 1024} KB that a server takes")
    return content
