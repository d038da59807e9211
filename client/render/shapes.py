"""Polygons, glows, text, icons and cutouts, queued through a frame and drawn in that order.

It takes one draw call, and two more for each run of cutouts.

Lengths are in the units of the projection that draws them: tiles in the world, layout units on screen. y runs down, so
angles, in radians, turn clockwise from the right. An outline lies inside its shape, and a shape without a fill is
just its outline.
"""

import itertools
import math
import struct
from collections.abc import Iterable
from typing import Literal, NamedTuple

import arcade
from arcade.gl import BufferDescription

from client.render.camera import Projection
from client.render.colours import WHITE, Colour, packed
from client.render.cutouts import PLACING, Dye, cutouts_of, row_ends, undyed
from client.render.gpu import PREMULTIPLIED, load_program, refill
from client.render.lettering import Icon, Lettering, Line, Patch

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

# Centre and half size; kind, angle and outline width; four numbers that depend on the kind; fill and outline colours.
_ROW = struct.Struct("4f3f4f4s4s")
_BOX, _NGON, _ARC, _TRIANGLE, _GLOW, _TEXT = range(6)  # As in shapes.glsl.
_CLEAR = packed(None)

_SHARE_BEFORE_ANCHOR = {"left": 0.0, "centre": 0.5, "right": 1.0}
_HALF_CAPITAL_HEIGHT = 0.365


class _Text(NamedTuple):
    """Text waits for the projection, which decides its size in pixels, and keeps its row free until then."""

    row_offset: int
    text: str
    x: float
    y: float
    size: float
    colour: Colour
    bold: bool
    align: Align
    stroke: float
    squeeze: float


class _Icon(NamedTuple):
    """It waits as text does."""

    row_offset: int
    name: str
    x: float
    y: float
    side: float
    tint: Colour


class Shapes:
    def __init__(self, ctx: arcade.ArcadeContext, lettering: Lettering) -> None:
        self._ctx = ctx
        self._lettering = lettering
        self._rows = bytearray()
        self._texts: list[_Text] = []
        self._icons: list[_Icon] = []
        self._cutouts = cutouts_of(ctx)
        self._runs: dict[int, bytearray] = {}
        """The rows of cutouts, by where among the other rows they come."""
        self._program = load_program(ctx, "shapes")
        self._buffer = ctx.buffer(reserve=_ROW.size * 256, usage="stream")
        names = ["in_box", "in_style", "in_detail", "in_fill", "in_outline"]
        layout = BufferDescription(self._buffer, "4f 3f 4f 4f1 4f1", names, instanced=True)
        self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLE_STRIP)

    def ngon(
        self,
        x: float,
        y: float,
        radius: float,
        sides: int,
        fill: Colour | None,
        *,
        angle: float = 0,
        outline: Colour | None = None,
        outline_width: float = 0,
    ) -> None:
        """A regular polygon with one corner towards `angle`."""
        colours = packed(fill), packed(outline)
        self._rows += _ROW.pack(x, y, radius, radius, _NGON, angle, outline_width, sides, 0, 0, 0, *colours)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: Colour | None,
        *,
        outline: Colour | None = None,
        outline_width: float = 0,
    ) -> None:
        colours = packed(fill), packed(outline)
        self._rows += _ROW.pack(x, y, radius, radius, _BOX, 0, outline_width, radius, 0, 0, 0, *colours)

    def ring(self, x: float, y: float, radius: float, width: float, colour: Colour) -> None:
        self.circle(x, y, radius, None, outline=colour, outline_width=width)

    def arc(self, x: float, y: float, radius: float, width: float, start: float, sweep: float, colour: Colour) -> None:
        if sweep:
            half = min(abs(sweep) / 2, math.pi)
            middle = start + sweep / 2
            self._rows += _ROW.pack(
                x, y, radius, radius, _ARC, middle, 0, radius, half, width, 0, packed(colour), _CLEAR
            )

    def pie(self, x: float, y: float, radius: float, start: float, sweep: float, colour: Colour) -> None:
        self.arc(x, y, radius, 2 * radius, start, sweep, colour)

    def rect(
        self,
        left: float,
        top: float,
        width: float,
        height: float,
        fill: Colour | None,
        *,
        radius: float = 0,
        angle: float = 0,
        outline: Colour | None = None,
        outline_width: float = 0,
        shade: float = 0,
    ) -> None:
        """`radius` rounds the corners, and `angle` turns it about its middle.

        With `shade`, the fill is that share lighter at the top and darker at the bottom.
        """
        across, down = width / 2, height / 2
        box = left + across, top + down, across, down
        radius = min(radius, across, down)
        self._rows += _ROW.pack(*box, _BOX, angle, outline_width, radius, shade, 0, 0, packed(fill), packed(outline))

    def line(self, x1: float, y1: float, x2: float, y2: float, width: float, colour: Colour) -> None:
        """With round ends."""
        radius = width / 2
        box = (x1 + x2) / 2, (y1 + y2) / 2, math.hypot(x2 - x1, y2 - y1) / 2 + radius, radius
        self._rows += _ROW.pack(*box, _BOX, math.atan2(y2 - y1, x2 - x1), 0, radius, 0, 0, 0, packed(colour), _CLEAR)

    def polyline(self, points: Iterable[Point], width: float, colour: Colour) -> None:
        for start, end in itertools.pairwise(points):
            self.line(*start, *end, width, colour)

    def triangle(
        self,
        a: Point,
        b: Point,
        c: Point,
        fill: Colour | None,
        *,
        outline: Colour | None = None,
        outline_width: float = 0,
    ) -> None:
        self._rows += _ROW.pack(*a, 0, 0, _TRIANGLE, 0, outline_width, *b, *c, packed(fill), packed(outline))

    def glow(self, x: float, y: float, radius: float, colour: Colour, strength: float = 1) -> None:
        """Adds light that fades to nothing at `radius`. It costs by area: light the ground with `Stage.lights`."""
        self._rows += _ROW.pack(x, y, radius, radius, _GLOW, 0, 0, radius, strength, 0, 0, packed(colour), _CLEAR)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Colour,
        *,
        bold: bool = False,
        align: Align = "centre",
        outline: Colour | None = None,
        squeeze: float = 1,
    ) -> None:
        """One line, with the middle of its capitals at `y`. Each new size is rasterised anew, so don't animate it."""
        if outline is not None:
            self._texts.append(_Text(len(self._rows), text, x, y, size, outline, bold, align, size / 8, squeeze))
            self._rows += bytes(_ROW.size)
        self._texts.append(_Text(len(self._rows), text, x, y, size, colour, bold, align, 0, squeeze))
        self._rows += bytes(_ROW.size)

    def icon(self, name: str, x: float, y: float, side: float, tint: Colour = WHITE) -> None:
        """A bundled icon round this point, multiplied by the tint. Each new size is scaled anew."""
        self._icons.append(_Icon(len(self._rows), name, x, y, side, tint))
        self._rows += bytes(_ROW.size)

    def cutout(self, name: str, x: float, y: float, scale: float, dye: Dye = undyed, *, angle: float = 0) -> None:
        """A drawing from `scripts/art/cutouts`, with its origin at (x, y)."""
        cos, sin = math.cos(angle) * scale, math.sin(angle) * scale
        self.cutout_rows().extend(PLACING.pack(x, y, cos, sin, -sin, cos, 0, 1, 0).join(row_ends(name, dye)))

    def cutout_rows(self) -> bytearray:
        """For those who place many cutouts at once. What is added to it comes over all that is queued so far."""
        return self._runs.setdefault(len(self._rows), bytearray())

    def clear(self) -> None:
        self._runs.clear()
        self._rows.clear()
        self._texts.clear()
        self._icons.clear()

    def draw(self, projection: Projection) -> None:
        """Draws what is queued, and empties the queue."""
        if not (self._rows or self._runs):
            return
        self._place_lettering(projection.unit_px, projection.lettering_px or projection.unit_px)
        self._program["to_clip"] = projection.to_clip()
        self._program["unit_px"] = projection.unit_px
        self._ctx.enable_only(self._ctx.BLEND)
        self._ctx.blend_func = PREMULTIPLIED
        start = 0
        for end, cutouts in self._runs.items():
            self._draw_rows(start, end)
            self._cutouts.draw(cutouts, projection)
            start = end
        self._draw_rows(start, len(self._rows))
        self.clear()

    def _draw_rows(self, start: int, end: int) -> None:
        if end > start:
            refill(self._buffer, bytes(self._rows[start:end]))
            self._geometry.render(self._program, vertices=4, instances=(end - start) // _ROW.size)

    def _place_lettering(self, unit_px: float, size_px: float) -> None:
        """Puts each line and each icon on whole pixels, where it is sharp."""
        lines = [
            Line(it.text, round(it.size * size_px), it.bold, round(it.stroke * size_px), it.squeeze)
            for it in self._texts
        ]
        icons = [Icon(it.name, max(round(it.side * size_px), 1)) for it in self._icons]
        patches = self._lettering.bind([*lines, *icons])
        for text, patch in zip(self._texts, patches, strict=False):
            if patch:
                left_px = round(text.x * unit_px - patch.advance * _SHARE_BEFORE_ANCHOR[text.align]) + patch.left
                top_px = round(text.y * unit_px + text.size * _HALF_CAPITAL_HEIGHT * size_px) + patch.top
                self._place(text.row_offset, patch, left_px, top_px, unit_px, text.colour)
        for icon, patch in zip(self._icons, patches[len(lines) :], strict=True):
            if patch:
                left_px, top_px = (round(middle * unit_px - patch.width / 2) for middle in (icon.x, icon.y))
                self._place(icon.row_offset, patch, left_px, top_px, unit_px, icon.tint)

    def _place(self, row_offset: int, patch: Patch, left_px: int, top_px: int, unit_px: float, tint: Colour) -> None:
        across, down = patch.width / 2 / unit_px, patch.height / 2 / unit_px
        box = left_px / unit_px + across, top_px / unit_px + down, across, down
        _ROW.pack_into(self._rows, row_offset, *box, _TEXT, 0, 0, *patch[:4], packed(tint), _CLEAR)
