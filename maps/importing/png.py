"""A PNG picture, at one pixel a tile."""

import io
import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL.PngImagePlugin import PngImageFile

from maps.importing.draft import Draft, UnassignedError
from maps.importing.kinds import Kind
from maps.tiles import Tile
from shared.base.errors import UserError

COLOURS = {
    "007F0E": Kind.FLOOR,
    "000000": Kind.WALL,
    "FFD800": Kind.BRITTLE,
    "0026FF": Kind.ICE,
    "FF0000": Kind.LAVA,
    "FFFFFF": Kind.VOID,
    "FF00DC": Kind.SPAWN,
}

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_BIT_DEPTH_AT = len(_START) + 8


def read(content: bytes, _folder: Path, draft: Draft) -> None:
    pixels = _pixels(content, draft).astype(np.uint32)
    alpha = pixels[..., 3]
    if ((alpha > 0) & (alpha < 255)).any():
        draft.assume("pixels that are more than half transparent are void, and the others solid")
    ys, xs = np.nonzero(alpha >= 128)
    values = pixels[ys, xs, 0] << 16 | pixels[ys, xs, 1] << 8 | pixels[ys, xs, 2]
    distinct, firsts, which = np.unique(values, return_index=True, return_inverse=True)
    colours = [f"{value:06X}" for value in distinct.tolist()]
    kinds = [draft.assigned(colour) or COLOURS.get(colour) for colour in colours]
    unknown_first = sorted(range(len(kinds)), key=lambda index: (kinds[index] is not None, firsts[index]))
    draft.parts.update((colours[index], kinds[index]) for index in unknown_first)

    if unknown := kinds.count(None):
        colour, at = colours[unknown_first[0]], firsts[unknown_first[0]]
        others = f", one of {unknown} such colours" * (unknown > 1)
        cause = f"the colour {colour} at pixel {xs[at]},{ys[at]} stands for no kind{others}"
        raise UnassignedError(cause, f"assign it, as in --color {colour}=floor")

    draft.grid[ys, xs] = np.array([_tile(kind) for kind in kinds if kind], np.uint8)[which]
    for word in Kind.SPAWN, Kind.LIGHT:
        marked = np.array([kind is word for kind in kinds], bool)[which]
        draft.add_each(word, xs[marked], ys[marked])


def _tile(kind: Kind) -> Tile:
    if kind.tile is not None:
        return kind.tile
    return Tile.VOID if kind is Kind.SKIP else Tile.FLOOR


def _pixels(content: bytes, draft: Draft) -> NDArray[np.uint8]:
    """As [y, x, RGBA]. The size is checked before anything is decompressed."""
    if not content.startswith(_START):
        raise UserError("this is not a PNG picture")
    try:
        with PngImageFile(io.BytesIO(content)) as image:
            draft.set_size(image.width, image.height, ", at one pixel a tile")
            if getattr(image, "n_frames", 1) > 1:
                draft.leave_out("every frame but the first")
            # Pillow clips 16-bit greys rather than scaling them, and leaves a transparent colour at the file's depth.
            clear, depth = image.info.get("transparency"), content[_BIT_DEPTH_AT]
            if image.mode == "I;16":
                grey = np.asarray(image)
                return np.dstack([grey >> 8] * 3 + [(grey != clear) * 255]).astype(np.uint8)
            if isinstance(clear, tuple) and depth == 16:
                image.info["transparency"] = tuple(channel >> 8 for channel in clear)
            elif isinstance(clear, int) and image.mode == "L":
                image.info["transparency"] = clear * 255 // (2**depth - 1)
            return np.asarray(image.convert("RGBA"))
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, ArithmeticError, struct.error) as error:
        raise UserError(f"this picture is damaged: {str(error)[:80]}") from error
