"""One texture that holds every line of text and every icon on screen, drawn at its exact size in pixels.

Each is rasterised once and is then a single quad. When the texture is full it starts afresh, so memory stays flat.
"""

from collections.abc import Sequence
from typing import NamedTuple

import arcade
from PIL import Image

from client.render import font
from client.render.gpu import TEXTURE_UNITS
from client.render.icons import icon_image

_WIDTH_PX, _HEIGHT_PX = 4096, 2048
_SHELF_STEP_PX = 12


class Line(NamedTuple):
    text: str
    size_px: int
    bold: bool
    stroke_px: int
    squeeze: float


class Icon(NamedTuple):
    name: str
    side_px: int


class Patch(NamedTuple):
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


class Lettering:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._texture = ctx.texture((_WIDTH_PX, _HEIGHT_PX), components=4, filter=(ctx.NEAREST, ctx.NEAREST))
        self._patches: dict[Line | Icon, Patch] = {}
        self._shelves: dict[int, tuple[int, int]] = {}
        """By height, the next free spot in the newest row of that height."""
        self._used_height_px = 0
        self.edition = 0
        """How often it has started afresh. A patch is good until it next does."""

    def bind(self, wanted: Sequence[Line | Icon]) -> list[Patch | None]:
        """Readies them for one draw call. One gets no patch only if they can't all fit at once."""
        patches = [self._patches.get(each) or self._add(each) for each in wanted]
        if None in patches:
            self._patches.clear()
            self._shelves.clear()
            self._used_height_px = 0
            self.edition += 1
            patches = [self._patches.get(each) or self._add(each) for each in wanted]
        self._texture.use(TEXTURE_UNITS["lettering"])
        return patches

    def _add(self, wanted: Line | Icon) -> Patch | None:
        if isinstance(wanted, Icon):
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
            return None
        patch = self._patches[wanted] = Patch(*spot, *image.size, left, top, advance)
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
