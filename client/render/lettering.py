"""One texture that holds every line of text on screen, drawn at its exact size in pixels.

A line is rasterised once and is then a single quad. When the texture is full it starts afresh, so memory stays flat.
"""

from collections.abc import Sequence
from typing import NamedTuple

import arcade

from client.render import font
from client.render.gpu import TEXTURE_UNITS

_WIDTH_PX, _HEIGHT_PX = 4096, 2048


class Line(NamedTuple):
    text: str
    size_px: int
    bold: bool
    stroke_px: int


class Patch(NamedTuple):
    """Where a line is in the texture, and where that rectangle goes from the start of the line's baseline."""

    u: int
    v: int
    width: int
    height: int
    left: int
    top: int
    advance: float


class Lettering:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._texture = ctx.texture((_WIDTH_PX, _HEIGHT_PX), components=1, filter=(ctx.NEAREST, ctx.NEAREST))
        self._patches: dict[Line, Patch] = {}
        self._shelf_x = self._shelf_y = self._shelf_height = 0

    def bind(self, lines: Sequence[Line]) -> list[Patch | None]:
        """Readies the lines for one draw call. A line gets no patch only if they can't all fit at once."""
        patches = [self._patches.get(line) or self._add(line) for line in lines]
        if None in patches:
            self._patches.clear()
            self._shelf_x = self._shelf_y = self._shelf_height = 0
            patches = [self._patches.get(line) or self._add(line) for line in lines]
        self._texture.use(TEXTURE_UNITS["lettering"])
        return patches

    def _add(self, line: Line) -> Patch | None:
        text = line.text.replace("\n", " ")
        mask, left, top = font.ink(text, line.size_px, line.bold, line.stroke_px)
        width, height = min(mask.width, _WIDTH_PX), mask.height

        if self._shelf_x + width > _WIDTH_PX:
            self._shelf_x, self._shelf_y, self._shelf_height = 0, self._shelf_y + self._shelf_height, 0
        if self._shelf_y + height > _HEIGHT_PX:
            return None
        patch = Patch(self._shelf_x, self._shelf_y, width, height, left, top, font.width(text, line.size_px, line.bold))
        self._shelf_x += width
        self._shelf_height = max(self._shelf_height, height)

        self._texture.write(mask.crop((0, 0, width, height)).tobytes(), viewport=patch[:4])
        self._patches[line] = patch
        return patch
