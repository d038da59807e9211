"""Decodes a PNG file that cannot be trusted."""

import io
import struct

import numpy as np
from numpy.typing import NDArray
from PIL.PngImagePlugin import PngImageFile

from maps.importing.draft import Draft
from maps.model import MAX_SIDE
from shared.base.errors import UserError

MAX_SIDE_PX = 4096

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_BIT_DEPTH_AT = len(_START) + 8


def decoded(content: bytes, draft: Draft) -> NDArray[np.uint8]:
    """As [y, x, RGBA]. The size is checked before anything is decompressed."""
    if not content.startswith(_START):
        raise UserError("this is not a PNG picture")
    try:
        with PngImageFile(io.BytesIO(content)) as image:
            if image.width * image.height > MAX_SIDE_PX**2:
                limit = f"more than the limit of {MAX_SIDE_PX}×{MAX_SIDE_PX}"
                raise UserError(
                    f"it is {image.width}×{image.height} pixels, {limit}; a map is at most {MAX_SIDE} tiles"
                )
            if getattr(image, "n_frames", 1) > 1:
                draft.leave_out("every frame but the first")
            # Pillow clips 16-bit greys rather than scaling them, and leaves a transparent colour at the file's depth.
            clear, depth = image.info.get("transparency"), content[_BIT_DEPTH_AT]
            if image.mode == "I;16":
                grey = np.asarray(image)
                return np.dstack([(grey >> 8).astype(np.uint8)] * 3 + [(grey != clear) * np.uint8(255)])
            if isinstance(clear, tuple) and depth == 16:
                image.info["transparency"] = tuple(channel >> 8 for channel in clear)
            elif isinstance(clear, int) and image.mode == "L":
                image.info["transparency"] = clear * 255 // (2**depth - 1)
            return np.asarray(image.convert("RGBA"))
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, ArithmeticError, struct.error) as error:
        raise UserError(f"this picture is damaged: {str(error)[:80]}") from error
