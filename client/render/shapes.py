"""Polygons, glows, text, icons and cutouts, queued through a frame. A `Layer` draws them in that order.

Lengths are in the units of the projection that draws them: tiles in the world, layout units on screen. y runs down, so
angles, in radians, turn clockwise from the right. An outline lies inside its shape, and a shape without a fill is
just its outline.
"""

import functools
import itertools
import math
import struct
from collections.abc import Callable, Hashable, Iterable
from typing import Literal

from client.render.colours import WHITE, Colour, packed
from client.render.cutouts import PLACING, Dye, row_ends, undyed

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
Stamp = tuple[bytes, ...]
"""Joined by a packed `_FRAME`, these are rows."""

_FRAME = struct.Struct("4f")
"""Moves, turns and scales a row: x, y, and where its x axis points, less (1, 0). So all zeros leave it as it is."""
ROW = struct.Struct(f"{_FRAME.size}x4f3f4f4s4s")
"""A frame; centre and half size; kind, angle and outline width; four numbers that depend on the kind; two colours."""
_BOX, _NGON, _ARC, _TRIANGLE, _GLOW, TEXT = range(6)  # As in shapes.glsl.
CLEAR = packed(None)

_FREE_ROW = bytes(ROW.size)
_SHARE_BEFORE_ANCHOR = {"left": 0.0, "centre": 0.5, "right": 1.0}

# Text and icons wait for the projection, which decides their size in pixels, and keep their rows free until then.
# They are plain tuples, because a frame has hundreds.
_Text = tuple[int, float, float, bytes, float, str, float, bool, float, float]
"""Its row's offset, x, y, colour, and how much of it is left of x. Then its words, size, bold, stroke and squeeze."""
_Icon = tuple[int, str, float, float, float, Colour]
"""Its row's offset, name, x, y, side and tint."""


class Shapes:
    def __init__(self) -> None:
        self.rows = bytearray()
        self.runs: dict[int, bytearray] = {}
        """The rows of cutouts, by where among the other rows they come."""
        self.texts: list[_Text] = []
        self.icons: list[_Icon] = []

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
        self.circle(x, y, radius, None, outline=colour, outline_width=width)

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
        radius = width / 2
        box = (x1 + x2) / 2, (y1 + y2) / 2, math.hypot(x2 - x1, y2 - y1) / 2 + radius, radius
        self.rows += ROW.pack(*box, _BOX, math.atan2(y2 - y1, x2 - x1), 0, radius, 0, 0, 0, packed(colour), CLEAR)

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
        rows, before = self.rows, _SHARE_BEFORE_ANCHOR[align]
        if outline is not None:
            self.texts.append((len(rows), x, y, packed(outline), before, text, size, bold, size / 8, squeeze))
            rows += _FREE_ROW
        self.texts.append((len(rows), x, y, packed(colour), before, text, size, bold, 0, squeeze))
        rows += _FREE_ROW

    def icon(self, name: str, x: float, y: float, side: float, tint: Colour = WHITE) -> None:
        """A bundled icon round this point, multiplied by the tint. Each new size is scaled anew."""
        self.icons.append((len(self.rows), name, x, y, side, tint))
        self.rows += _FREE_ROW

    def cutout(self, name: str, x: float, y: float, scale: float, dye: Dye = undyed, *, angle: float = 0) -> None:
        """A drawing from `scripts/art/cutouts`, with its origin at (x, y)."""
        cos, sin = math.cos(angle) * scale, math.sin(angle) * scale
        self.cutout_rows().extend(PLACING.pack(x, y, cos, sin, -sin, cos, 0, 1, 0).join(row_ends(name, dye)))

    def cutout_rows(self) -> bytearray:
        """For those who place many cutouts at once. What is added to it comes over all that is queued so far."""
        return self.runs.setdefault(len(self.rows), bytearray())

    def stamp(self, stamp: Stamp, x: float, y: float, angle: float = 0, scale: float = 1) -> None:
        self.rows += _FRAME.pack(x, y, math.cos(angle) * scale - 1, math.sin(angle) * scale).join(stamp)


@functools.lru_cache(maxsize=4096)
def stamp_of(draw: Callable[..., object], *arguments: Hashable) -> Stamp:
    """What `draw(shapes, *arguments)` draws about the origin. However many shapes that is, stamping them costs one.

    It can hold no text, icon or cutout.
    """
    shapes = Shapes()
    draw(shapes, *arguments)
    rows = bytes(shapes.rows)
    return b"", *(rows[start + _FRAME.size : start + ROW.size] for start in range(0, len(rows), ROW.size))
