"""The ways in which Tiled stores a rectangle of tile numbers."""

import base64
import zlib

import numpy as np
import zstandard
from numpy.typing import NDArray

from maps.importing.draft import quoted
from maps.importing.tiled.documents import Chunk, Layer
from shared.base.errors import UserError

GID_BITS = 0x0FFF_FFFF
"""The bits that number a tile. The four above them flip and turn it."""
FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY = 0x8000_0000, 0x4000_0000, 0x2000_0000

_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def gids(layer: Layer, chunk: Chunk) -> NDArray[np.int64]:
    """Indexed [y, x], with their flips, and 0 for no tile. No more is ever unpacked than the chunk's size calls for."""
    count = chunk.width * chunk.height
    try:
        if isinstance(chunk.data, list):
            numbers = np.fromiter(chunk.data[: count + 1], np.int64)
        elif layer.encoding == "csv":
            numbers = np.fromiter(map(int, chunk.data.strip().rstrip(",").split(",", count + 1)[: count + 1]), np.int64)
        elif layer.encoding == "base64":
            numbers = np.frombuffer(_unpacked(base64.b64decode(chunk.data), layer, 4 * count + 4), "<u4")
        else:
            raise UserError(f"the layer {quoted(layer.name)} has the unknown encoding {quoted(layer.encoding)}")
    except (ValueError, TypeError, AttributeError, OverflowError, zlib.error, zstandard.ZstdError) as error:
        raise UserError(f"the tiles of the layer {quoted(layer.name)} are damaged: {str(error)[:80]}") from error
    if len(numbers) != count:
        held = "more" if len(numbers) > count else "fewer"
        raise UserError(f"the layer {quoted(layer.name)} holds {held} tiles than its {chunk.width}×{chunk.height}")
    return numbers.astype(np.int64).reshape(chunk.height, chunk.width) & 0xFFFF_FFFF


def _unpacked(packed: bytes, layer: Layer, most_bytes: int) -> bytes:
    match layer.compression:
        case "":
            return packed
        case "zlib" | "gzip":
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, most_bytes)
        case "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most_bytes)
    raise UserError(f"the layer {quoted(layer.name)} has the unknown compression {quoted(layer.compression)}")
