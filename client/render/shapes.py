"""Polygons, glows, text, icons and cutouts, queued through a frame. A `Layer` draws them in that order.

Lengths are in the units of the projection that draws them: tiles in the world, layout units on screen. y runs down, so
angles, in radians, turn clockwise from the right. An outline lies inside its shape, and a shape without a fill is
just its outline.
"""

import functools
import itertools
import math
import struct
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Literal

from client.render.colours import WHITE, Colour, packed
from client.render.cutouts import PLACING, Dye, row_ends, undyed

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
Stamp = tuple[bytes, ...]
"""Joined by a packed `FRAME`, these are rows."""

FRAME = struct.Struct("4f")
"""Moves, turns and scales a row: x, y, and where its x axis points, less (1, 0). So all zeros leave it as it is."""
ROW = struct.Struct(f"{FRAME.size}x4f3f4f4s4s")
"""A frame; centre and half size; kind, angle and outline width; four numbers that depend on the kind; two colours."""
_BOX, _NGON, _ARC, _TRIANGLE, _GLOW, TEXT = range(6)  # As in shapes.glsl.
CLEAR = packed(None)

PATCH = struct.Struct("4f3f4f")
"""The part of a row between its frame and its colours."""
_UNLETTERED_ROW = struct.Struct(f"2f8x{PATCH.size}x4s4x")

Words = tuple[str, float, bool, Align, bool, float] | tuple[str, float]
"""A text with its size, boldness, alignment, outline and squeeze; or an icon's name and side.

They are plain tuples, because a frame has hundreds.
"""


class Shapes:
    def __init__(self) -> None:
        self.rows = bytearray()
        self.runs: defaultdict[int, bytearray] = defaultdict(bytearray)
        """The rows of cutouts, by where among the other rows they come."""
        self.words: list[tuple[int, Words]] = []
        """Each with the offset of its rows, whose `PATCH` is empty until the projection gives a size in pixels."""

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
        self.rows += ROW.pack(x, y, radius, radius, _NGON, angle, outline_width, sides, 0, 0, 0, *colours)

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
        self.rows += ROW.pack(x, y, radius, radius, _BOX, 0, outline_width, radius, 0, 0, 0, *colours)

    def ring(self, x: float, y: float, radius: float, width: float, colour: Colour) -> None:
        self.rows += ROW.pack(x, y, radius, radius, _BOX, 0, width, radius, 0, 0, 0, CLEAR, packed(colour))

    def arc(self, x: float, y: float, radius: float, width: float, start: float, sweep: float, colour: Colour) -> None:
        if sweep:
            half = min(abs(sweep) / 2, math.pi)
            middle = start + sweep / 2
            self.rows += ROW.pack(x, y, radius, radius, _ARC, middle, 0, radius, half, width, 0, packed(colour), CLEAR)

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
        self.rows += ROW.pack(*box, _BOX, angle, outline_width, radius, shade, 0, 0, packed(fill), packed(outline))

    def line(self, x1: float, y1: float, x2: float, y2: float, width: float, colour: Colour) -> None:
        """With round ends."""
        self.polyline(((x1, y1), (x2, y2)), width, colour)

    def polyline(self, points: Iterable[Point], width: float, colour: Colour) -> None:
        radius, fill = width / 2, packed(colour)
        for (x, y), (to_x, to_y) in itertools.pairwise(points):
            dx, dy = (to_x - x) / 2, (to_y - y) / 2
            reach, angle = math.hypot(dx, dy) + radius, math.atan2(dy, dx)
            self.rows += ROW.pack(x + dx, y + dy, reach, radius, _BOX, angle, 0, radius, 0, 0, 0, fill, CLEAR)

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
        self.rows += ROW.pack(*a, 0, 0, _TRIANGLE, 0, outline_width, *b, *c, packed(fill), packed(outline))

    def glow(self, x: float, y: float, radius: float, colour: Colour, strength: float = 1) -> None:
        """Adds light that fades to nothing at `radius`. It costs by area: light the ground with `Stage.lights`."""
        self.rows += ROW.pack(x, y, radius, radius, _GLOW, 0, 0, radius, strength, 0, 0, packed(colour), CLEAR)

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
        rows = self.rows
        self.words.append((len(rows), (text, size, bold, align, outline is not None, squeeze)))
        if outline is not None:
            rows += _UNLETTERED_ROW.pack(x, y, packed(outline))
        rows += _UNLETTERED_ROW.pack(x, y, packed(colour))

    def icon(self, name: str, x: float, y: float, side: float, tint: Colour = WHITE) -> None:
        """A bundled icon round this point, multiplied by the tint. Each new size is scaled anew."""
        self.words.append((len(self.rows), (name, side)))
        self.rows += _UNLETTERED_ROW.pack(x, y, packed(tint))

    def cutout(self, name: str, x: float, y: float, scale: float, dye: Dye = undyed, *, angle: float = 0) -> None:
        """A drawing from `scripts/art/cutouts`, with its origin at (x, y)."""
        cos, sin = math.cos(angle) * scale, math.sin(angle) * scale
        self.cutout_rows().extend(PLACING.pack(x, y, 1, 0, cos, sin, -sin, cos).join(row_ends(name, dye)))

    def cutout_rows(self) -> bytearray:
        """For those who place many cutouts at once. What is added to it comes over all that is queued so far."""
        return self.runs[len(self.rows)]

    def place(self, stamp: Stamp, x: float, y: float) -> None:
        """A stamp that is neither turned nor scaled."""
        self.rows += FRAME.pack(x, y, 0, 0).join(stamp)

    def stamp(self, stamp: Stamp, x: float, y: float, angle: float = 0, scale: float = 1) -> None:
        self.rows += FRAME.pack(x, y, math.cos(angle) * scale - 1, math.sin(angle) * scale).join(stamp)


@functools.lru_cache(maxsize=4096)
def stamp_of(draw: Callable[..., object], *arguments: Hashable) -> Stamp:
    """What `draw(shapes, *arguments)` draws about the origin. However many shapes that is, stamping them costs one.

    It can hold no text, icon or cutout.
    """
    shapes = Shapes()
    draw(shapes, *arguments)
    rows = bytes(shapes.rows)
    return b"", *(rows[start + FRAME.size : start + ROW.size] for start in range(0, len(rows), ROW.size))
