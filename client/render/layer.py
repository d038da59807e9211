"""Shapes that go to the screen: in one draw call, and two more for each run of cutouts."""

from collections.abc import Callable
from dataclasses import dataclass

import arcade

from client.render.camera import Projection
from client.render.cutouts import cutouts_of
from client.render.gpu import Shader
from client.render.instances import Instances
from client.render.lettering import Lettering
from client.render.shapes import Shapes
from client.render.view import view_of


@dataclass
class Recording:
    """What was queued once, to be queued again at next to no cost."""

    shapes: Shapes
    lettered_for: tuple[float, int] | None = None
    """The size of a unit and the edition of the lettering for which its text's rows were completed."""


class Layer(Shapes):
    def __init__(self, ctx: arcade.ArcadeContext, lettering: Lettering) -> None:
        super().__init__()
        self._lettering, self._cutouts, self._view = lettering, cutouts_of(ctx), view_of(ctx)
        self._replayed: list[tuple[int, Recording]] = []
        self._shader = Shader(ctx, "shapes")
        self._instances = Instances(
            ctx, in_frame="4f", in_box="4f", in_style="3f", in_detail="4f", in_fill="4f1", in_outline="4f1"
        )

    def record(self, draw: Callable[[], object]) -> Recording:
        """What `draw` queues here is kept, and not shown until it is replayed. It may replay other recordings."""
        recorded, replayed, self._replayed = Shapes(), self._replayed, []
        self._swap(recorded)
        try:
            draw()
            for start, inner in self._replayed:
                self.words += [(start + offset, words) for offset, words in inner.shapes.words]
        finally:
            self._swap(recorded)
            self._replayed = replayed
        return Recording(recorded)

    def replay(self, recording: Recording) -> None:
        start, shapes = len(self.rows), recording.shapes
        self._replayed.append((start, recording))
        self.rows += shapes.rows
        for offset, cutouts in shapes.runs.items():
            self.runs[start + offset] += cutouts

    def clear(self) -> None:
        self.rows.clear()
        self.runs.clear()
        self.words.clear()
        self._replayed.clear()

    def draw(self, projection: Projection) -> None:
        """Draws what is queued, and empties the queue."""
        rows, start = self.rows, 0
        if not (rows or self.runs):
            return
        if self.words or self._replayed:
            self._letter(projection.lettering_px or projection.unit_px)
        self._view.use(projection)
        for end, cutouts in self.runs.items():
            self._draw_rows(start, end)
            self._cutouts.draw(cutouts)
            start = end
        self._draw_rows(start, len(rows))
        self.clear()

    def _swap(self, other: Shapes) -> None:
        mine = self.rows, self.runs, self.words
        self.rows, self.runs, self.words = other.rows, other.runs, other.words
        other.rows, other.runs, other.words = mine

    def _draw_rows(self, start: int, end: int) -> None:
        if end > start:
            self._instances.fill_from(self.rows, start, end)
            self._instances.draw(self._shader)

    def _letter(self, unit_px: float) -> None:
        self._write_words(unit_px)
        if self._lettering.is_full:
            self._lettering.start_afresh()
            self._write_words(unit_px)

    def _write_words(self, unit_px: float) -> None:
        lettering = self._lettering
        lettering.write(self, unit_px)
        wanted = unit_px, lettering.edition
        stale = [(start, recording) for start, recording in self._replayed if recording.lettered_for != wanted]
        for start, recording in stale:
            lettering.write(recording.shapes, unit_px)
            recording.lettered_for = wanted
            self.rows[start : start + len(recording.shapes.rows)] = recording.shapes.rows
