"""The colours of a map's tiles, from its tilesets' pictures. A picture that cannot be read gives none."""

import contextlib
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from maps.importing import png_file, sources
from maps.importing.draft import Draft
from maps.importing.tiled.documents import Tileset
from maps.importing.tiled.palette import Palette
from shared.base.errors import UserError

MAX_FILES = 256
MAX_TOTAL_MB = 16

_MOST_SAMPLES_A_SIDE = 32


class Artwork:
    def __init__(self, folder: Path, palette: Palette, draft: Draft) -> None:
        self._folder, self._palette, self._draft = folder, palette, draft
        self._pictures: dict[tuple[str, str], NDArray[np.uint8] | None] = {}
        self._bytes_left, self._pixels_left = MAX_TOTAL_MB * 2**20, png_file.MAX_SIDE_PX**2

    def colour(self, gid: int) -> int | None:
        """The mean of what a tile shows, as 0xRRGGBB. A tile that is mostly transparent has none."""
        if (pixels := self._pixels(gid)) is None or not pixels.size:
            return None
        step = max(pixels.shape) // _MOST_SAMPLES_A_SIDE + 1
        samples = pixels[::step, ::step].reshape(-1, 4)
        shown = samples[samples[:, 3] >= 128, :3]
        return int.from_bytes(shown.mean(axis=0).astype(np.uint8).tobytes()) if len(shown) > len(samples) / 2 else None

    def _pixels(self, gid: int) -> NDArray[np.uint8] | None:
        if (origin := self._palette.origin(gid)) is None:
            return None
        tileset, number, described = origin
        if described and described.image:
            return self._picture(tileset, described.image)
        width, height, margin, gap = tileset.tilewidth, tileset.tileheight, tileset.margin, tileset.spacing
        if not (width and height) or (sheet := self._picture(tileset, tileset.image)) is None:
            return None
        row, column = divmod(number, max((sheet.shape[1] - margin + gap) // (width + gap), 1))
        top, left = margin + row * (height + gap), margin + column * (width + gap)
        return sheet[top : top + height, left : left + width]

    def _picture(self, tileset: Tileset, reference: str) -> NDArray[np.uint8] | None:
        key = tileset.source, reference
        if key not in self._pictures and len(self._pictures) < MAX_FILES:
            self._pictures[key] = None
            if reference and min(self._bytes_left, self._pixels_left) > 0:
                with contextlib.suppress(UserError):
                    self._pictures[key] = self._read(tileset, reference)
        return self._pictures.get(key)

    def _read(self, tileset: Tileset, reference: str) -> NDArray[np.uint8]:
        folder = sources.resolve(self._folder, tileset.source).parent if tileset.source else self._folder
        content = sources.read_file(sources.resolve(folder, reference))
        self._bytes_left -= len(content)
        # A damaged picture may have been unpacked nearly to its end, so it uses up all that is left.
        left, self._pixels_left = self._pixels_left, 0
        rgba = png_file.decoded(content, self._draft).copy()
        self._pixels_left = left - rgba.size // 4
        if clear := re.fullmatch(r"#?([0-9a-fA-F]{6})", tileset.transparentcolor):
            rgba[(rgba[..., :3] == list(bytes.fromhex(clear[1]))).all(axis=2), 3] = 0
        return rgba
