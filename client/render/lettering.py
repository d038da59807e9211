"""One texture that holds every line of text and every icon on screen, drawn at its exact size in pixels.

Each is rasterised once and is then a single quad. When the texture is full it starts afresh, so memory stays flat.
"""

import functools
from typing import NamedTuple

import arcade
from PIL import Image

from client.render import font
from client.render.gpu import bind
from client.render.icons import icon_image
from client.render.shapes import FRAME, PATCH, ROW, TEXT, Shapes, Words

_WIDTH_PX, _HEIGHT_PX = 4096, 2048
_SHELF_STEP_PX = 12
_HALF_CAPITAL_HEIGHT = 0.365
_SHARE_BEFORE_ANCHOR = {"left": 0.0, "centre": 0.5, "right": 1.0}


class _Line(NamedTuple):
    text: str
    size_px: int
    bold: bool
    stroke_px: int
    squeeze: float


class _Icon(NamedTuple):
    name: str
    side_px: int


class _Patch(NamedTuple):
    """Where a line is in the texture, and where that rectangle goes from the start of the line's baseline.

    An icon's goes from its top left corner.
    """

    u: int
    v: int
    width: int
    height: int
    left: int
    top: int
    advance: float


_NO_PATCH = _Patch(0, 0, 0, 0, 0, 0, 0)


class Lettering:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._texture = ctx.texture((_WIDTH_PX, _HEIGHT_PX), components=4, filter=(ctx.NEAREST, ctx.NEAREST))
        self._patches: dict[_Line | _Icon, _Patch] = {}
        self._patches_of = functools.lru_cache(maxsize=4096)(self._pack_patches)
        self._shelves: dict[int, tuple[int, int]] = {}
        """By height, the next free spot in the newest row of that height."""
        self._used_height_px = 0
        self.is_full = False
        """Then something has been left blank."""
        self.edition = 0
        """How often it has started afresh. What it has written is good until it next does."""

    def write(self, shapes: Shapes, unit_px: float) -> None:
        """Completes the rows of their text and icons."""
        bind(self._texture, "lettering")
        rows, patches_of, start, end = shapes.rows, self._patches_of, FRAME.size, FRAME.size + PATCH.size
        for offset, words in shapes.words:
            for patch in patches_of(words, unit_px):
                rows[offset + start : offset + end] = patch
                offset += ROW.size

    def start_afresh(self) -> None:
        self._patches.clear()
        self._patches_of.cache_clear()
        self._shelves.clear()
        self._used_height_px, self.is_full = 0, False
        self.edition += 1

    def _pack_patches(self, words: Words, unit_px: float) -> list[bytes]:
        """One for each of its rows. It says how far from the row's place it starts, which the shader rounds."""
        if len(words) == 2:
            patch = self._patch_of(_Icon(words[0], max(round(words[1] * unit_px), 1)))
            return [_packed(patch, -patch.width / 2, -patch.width / 2)]
        text, size, bold, align, is_outlined, squeeze = words
        strokes_px = (round(size / 8 * unit_px), 0) if is_outlined else (0,)
        patches = [self._patch_of(_Line(text, round(size * unit_px), bold, px, squeeze)) for px in strokes_px]
        down = size * _HALF_CAPITAL_HEIGHT * unit_px
        return [_packed(patch, -patch.advance * _SHARE_BEFORE_ANCHOR[align], down) for patch in patches]

    def _patch_of(self, wanted: _Line | _Icon) -> _Patch:
        return self._patches.get(wanted) or self._add(wanted)

    def _add(self, wanted: _Line | _Icon) -> _Patch:
        if isinstance(wanted, _Icon):
            image, left, top, advance = icon_image(*wanted), 0, 0, 0.0
        else:
            text = wanted.text.replace("\n", " ")
            mask, left, top = font.ink(text, wanted.size_px, wanted.bold, wanted.stroke_px)
            if wanted.squeeze < 1:
                mask, left = (
                    mask.resize((max(round(mask.width * wanted.squeeze), 1), mask.height)),
                    round(left * wanted.squeeze),
                )
            image = Image.merge("RGBA", [mask.crop((0, 0, min(mask.width, _WIDTH_PX), mask.height))] * 4)
            advance = font.width(text, wanted.size_px, wanted.bold) * wanted.squeeze
        if (spot := self._reserve(*image.size)) is None:
            self.is_full = True
            return _NO_PATCH
        patch = self._patches[wanted] = _Patch(*spot, *image.size, left, top, advance)
        self._texture.write(image.tobytes(), viewport=patch[:4])
        return patch

    def _reserve(self, width: int, height: int) -> tuple[int, int] | None:
        height += -height % _SHELF_STEP_PX
        x, y = self._shelves.get(height, (_WIDTH_PX, 0))
        if x + width > _WIDTH_PX:
            if self._used_height_px + height > _HEIGHT_PX:
                return None
            x, y = 0, self._used_height_px
            self._used_height_px += height
        self._shelves[height] = x + width, y
        return x, y


def _packed(patch: _Patch, right_px: float, down_px: float) -> bytes:
    return PATCH.pack(right_px, down_px, patch.left, patch.top, TEXT, 0, 0, *patch[:4])
