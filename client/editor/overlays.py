"""What the editor draws over the map. Lengths are in tiles, and only what is in view is queued."""

import functools
import math

import numpy as np

from client.editor.workbench import Workbench
from client.render.colours import INK, WHITE, Colour, faded
from client.render.shapes import Shapes
from client.ui import theme
from maps.editing import figures
from maps.editing.geometry import Box, Spot
from maps.editing.symmetry import Symmetry
from maps.editing.things import whole

BRIGHT: Colour = WHITE
FAINT: Colour = (255, 255, 255, 150)
SELECTED: Colour = theme.ACCENT

_INSIDE: Colour = (22, 20, 44, 205)
_OUTSIDE: Colour = (6, 5, 16, 205)
_GUIDE: Colour = (120, 240, 255, 170)
_DASHES = 36
_MAJOR_TILES = 8
_FINEST_GRID_UNITS = 9


def in_view(bench: Workbench) -> Box:
    return bench.viewport.camera.projection().box(margin=1)


def draw_backdrop(bench: Workbench, shapes: Shapes) -> None:
    """Dims the background, whose squares would pass for tiles, and dims it more beyond the map's edges."""
    arena, view = bench.history.shown, in_view(bench)
    right, bottom = view.left + view.width, view.top + view.height
    for left, top, width, height, colour in (
        (0, 0, arena.width, arena.height, _INSIDE),
        (view.left, view.top, view.width, -view.top, _OUTSIDE),
        (view.left, arena.height, view.width, bottom - arena.height, _OUTSIDE),
        (view.left, 0, -view.left, arena.height, _OUTSIDE),
        (arena.width, 0, right - arena.width, arena.height, _OUTSIDE),
    ):
        if width > 0 and height > 0:
            shapes.rect(left, top, width, height, colour)
    _draw_edges(shapes, whole(arena), 2 * bench.viewport.unit_tiles, theme.DISABLED)


def draw_grid(bench: Workbench, shapes: Shapes) -> None:
    shown = in_view(bench).overlap(whole(bench.history.shown))
    if shown is None:
        return
    pixel = 1 / bench.viewport.camera.projection().unit_px
    step = 1 if 1 / bench.viewport.unit_tiles >= _FINEST_GRID_UNITS else _MAJOR_TILES
    colour = faded(WHITE, 0.13)
    for x in range(math.ceil(shown.left / step) * step, shown.left + shown.width, step):
        shapes.rect(x, shown.top, pixel, shown.height, colour)
    for y in range(math.ceil(shown.top / step) * step, shown.top + shown.height, step):
        shapes.rect(shown.left, y, shown.width, pixel, colour)


def draw_symmetry(bench: Workbench, shapes: Shapes) -> None:
    arena, symmetry, unit = bench.history.shown, bench.symmetry, bench.viewport.unit_tiles
    x, y = (along + 0.5 for along in symmetry.frame(arena.width, arena.height).middle)
    if symmetry in (Symmetry.ACROSS, Symmetry.BOTH):
        shapes.line(x, 0, x, arena.height, 1.5 * unit, _GUIDE)
    if symmetry in (Symmetry.DOWN, Symmetry.BOTH):
        shapes.line(0, y, arena.width, y, 1.5 * unit, _GUIDE)
    if symmetry in (Symmetry.TWO_TURNS, Symmetry.FOUR_TURNS):
        count, radius = len(symmetry.motions(arena.width, arena.height)), 24 * unit
        for turn in range(count):
            tip = math.tau * turn / count
            shapes.arc(x, y, radius + unit, 2 * unit, tip, 0.6 - math.tau / count, _GUIDE)
            head = x + radius * math.cos(tip), y + radius * math.sin(tip)
            shapes.ngon(*head, 6 * unit, 3, _GUIDE, angle=tip + math.pi / 2)


def draw_problems(bench: Workbench, shapes: Shapes, time_s: float) -> None:
    unit, view = bench.viewport.unit_tiles, in_view(bench)
    radius = max(0.95, 10 * unit) * (1 + 0.08 * math.sin(time_s * 5))
    for number, problem in enumerate(bench.findings):
        if problem.spot is not None and view.contains(*problem.spot):
            x, y = problem.spot.x + 0.5, problem.spot.y + 0.5
            shapes.ring(x, y, radius + 1.5 * unit, 6 * unit, INK)
            shapes.ring(x, y, radius, 3 * unit, theme.BAD if number < len(bench.problems) else theme.ACCENT)


def draw_box(bench: Workbench, shapes: Shapes, box: Box, colour: Colour, fill_alpha: float = 0) -> None:
    if fill_alpha:
        shapes.rect(*box, faded(colour, fill_alpha))
    _draw_edges(shapes, box, 2 * bench.viewport.unit_tiles, colour)


def draw_reach(bench: Workbench, shapes: Shapes, x: float, y: float, radius: float, colour: Colour) -> None:
    """A dashed circle, from lines: a ring would cost a software rasteriser every pixel inside it."""
    angles = (math.tau * step / (2 * _DASHES) for step in range(2 * _DASHES))
    points = [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
    for start, end in zip(points[::2], points[1::2], strict=True):
        shapes.line(*start, *end, 1.5 * bench.viewport.unit_tiles, colour)


def draw_measure(bench: Workbench, shapes: Shapes, box: Box, x: float, y: float) -> None:
    unit = bench.viewport.unit_tiles
    text = f"{box.width} × {box.height}"
    shapes.text(text, x + 18 * unit, y - 18 * unit, 15 * unit, WHITE, bold=True, align="left", outline=INK)


def draw_brush_tip(bench: Workbench, shapes: Shapes, spot: Spot, size: int) -> None:
    """The outline of the brush, and of its twins."""
    arena, width = bench.history.shown, 2 * bench.viewport.unit_tiles
    for index, motion in enumerate(bench.symmetry.motions(arena.width, arena.height)):
        left, top, _, _ = figures.brush_tip_box(spot, size).moved(motion)
        for x1, y1, x2, y2 in _tip_outline(size):
            shapes.line(left + x1, top + y1, left + x2, top + y2, width, FAINT if index else BRIGHT)


@functools.cache
def _tip_outline(size: int) -> list[tuple[int, int, int, int]]:
    """Straight runs of edge. A brush tip is its own transpose, so the upright runs mirror the level ones."""
    edges = np.diff(np.pad(figures.brush_tip(size), 1), axis=0)
    runs = []
    for y, row in enumerate(edges):
        for start, end in np.flatnonzero(np.diff(row)).reshape(-1, 2).tolist():
            runs += [(start, y, end, y), (y, start, y, end)]
    return runs


def _draw_edges(shapes: Shapes, box: Box, width: float, colour: Colour) -> None:
    """As four lines: an outlined rectangle would cost a software rasteriser every pixel inside it."""
    left, top, right, bottom = box.left, box.top, box.left + box.width, box.top + box.height
    shapes.polyline([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], width, colour)
