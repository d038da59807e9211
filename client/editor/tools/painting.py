"""The tools that lay tiles, and the picker. With the right button, each erases what it would have painted."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from client.editor import overlays
from client.editor.tools.tool import Pointer, Tool
from client.editor.workbench import Workbench
from client.render.shapes import Shapes
from maps.editing import edits, figures
from maps.editing.geometry import Box, Spot
from maps.model import Arena
from maps.regions import Mask


@dataclass(eq=False)
class Painting(Tool):
    erases: bool = False
    start: Spot = field(default=(0, 0), init=False)
    _pressed: Spot = field(default=(0, 0), init=False)

    @property
    def paints(self) -> bool:
        return not self.erases

    def covered(self, bench: Workbench, at: Pointer) -> Mask:
        """All that the stroke covers so far."""
        raise NotImplementedError

    def tip_size(self, bench: Workbench) -> int:
        return bench.brush_size

    def aim(self, bench: Workbench, at: Pointer) -> Spot:
        """The spot that puts the middle of the brush tip nearest to the pointer."""
        back = 0 if self.tip_size(bench) % 2 else 0.5
        return math.floor(at.x - back), math.floor(at.y - back)

    def press(self, bench: Workbench, at: Pointer) -> None:
        self.start, self._pressed = self.aim(bench, at), at.spot
        self.drag(bench, at)

    def drag(self, bench: Workbench, at: Pointer) -> None:
        covered = self.covered(bench, at)
        if self.erases or at.secondary:
            bench.history.shown = edits.erase(bench.arena, covered, self._pressed, bench.symmetry)
        else:
            bench.history.shown = edits.paint(bench.arena, covered, bench.tile, bench.symmetry)

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        overlays.draw_brush_tip(bench, shapes, self.aim(bench, at), self.tip_size(bench))


class Brush(Painting):
    _trail: Mask
    _last: Spot | None = None

    def press(self, bench: Workbench, at: Pointer) -> None:
        here = self.aim(bench, at)
        self._trail = figures.line(bench.arena, self._last if at.shift and self._last else here, here, bench.brush_size)
        self._last = here
        super().press(bench, at)

    def drag(self, bench: Workbench, at: Pointer) -> None:
        # A mouse may report many times a frame, mostly from the same tile.
        if self.aim(bench, at) != self._last or bench.history.shown is bench.arena:
            super().drag(bench, at)

    def covered(self, bench: Workbench, at: Pointer) -> Mask:
        here = self.aim(bench, at)
        self._trail |= figures.line(bench.arena, self._last or here, here, bench.brush_size)
        self._last = here
        return self._trail


class Line(Painting):
    def covered(self, bench: Workbench, at: Pointer) -> Mask:
        return figures.line(bench.arena, self.start, self._end(bench, at), bench.brush_size)

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        end = self._end(bench, at) if stroking else self.aim(bench, at)
        overlays.draw_brush_tip(bench, shapes, end, bench.brush_size)
        if stroking:
            overlays.draw_measure(bench, shapes, Box.between(self.start, end), at.x, at.y)

    def _end(self, bench: Workbench, at: Pointer) -> Spot:
        (start_x, start_y), (x, y) = self.start, self.aim(bench, at)
        if not at.shift:
            return x, y
        if abs(x - start_x) > 2 * abs(y - start_y):
            return x, start_y
        if abs(y - start_y) > 2 * abs(x - start_x):
            return start_x, y
        return _on_diagonal(self.start, (x, y))


@dataclass(eq=False)
class Shape(Painting):
    figure: Callable[[Arena, Box, int | None], Mask] = figures.rectangle

    def tip_size(self, bench: Workbench) -> int:
        return 1

    def covered(self, bench: Workbench, at: Pointer) -> Mask:
        return self.figure(bench.arena, self._box(at), None if bench.filled else bench.brush_size)

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        if stroking:
            overlays.draw_box(bench, shapes, self._box(at), overlays.FAINT)
            overlays.draw_measure(bench, shapes, self._box(at), at.x, at.y)
        else:
            super().draw_cursor(bench, shapes, at, stroking=stroking)

    def _box(self, at: Pointer) -> Box:
        return Box.between(self.start, _on_diagonal(self.start, at.spot) if at.shift else at.spot)


class Fill(Painting):
    def tip_size(self, bench: Workbench) -> int:
        return 1

    def covered(self, bench: Workbench, at: Pointer) -> Mask:
        return figures.patch(bench.arena, self.start)

    def drag(self, bench: Workbench, at: Pointer) -> None:
        if bench.history.shown is bench.arena:
            super().drag(bench, at)


class Picker(Tool):
    def drag(self, bench: Workbench, at: Pointer) -> None:
        if bench.arena.contains(*at.spot):
            bench.tile = bench.arena.tile(*at.spot)

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        overlays.draw_box(bench, shapes, Box(*at.spot, 1, 1), overlays.BRIGHT)


def _on_diagonal(start: Spot, end: Spot) -> Spot:
    right, down = end[0] - start[0], end[1] - start[1]
    side = max(abs(right), abs(down))
    return start[0] + (side if right >= 0 else -side), start[1] + (side if down >= 0 else -side)
