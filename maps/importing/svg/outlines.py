"""Shapes as runs of points, and the tiles that they cover. A point is x + yj, in tiles."""

import math
from typing import NamedTuple

import numpy as np
import svgelements
from numpy.typing import NDArray

from maps.importing.sources import Allowance
from maps.regions import Mask
from shared.base.errors import UserError

TILE_PX = 32

Points = NDArray[np.complex128]

_ALONG_A_CURVE = np.linspace(0, 1, 49)[1:]
_FARTHEST_TILES = 1e9
_CLOSE_ENOUGH_TILES = 0.01
_JOINT = np.exp(-1j * np.linspace(0, math.tau, 13))  # It turns the same way as the boxes in `stroke_edges`.
_NUDGE = complex(1e-4, 1.3e-4)  # An edge through a tile's very middle falls on one side of it, despite rounding.
_TILES_A_CROSSING = 64


class Run(NamedTuple):
    points: Points
    closed: bool


def runs(shape: svgelements.Shape, allowance: Allowance) -> list[Run]:
    """The transform is applied to points, which is exact under a skew, as svgelements' arcs are not."""
    pieces: list[list[Points]] = []
    segments = shape.segments(transformed=False)
    allowance.spend(len(segments) * len(_ALONG_A_CURVE))
    for segment in segments:
        if isinstance(segment, svgelements.Move) or not pieces:
            pieces.append([])
        if isinstance(segment, svgelements.Curve):
            pieces[-1].append(np.asarray(segment.npoint(_ALONG_A_CURVE), float) @ np.array([1, 1j]))
        else:
            pieces[-1].append(np.array([complex(segment.end.x, segment.end.y)]))

    matrix, found = shape.transform, []
    for piece in pieces:
        flat = np.concatenate(piece)
        points = flat.real * complex(matrix.a, matrix.b) + flat.imag * complex(matrix.c, matrix.d)
        points = (points + complex(matrix.e, matrix.f)) / TILE_PX
        if not (np.abs(points) < _FARTHEST_TILES).all():
            raise UserError("a shape in it is endlessly large or far away")
        if len(points) > 1:
            found.append(Run(points, len(points) > 2 and abs(points[0] - points[-1]) < _CLOSE_ENOUGH_TILES))
    return found


def bounds(outline: list[Run]) -> tuple[complex, complex]:
    points = np.concatenate([run.points for run in outline])
    return complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())


def fill_edges(outline: list[Run]) -> tuple[Points, Points]:
    starts = [run.points for run in outline]
    return np.concatenate(starts), np.concatenate([np.roll(points, -1) for points in starts])


def stroke_edges(outline: list[Run], width_tiles: float, allowance: Allowance) -> tuple[Points, Points]:
    """A box along each stretch and a disc at each joint, all wound the same way."""
    starts = np.concatenate([run.points[:-1] for run in outline])
    ends = np.concatenate([run.points[1:] for run in outline])
    allowance.spend(len(starts) * len(_JOINT))
    side = np.exp(1j * np.angle(ends - starts)) * 0.5j * width_tiles
    boxes = np.stack([starts + side, ends + side, ends - side, starts - side, starts + side], axis=1)
    joints = np.concatenate([run.points[0 if run.closed else 1 : -1] for run in outline])
    discs = joints[:, None] + _JOINT * width_tiles / 2
    return np.append(boxes[:, :-1], discs[:, :-1]), np.append(boxes[:, 1:], discs[:, 1:])


def covered(
    edges: tuple[Points, Points], width: int, height: int, allowance: Allowance, *, even_odd: bool = False
) -> tuple[tuple[slice, slice], Mask]:
    """The tiles whose middles lie inside, as a window of the grid and a mask of that window.

    Each edge adds its direction where it crosses a row's middle, and a sum along the row gives the winding number.
    """
    starts, ends = (points - complex(0.5, 0.5) - _NUDGE for points in edges)
    first_rows, last_rows = (np.ceil(points.imag).clip(0, height).astype(int) for points in (starts, ends))
    counts = np.abs(last_rows - first_rows)
    allowance.spend(counts.sum() + len(counts))
    if not counts.any():
        return (slice(0), slice(0)), np.zeros((0, 0), bool)

    edge = np.repeat(np.arange(len(counts)), counts)
    rows = np.arange(len(edge)) + (np.minimum(first_rows, last_rows) - np.cumsum(counts) + counts)[edge]
    start, step = starts[edge], (ends - starts)[edge]
    columns = np.ceil(start.real + (rows - start.imag) / step.imag * step.real).clip(0, width).astype(int)

    top, left = rows.min(), columns.min()
    crossings = np.zeros((rows.max() - top + 1, columns.max() - left + 1), np.int32)
    allowance.spend(crossings.size / _TILES_A_CROSSING)
    np.add.at(crossings, (rows - top, columns - left), np.sign(step.imag).astype(np.int32))
    winding = crossings.cumsum(axis=1)[:, :-1]
    window = slice(top, top + winding.shape[0]), slice(left, left + winding.shape[1])
    return window, (winding % 2 if even_odd else winding) != 0


def waypoints(run: Run, most: int, apart_tiles: float) -> Points:
    """Points at even steps along a run. A straight line needs only its ends."""
    if len(run.points) == 2:
        return run.points
    along = np.append(0, np.abs(np.diff(run.points)).cumsum())
    count = min(max(math.ceil(along[-1] / apart_tiles), 4), most)
    steps = np.linspace(0, along[-1], count, endpoint=not run.closed)
    return np.asarray(np.interp(steps, along, run.points), complex)
