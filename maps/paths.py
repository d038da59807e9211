"""A mover's way: a Catmull-Rom curve through its points, measured so that it can be walked at an even speed."""

import bisect
import functools
import itertools
import math
from dataclasses import dataclass

import numpy as np

from maps.features import Mover, Waypoint

_PIECES_A_SPAN = 24
_MEETING_TILES = 0.9
_MEETING_STEP_TILES = 0.25


@dataclass(frozen=True)
class Track:
    points: list[tuple[float, float]]
    """Close together, in the world's coordinates."""
    distances: list[float]
    closed: bool

    def at(self, travelled: float) -> tuple[float, float]:
        length = self.distances[-1]
        if length == 0:
            return self.points[0]
        along = travelled % length if self.closed else length - abs(travelled % (2 * length) - length)
        index = min(bisect.bisect_right(self.distances, along), len(self.points) - 1)
        (x, y), (to_x, to_y) = self.points[index - 1], self.points[index]
        share = (along - self.distances[index - 1]) / (self.distances[index] - self.distances[index - 1])
        return x + (to_x - x) * share, y + (to_y - y) * share


@functools.lru_cache(maxsize=512)
def track(path: tuple[Waypoint, ...], closed: bool) -> Track:
    knots = [complex(x + 0.5, y + 0.5) for (x, y), _ in itertools.groupby(path)]
    if closed and len(knots) > 1 and knots[0] == knots[-1]:
        knots.pop()
    curve = knots[:1]
    if len(knots) > 1:
        ends = [2 * knots[0] - knots[1], *knots, 2 * knots[-1] - knots[-2]]
        padded = [knots[-1], *knots, *knots[:2]] if closed else ends
        for start in range(len(padded) - 3):
            curve += _span(*padded[start : start + 4])
    curve = [point for point, _ in itertools.groupby(curve)]
    distances = [0.0, *itertools.accumulate(abs(after - before) for before, after in itertools.pairwise(curve))]
    return Track([(point.real, point.imag) for point in curve], distances, closed)


def positions(mover: Mover, seconds: float) -> list[tuple[float, float]]:
    """Where each of a chain is, this long into a round."""
    way = track(mover.path, mover.closed)
    return [way.at((seconds - link * mover.delay) * mover.speed) for link in range(mover.chain)]


def pass_through(first: Mover, second: Mover) -> bool:
    """Whether two movers with one speed and paths of one length, as twins have, meet on their way.

    Two that only start or turn back at one point do not pass through each other.
    """
    ways = [track(mover.path, mover.closed) for mover in (first, second)]
    along = np.linspace(0, ways[0].distances[-1], int(ways[0].distances[-1] / _MEETING_STEP_TILES) + 3)
    here, there = (np.interp(along, way.distances, [complex(*point) for point in way.points]) for way in ways)
    gaps = np.abs(here - there).round(6)
    if first.closed:
        gaps = np.append(gaps, gaps[1])  # On a loop, the start is on the way too.
    nearest = (gaps[1:-1] < gaps[:-2]) & (gaps[1:-1] <= gaps[2:])
    return bool((gaps[1:-1][nearest] < _MEETING_TILES).any())


def _span(before: complex, start: complex, end: complex, after: complex) -> list[complex]:
    """The centripetal kind, which makes no loop where the points are unevenly spaced."""
    lead, own, trail = (math.sqrt(abs(b - a)) for a, b in ((before, start), (start, end), (end, after)))
    leaving = end - start + own * ((start - before) / lead - (end - before) / (lead + own))
    arriving = end - start + own * ((after - end) / trail - (after - start) / (own + trail))
    shares = (piece / _PIECES_A_SPAN for piece in range(1, _PIECES_A_SPAN + 1))
    return [
        start + (end - start) * t * t * (3 - 2 * t) + leaving * t * (1 - t) ** 2 - arriving * t * t * (1 - t)
        for t in shares
    ]
