"""Shapes that go to the screen: in one draw call, and two more for each run of cutouts."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import arcade
from arcade.gl import BufferDescription

from client.render.camera import Projection
from client.render.colours import packed
from client.render.cutouts import cutouts_of
from client.render.gpu import PREMULTIPLIED, load_program, refill
from client.render.lettering import Icon, Lettering, Line
from client.render.shapes import CLEAR, ROW, TEXT, Shapes

_HALF_CAPITAL_HEIGHT = 0.365


@dataclass
class Recording:
    """What was queued once, to be queued again at next to no cost."""

    shapes: Shapes
    lettered_for: tuple[Projection, int] | None = None
    """The projection and the edition of the lettering for which its text's rows were written."""


class Layer(Shapes):
    def __init__(self, ctx: arcade.ArcadeContext, lettering: Lettering) -> None:
        super().__init__()
        self._ctx, self._lettering, self._cutouts = ctx, lettering, cutouts_of(ctx)
        self._replayed: list[tuple[int, Recording]] = []
        self._projection: Projection | None = None
        self._program = load_program(ctx, "shapes")
        self._buffer = ctx.buffer(reserve=ROW.size * 256, usage="stream")
        names = ["in_frame", "in_box", "in_style", "in_detail", "in_fill", "in_outline"]
        layout = BufferDescription(self._buffer, "4f 4f 3f 4f 4f1 4f1", names, instanced=True)
        self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLE_STRIP)

    def record(self, draw: Callable[[], object]) -> Recording:
        """What `draw` queues here is kept, and not shown until it is replayed."""
        recorded = Shapes()
        self._swap(recorded)
        try:
            draw()
        finally:
            self._swap(recorded)
        return Recording(recorded)

    def replay(self, recording: Recording) -> None:
        start = len(self.rows)
        self._replayed.append((start, recording))
        self.rows += recording.shapes.rows
        for offset, cutouts in recording.shapes.runs.items():
            self.runs.setdefault(start + offset, bytearray()).extend(cutouts)

    def clear(self) -> None:
        for queue in (self.rows, self.runs, self.texts, self.icons, self._replayed):
            queue.clear()

    def draw(self, projection: Projection) -> None:
        """Draws what is queued, and empties the queue."""
        if not (self.rows or self.runs):
            return
        edition = self._lettering.edition
        self._place_lettering(projection)
        if self._lettering.edition != edition:  # It was full, and what had been placed before that has gone.
            self._place_lettering(projection)
        if projection != self._projection:
            self._projection = projection
            self._program["to_clip"] = projection.to_clip()
            self._program["unit_px"] = projection.unit_px
        self._ctx.enable_only(self._ctx.BLEND)
        self._ctx.blend_func = PREMULTIPLIED
        start = 0
        for end, cutouts in self.runs.items():
            self._draw_rows(start, end)
            self._cutouts.draw(cutouts, projection)
            start = end
        self._draw_rows(start, len(self.rows))
        self.clear()

    def _swap(self, other: Shapes) -> None:
        mine = self.rows, self.runs, self.texts, self.icons
        self.rows, self.runs, self.texts, self.icons = other.rows, other.runs, other.texts, other.icons
        other.rows, other.runs, other.texts, other.icons = mine

    def _draw_rows(self, start: int, end: int) -> None:
        if end > start:
            refill(self._buffer, bytes(self.rows[start:end]))
            self._geometry.render(self._program, vertices=4, instances=(end - start) // ROW.size)

    def _place_lettering(self, projection: Projection) -> None:
        lettering = self._lettering
        _write_rows_of_lettering(self, lettering, projection)
        for start, recording in self._replayed:
            if recording.lettered_for != (projection, lettering.edition):
                _write_rows_of_lettering(recording.shapes, lettering, projection)
                recording.lettered_for = projection, lettering.edition
            self.rows[start : start + len(recording.shapes.rows)] = recording.shapes.rows


@functools.lru_cache(maxsize=1024)
def _line(text: str, size: float, bold: bool, stroke: float, squeeze: float, unit_px: float) -> Line:
    return Line(text, round(size * unit_px), bold, round(stroke * unit_px), squeeze)


def _write_rows_of_lettering(shapes: Shapes, lettering: Lettering, projection: Projection) -> None:
    """Puts each line and each icon on whole pixels, where it is sharp."""
    unit_px, size_px = projection.unit_px, projection.lettering_px or projection.unit_px
    lines = [_line(*text[5:], size_px) for text in shapes.texts]
    icons = [Icon(name, max(round(side * size_px), 1)) for _, name, _, _, side, _ in shapes.icons]
    patches, rows, write, half = lettering.bind([*lines, *icons]), shapes.rows, ROW.pack_into, 0.5 / unit_px
    for (offset, x, y, colour, share_before, _, size, _, _, _), patch in zip(shapes.texts, patches, strict=False):
        if patch:
            u, v, width, height, left, top, advance = patch
            x = (2 * (round(x * unit_px - advance * share_before) + left) + width) * half
            y = (2 * (round(y * unit_px + size * _HALF_CAPITAL_HEIGHT * size_px) + top) + height) * half
            write(rows, offset, x, y, width * half, height * half, TEXT, 0, 0, u, v, width, height, colour, CLEAR)
    for (offset, _, x, y, _, tint), patch in zip(shapes.icons, patches[len(lines) :], strict=True):
        if patch:
            side = patch.width
            x, y = ((2 * round(middle * unit_px - side / 2) + side) * half for middle in (x, y))
            write(rows, offset, x, y, side * half, side * half, TEXT, 0, 0, *patch[:4], packed(tint), CLEAR)
