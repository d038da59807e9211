"""Boxes of tiles, and the motions that take tiles to tiles. Positions are those of tiles, not of their corners."""

from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Spot = tuple[int, int]
"""A tile, which may lie outside the map."""

Coordinate = TypeVar("Coordinate", int, float, NDArray[Any])


class Motion(NamedTuple):
    """Takes (x, y) to (xx * x + xy * y + right, yx * x + yy * y + down)."""

    xx: int = 1
    xy: int = 0
    yx: int = 0
    yy: int = 1
    right: int = 0
    down: int = 0

    def __call__(self, x: Coordinate, y: Coordinate) -> tuple[Coordinate, Coordinate]:
        return self.xx * x + self.xy * y + self.right, self.yx * x + self.yy * y + self.down

    def then(self, later: "Motion") -> "Motion":
        turn = later._replace(right=0, down=0)
        (xx, yx), (xy, yy) = turn(self.xx, self.yx), turn(self.xy, self.yy)
        return Motion(xx, xy, yx, yy, *later(self.right, self.down))


STAY = Motion()
FLIP_ACROSS = Motion(xx=-1)
FLIP_DOWN = Motion(yy=-1)
TURN_RIGHT = Motion(0, -1, 1, 0)
TURN_LEFT = Motion(0, 1, -1, 0)


def shift(right: int, down: int) -> Motion:
    return Motion(right=right, down=down)


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @staticmethod
    def between(first: Spot, second: Spot) -> "Box":
        """The smallest box that holds both tiles."""
        (left, right), (top, bottom) = sorted((first[0], second[0])), sorted((first[1], second[1]))
        return Box(left, top, right - left + 1, bottom - top + 1)

    @property
    def last(self) -> Spot:
        return self.left + self.width - 1, self.top + self.height - 1

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + (self.width - 1) / 2, self.top + (self.height - 1) / 2

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its place in a grid that holds all of it."""
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    def contains(self, x: Coordinate, y: Coordinate) -> Any:
        """For arrays of positions, an array of answers."""
        right, bottom = self.last
        return (x >= self.left) & (x <= right) & (y >= self.top) & (y <= bottom)

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        right, bottom = self.last
        return min(max(x, self.left), right), min(max(y, self.top), bottom)

    def moved(self, motion: Motion) -> "Box":
        return Box.between(motion(self.left, self.top), motion(*self.last))

    def grown(self, tiles: int) -> "Box":
        """Larger by this many tiles on every side."""
        return Box(self.left - tiles, self.top - tiles, self.width + 2 * tiles, self.height + 2 * tiles)

    def overlap(self, other: "Box") -> "Box | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.last[0], other.last[0]), min(self.last[1], other.last[1])
        return Box.between((left, top), (right, bottom)) if left <= right and top <= bottom else None

    def in_place(self, turn: Motion) -> Motion:
        """The flip or turn, followed by the shift that brings this box's top left corner back."""
        turned = self.moved(turn)
        return turn.then(shift(self.left - turned.left, self.top - turned.top))


def bounds(mask: NDArray[np.bool_], left: int = 0, top: int = 0) -> Box | None:
    """The smallest box that holds all that is true in a mask, whose first cell is at (left, top)."""
    rows = np.flatnonzero(mask.any(axis=1))
    if not len(rows):
        return None
    columns = np.flatnonzero(mask.any(axis=0))
    return Box.between((left + int(columns[0]), top + int(rows[0])), (left + int(columns[-1]), top + int(rows[-1])))


def moved_grid(grid: NDArray[Any], motion: Motion, width: int, height: int, elsewhere: int) -> NDArray[Any]:
    """A grid of that size, with this one's values where the motion takes them."""
    turned = (grid.T if motion.xy else grid)[:: motion.yx + motion.yy, :: motion.xx + motion.xy]
    landing = Box(0, 0, grid.shape[1], grid.shape[0]).moved(motion)
    moved = np.full((height, width), elsewhere, grid.dtype)
    if inside := landing.overlap(Box(0, 0, width, height)):
        moved[inside.slices] = turned[inside.moved(shift(-landing.left, -landing.top)).slices]
    return moved
