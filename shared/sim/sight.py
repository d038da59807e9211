"""Fog of war: what can be seen from where. Walls hide things, and movers do not.

A room in fog asks this thousands of times a second, so no line is walked tile by tile. The walls are merged into boxes,
and each box has a bit. Four tables of such bits, by column and by row, give the few boxes that overlap a line's
bounding box, and one cross product says whether the line passes through each.
"""

import operator
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import floor, hypot, inf
from typing import NamedTuple

from maps.tiles import SOLID

Point = tuple[float, float]

SIGHT_TILES = 36.0
"""Beyond the edge of any window, so it only bounds the work."""

_MARGIN_TILES = 64
"""How far outside the map a line may end: further than an eye in the outskirts can see."""
_SOLID_RUN = re.compile(b"[" + bytes(sorted(SOLID)) + b"]+")


class _Box(NamedTuple):
    left: int
    top: int
    right: int
    """The first column after it."""
    bottom: int


class Sight:
    def __init__(self, tiles: bytearray, width: int, range_tiles: float = SIGHT_TILES) -> None:
        """It follows the tiles, if it is told of each wall that rises or falls."""
        self._tiles, self._width = tiles, width
        self.range_tiles = range_tiles
        self._walls: _Walls | None = None
        """Made at the first look, since most worlds have no fog."""

    def wall_changed(self, x: int, y: int) -> None:
        if self._walls:
            self._walls.set_solid(x, y, self._tiles[y * self._width + x] in SOLID)

    def sees(self, eyes: Iterable[Point], x: float, y: float, radius: float = 0) -> bool:
        """Whether the middle or either flank of a disc shows, so that nobody hides with a shoulder sticking out."""
        walls = self._walls = self._walls or _Walls(self._tiles, self._width, self.range_tiles)
        for eye_x, eye_y in eyes:
            if (cover := walls.cover_of(eye_x, eye_y, x, y)) is None:
                return True
            dx, dy = x - eye_x, y - eye_y
            if radius and (distance := hypot(dx, dy)) > radius:
                # A flank needs a line of its own only where the wall that hides the middle is too narrow to hide it.
                (left, right), needed, aside = cover, radius * distance, radius / distance
                if left < needed and walls.cover_of(eye_x, eye_y, x + dy * aside, y - dx * aside) is None:
                    return True
                if right < needed and walls.cover_of(eye_x, eye_y, x - dy * aside, y + dx * aside) is None:
                    return True
        return False

    def sees_tile(self, eyes: Iterable[Point], x: int, y: int) -> bool:
        """By its point nearest to the eye, taken just outside it, since a wall hides its own middle."""
        for eye in eyes:
            nearest = min(max(eye[0], x - 0.01), x + 1.01), min(max(eye[1], y - 0.01), y + 1.01)
            if self.sees([eye], *nearest, 0.5):
                return True
        return False


class _Walls:
    def __init__(self, tiles: bytearray, width: int, range_tiles: float) -> None:
        self._range_tiles = range_tiles
        self._boxes = dict(enumerate(_merged_walls(tiles, width), start=1))
        """By number. Box n has the bit 1 << n - 1, so that `bit_length` finds it."""
        self._shapes = {number: _shape(number, box) for number, box in self._boxes.items()}
        self._spare_numbers: list[int] = []
        # For each column or row, the boxes whose left, top, right or bottom edge lies at or before its start.
        self._edges = [[0] * (length + _MARGIN_TILES) for length in (width, len(tiles) // width) * 2]
        for number, box in self._boxes.items():
            for table, edge in zip(self._edges, box, strict=True):
                table[edge] |= 1 << number - 1
        self._edges = [[*accumulate(table, operator.or_), *[0] * _MARGIN_TILES] for table in self._edges]
        """The zeros at each one's end serve the negative columns and rows."""

    def cover_of(self, x: float, y: float, to_x: float, to_y: float) -> tuple[float, float] | None:
        """How far a box that the line passes through reaches to its left and its right, times the line's length."""
        dx, dy = to_x - x, to_y - y
        if hypot(dx, dy) > self._range_tiles:
            return inf, inf
        lefts, tops, rights, bottoms = self._edges
        if dx < 0.0:
            across, near = -dx, lefts[floor(x)] ^ rights[floor(to_x)]
        else:
            across, near = dx, lefts[floor(to_x)] ^ rights[floor(x)]
        if dy < 0.0:
            down, near = -dy, near & (tops[floor(y)] ^ bottoms[floor(to_y)])
        else:
            down, near = dy, near & (tops[floor(to_y)] ^ bottoms[floor(y)])
        shapes = self._shapes
        while near:
            bit, middle_x, middle_y, half_width, half_height = shapes[near.bit_length()]
            aside, reach = dx * (middle_y - y) - dy * (middle_x - x), across * half_height + down * half_width
            if aside <= reach and aside >= -reach:
                return reach - aside, reach + aside
            near ^= bit
        return None

    def set_solid(self, x: int, y: int, solid: bool) -> None:
        if solid:
            self._add(_Box(x, y, x + 1, y + 1))
            return
        lefts, tops, rights, bottoms = self._edges
        number = ((lefts[x] ^ rights[x]) & (tops[y] ^ bottoms[y])).bit_length()
        left, top, right, bottom = box = self._boxes.pop(number)
        self._flip(number, box)
        self._spare_numbers.append(number)
        above, below = _Box(left, top, right, y), _Box(left, y + 1, right, bottom)
        for rest in (above, below, _Box(left, y, x, y + 1), _Box(x + 1, y, right, y + 1)):
            if rest.left < rest.right and rest.top < rest.bottom:
                self._add(rest)

    def _add(self, box: _Box) -> None:
        number = self._spare_numbers.pop() if self._spare_numbers else len(self._boxes) + 1
        self._boxes[number], self._shapes[number] = box, _shape(number, box)
        self._flip(number, box)

    def _flip(self, number: int, box: _Box) -> None:
        bit = 1 << number - 1
        for table, edge in zip(self._edges, box, strict=True):
            table[edge:-_MARGIN_TILES] = [bits ^ bit for bits in table[edge:-_MARGIN_TILES]]


def _shape(number: int, box: _Box) -> tuple[int, float, float, float, float]:
    left, top, right, bottom = box
    return 1 << number - 1, (left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2


def _merged_walls(tiles: bytearray, width: int) -> Iterator[_Box]:
    """Each row's runs of wall, joined to those just like them in the rows below."""
    tops: dict[tuple[int, int], int] = {}
    for row in range(len(tiles) // width + 1):
        runs = [run.span() for run in _SOLID_RUN.finditer(tiles[row * width : (row + 1) * width])]
        continued = {run: tops.pop(run, row) for run in runs}
        yield from (_Box(left, top, right, row) for (left, right), top in tops.items())
        tops = continued
