"""From an SVG shape to a grid of distances from its edge, which are negative inside it."""

import itertools
import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from svgelements import Close, Line, Move, Path, Shape

from client.render.cutouts import REACH_UNITS, TEXELS_A_UNIT

Field = NDArray[np.float64]

_STEP_UNITS = 0.7
"""A curve is cut into straight lines of about this length."""


class Outline(NamedTuple):
    lines: list[NDArray[np.float64]]
    """The points of each subpath."""
    radius: float
    """Half the width of a line, or 0 for a filled shape."""

    def moved(self, right: float, down: float) -> "Outline":
        return Outline([line + np.array((right, down)) for line in self.lines], self.radius)


def outline_of(shape: Shape) -> Outline:
    lines: list[list[tuple[float, float]]] = []
    for segment in abs(Path(shape)):
        if isinstance(segment, Move):
            lines.append([tuple(segment.end)])
        elif isinstance(segment, Line | Close):
            lines[-1].append(tuple(segment.end))
        else:
            length = np.hypot(*np.diff(segment.npoint(np.linspace(0, 1, 9)), axis=0).T).sum()
            lines[-1] += map(tuple, segment.npoint(np.linspace(0, 1, 5 + int(length / _STEP_UNITS))[1:]))
    return Outline([np.array(line) for line in lines], shape.stroke_width / 2 if shape.fill.value is None else 0)


class Grid(NamedTuple):
    left: int
    """In texels from the origin."""
    top: int
    width: int
    height: int

    @classmethod
    def round(cls, outline: Outline) -> Self:
        points, margin = np.concatenate(outline.lines), outline.radius + REACH_UNITS
        left, top = (math.floor(least * TEXELS_A_UNIT) for least in points.min(axis=0) - margin)
        right, bottom = (math.ceil(most * TEXELS_A_UNIT) for most in points.max(axis=0) + margin)
        return cls(left, top, right - left, bottom - top)

    def distances(self, outline: Outline) -> Field:
        """In units, from the middle of each texel, and no further either way than the reach."""
        fields = [self._from_line(line, outline.radius) for line in outline.lines]
        return np.clip(np.min(fields, axis=0), -REACH_UNITS, REACH_UNITS)

    def _from_line(self, points: NDArray[np.float64], radius: float) -> Field:
        xs = (np.arange(self.width) + self.left + 0.5) / TEXELS_A_UNIT
        ys = (np.arange(self.height) + self.top + 0.5) / TEXELS_A_UNIT
        reach = REACH_UNITS + radius
        nearest = np.full((self.height, self.width), float(reach))
        is_inside = np.zeros(nearest.shape, bool)
        for (x1, y1), (x2, y2) in itertools.pairwise(points.tolist()):
            columns = slice(*xs.searchsorted((min(x1, x2) - reach, max(x1, x2) + reach)))
            rows = slice(*ys.searchsorted((min(y1, y2) - reach, max(y1, y2) + reach)))
            x, y, dx, dy = xs[columns] - x1, ys[rows, None] - y1, x2 - x1, y2 - y1
            along = ((x * dx + y * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
            nearest[rows, columns] = np.minimum(nearest[rows, columns], np.hypot(x - along * dx, y - along * dy))
            if dy and not radius:  # Whatever has an odd number of edges to its left is inside.
                crossed = slice(*ys.searchsorted((min(y1, y2), max(y1, y2))))
                is_inside[crossed] ^= xs > x1 + (ys[crossed, None] - y1) * dx / dy
        return np.where(is_inside, -nearest, nearest - radius)
