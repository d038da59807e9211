"""Outlines, and the tiles that they cover. A point is x + yj, and the middle of the first tile is 0.5 + 0.5j."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from maps.importing.sources import Allowance
from shared.base.errors import UserError

Points = NDArray[np.complex128]
Edges = tuple[Points, Points]
"""Their starts and their ends."""
Cells = tuple[NDArray[np.intp], NDArray[np.intp]]
"""Tiles, as their rows and their columns, which index a grid."""

NO_CELLS: Cells = np.zeros(0, np.intp), np.zeros(0, np.intp)
CIRCLE = np.exp(1j * np.linspace(0, math.tau, 49))

_MAX_WORK = 8_000_000  # In points, edges and their crossings of rows.
_TILES_A_CROSSING = 3
_FARTHEST_TILES = 1e9
_NUDGE = complex(1e-4, 1.3e-4)  # An edge through a tile's very middle falls on one side of it, despite rounding.
_DISC = CIRCLE[:-1:2]
_SHARPEST_MITRE = 4  # SVG's default: the mitre's length over the stroke's width.
_THIN_TILES = 0.75
_SPINE_STEP_TILES = 0.2


class Run(NamedTuple):
    points: Points
    closed: bool


class Pen(NamedTuple):
    width: float = 1
    cap: str = "butt"
    join: str = "round"


class Affine(NamedTuple):
    """Takes x + yj to x * across + y * down + origin."""

    across: complex = 1
    down: complex = 1j
    origin: complex = 0

    def __call__(self, points: Points) -> Points:
        return np.asarray(points.real * self.across + points.imag * self.down + self.origin, complex)

    def after(self, first: "Affine") -> "Affine":
        across, down, origin = (z.real * self.across + z.imag * self.down for z in map(complex, first))
        return Affine(across, down, origin + self.origin)

    @property
    def determinant(self) -> float:
        return (complex(self.across).conjugate() * self.down).imag

    def inverse(self) -> "Affine":
        a, b, scale = complex(self.across), complex(self.down), 1 / self.determinant
        turn = Affine(complex(b.imag, -a.imag) * scale, complex(-b.real, a.real) * scale)
        return turn.after(Affine(origin=-self.origin))

    def runs(self, outline: list[Run]) -> list[Run]:
        return [Run(self(run.points), run.closed) for run in outline]


def stretch(size: complex, origin: complex = 0) -> Affine:
    """Takes the unit square to a box of this size."""
    return Affine(size.real, size.imag * 1j, origin)


def box(corner: complex, size: complex) -> Run:
    return Run(stretch(size, corner)(np.array([0, 1, 1 + 1j, 1j, 0])), closed=True)


def bounds(outline: list[Run]) -> tuple[complex, complex]:
    points = np.concatenate([run.points for run in outline])
    return complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())


def waypoints(run: Run, most: int, apart_tiles: float) -> Points:
    """Points at even steps along a run. A straight line needs only its ends."""
    if len(run.points) == 2:
        return run.points
    along = np.append(0, np.abs(np.diff(run.points)).cumsum())
    count = min(max(math.ceil(along[-1] / apart_tiles), 4), most)
    steps = np.linspace(0, along[-1], count, endpoint=not run.closed)
    return np.asarray(np.interp(steps, along, run.points), complex)


class Raster:
    """Finds the tiles of a grid whose middles lie in a shape, within one bound on the work for all shapes."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.work = Allowance(_MAX_WORK, "its shapes are too many and too large to fill")

    def fill(self, outline: list[Run], *, even_odd: bool = False) -> Cells:
        return self._inside(_edges(outline), even_odd)

    def stroke(self, outline: list[Run], pen: Pen, to_tiles: Affine | None = None) -> Cells:
        """The pen is as wide as it says before `to_tiles`, which may stretch it."""
        self.work.spend(sum(len(run.points) for run in outline) * 4)
        pieces = [piece for run in outline for piece in _stroke_pieces(run, pen) if len(piece)]
        if not pieces:
            return NO_CELLS
        pieces = [_clockwise((to_tiles or Affine())(piece)) for piece in pieces]
        starts = np.concatenate([piece.ravel() for piece in pieces])
        return self._inside((starts, np.concatenate([np.roll(piece, -1, 1).ravel() for piece in pieces])), False)

    def spine(self, outline: list[Run]) -> Cells:
        """The tiles along a shape that is at least a tile long, but so thin that it can pass between their middles."""
        starts, ends = _edges(outline)
        lengths, (low, high) = np.abs(ends - starts), bounds(outline)
        area = float((starts.conjugate() * ends).imag.sum()) / 2
        length = float(lengths.sum()) / 2
        # The short side of the rectangle that has the same area and the same way round.
        thickness = (length - math.sqrt(max(length * length - 4 * abs(area), 0))) / 2
        if not 0 < thickness < _THIN_TILES or max((high - low).real, (high - low).imag) < 1:
            return NO_CELLS
        self.work.spend(2 * length / _SPINE_STEP_TILES + len(starts))
        counts = np.ceil(lengths / _SPINE_STEP_TILES).astype(int)
        edge = np.repeat(np.arange(len(counts)), counts)
        along = (np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge] + 0.5) / counts[edge]
        steps = (ends - starts)[edge]
        inwards = steps / lengths[edge] * 1j * math.copysign(thickness / 2, area)
        return self.under(starts[edge] + steps * along + inwards + _NUDGE)

    def under(self, points: Points) -> Cells:
        rows, columns = np.floor(points.imag), np.floor(points.real)
        inside = (rows >= 0) & (rows < self.height) & (columns >= 0) & (columns < self.width)
        rows, columns = np.divmod(np.unique((rows * self.width + columns)[inside].astype(np.intp)), self.width)
        return rows, columns

    def _inside(self, edges: Edges, even_odd: bool) -> Cells:
        """Each edge adds its direction where it crosses a row's middle. A sum along the row is the winding number."""
        if not (np.abs(edges[0]) < _FARTHEST_TILES).all():
            raise UserError("a shape in it is endlessly large or far away")
        starts, ends = (points - complex(0.5, 0.5) - _NUDGE for points in edges)
        first_rows, last_rows = (np.ceil(points.imag).clip(0, self.height).astype(int) for points in (starts, ends))
        counts = np.abs(last_rows - first_rows)
        self.work.spend(counts.sum() + len(counts) / 4)
        if not counts.any():
            return NO_CELLS

        edge = np.repeat(np.arange(len(counts)), counts)
        rows = np.arange(len(edge)) + (np.minimum(first_rows, last_rows) - np.cumsum(counts) + counts)[edge]
        start, step = starts[edge], (ends - starts)[edge]
        columns = np.ceil(start.real + (rows - start.imag) / step.imag * step.real).clip(0, self.width).astype(int)

        top, left = rows.min(), columns.min()
        crossings = np.zeros((rows.max() - top + 1, columns.max() - left + 1), np.int32)
        self.work.spend(crossings.size / _TILES_A_CROSSING)
        np.add.at(crossings, (rows - top, columns - left), np.sign(step.imag).astype(np.int32))
        winding = crossings.cumsum(axis=1)[:, :-1]
        ys, xs = np.nonzero(winding % 2 if even_odd else winding)
        return ys + top, xs + left


def joined(*cells: Cells) -> Cells:
    return np.concatenate([rows for rows, _ in cells]), np.concatenate([columns for _, columns in cells])


def _edges(outline: list[Run]) -> Edges:
    starts = [run.points for run in outline]
    return np.concatenate(starts), np.concatenate([np.roll(points, -1) for points in starts])


def _stroke_pieces(run: Run, pen: Pen) -> list[Points]:
    """Convex polygons, one a row: a box along each stretch, and something at each joint and each end."""
    points, half = run.points[np.append(True, np.diff(run.points) != 0)], pen.width / 2
    if len(points) < 2:
        return []
    starts, ends = points[:-1].copy(), points[1:].copy()
    ways = (ends - starts) / np.abs(ends - starts)
    if pen.cap == "square" and not run.closed:
        starts[0] -= ways[0] * half
        ends[-1] += ways[-1] * half
    side = ways * 1j * half
    boxes = np.stack([starts + side, ends + side, ends - side, starts - side], axis=1)

    joints = slice(0 if run.closed else 1, None)
    corners, before, after = points[:-1][joints], np.roll(ways, 1)[joints], ways[joints]
    turns = np.angle(after / before)
    outwards = -1j * np.sign(turns) * half
    reach = 1 / np.maximum(np.cos(turns / 2), 1e-9)
    # Along a curve, where it turns a little at each point, a mitre is as good as a disc, and has fewer edges.
    rounded = (np.abs(turns) > 0.4) & (pen.join == "round")
    reach = np.where((reach > _SHARPEST_MITRE) | (pen.join == "bevel"), 1 / reach, reach)
    tips = corners + outwards * before * np.exp(0.5j * turns) * reach
    mitres = np.stack([corners, corners + outwards * before, tips, corners + outwards * after], axis=1)
    round_ends = points[[0, -1]] if pen.cap == "round" and not run.closed else points[:0]
    return [boxes, mitres[~rounded], np.append(corners[rounded], round_ends)[:, None] + _DISC * half]


def _clockwise(polygons: Points) -> Points:
    """All wound the same way, so that where they overlap they do not cancel."""
    local = polygons - polygons[:, :1]
    areas = (local.conjugate() * np.roll(local, -1, 1)).imag.sum(axis=1)
    return np.where(areas[:, None] < 0, polygons[:, ::-1], polygons)
