"""A square map in the making, on which whatever is drawn lands in all of its symmetric places at once."""

from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from maps.editing import figures
from maps.editing.geometry import Box, Motion, moved_grid
from maps.editing.symmetry import Symmetry
from maps.generating.moods import Mood
from maps.regions import Mask, numbered
from maps.tiles import GROUND, PASSABLE, Tile

RIM_TILES = 2

MIRRORED = Symmetry.BOTH.motions(1, 1)
ROTATED = Symmetry.FOUR_TURNS.motions(1, 1)
MIRRORED_AND_ROTATED = tuple(dict.fromkeys(turn.then(flip) for turn in ROTATED for flip in MIRRORED))


class Plan:
    def __init__(self, side: int, turns: tuple[Motion, ...], mood: Mood, nouns: tuple[str, ...]) -> None:
        self.side, self.mood, self.nouns = side, mood, nouns
        self.middle = (side - 1) / 2
        self.motions = [Box(0, 0, side, side).in_place(turn) for turn in turns]
        self.grid: NDArray[np.uint8] = np.zeros((side, side), np.uint8)
        self.across, self.down = np.meshgrid(np.arange(side) - self.middle, np.arange(side) - self.middle)
        self.radius: NDArray[np.float64] = np.hypot(self.across, self.down)
        self.lamps: list[tuple[float, float]] = []
        """Where lights belong, one for each set of twins. Whatever they leave dark gets more."""
        self.things: dict[str, list[Any]] = {}
        """By their field of `Arena`."""

    def twins(self, x: float, y: float) -> list[tuple[float, float]]:
        return list(dict.fromkeys(motion(x, y) for motion in self.motions))

    def copies(self, box: Box) -> list[Box]:
        return list(dict.fromkeys(box.moved(motion) for motion in self.motions))

    def spread(self, mask: Mask) -> Mask:
        spread: Mask = np.any(self._moved(mask), axis=0)
        return spread

    def paint(self, mask: Mask, tile: Tile) -> None:
        self.grid[self.spread(mask)] = tile

    def paint_box(self, box: Box, tile: Tile) -> None:
        for copy in self.copies(box):
            self.grid[copy.slices] = tile

    def of(self, *tiles: Tile) -> Mask:
        return np.isin(self.grid, tiles)

    def noise(self, rng: Random, wavelength_tiles: float) -> NDArray[np.float64]:
        """Smooth value noise with the plan's symmetry, a mean of 0 and a deviation of 1."""
        along = np.arange(self.side) / wavelength_tiles + rng.random()
        cell, share = along.astype(int), along % 1
        share = share * share * (3 - 2 * share)
        knots = cell[-1] + 2
        # Whole numbers add up to the same in any order, which keeps twins exactly equal.
        values = np.array([rng.random() for _ in range(knots**2)]).reshape(knots, knots) * 1e6
        for _ in range(2):
            values = (values[:, cell] * (1 - share) + values[:, cell + 1] * share).T
        total = np.sum(self._moved(values.astype(np.int64)), axis=0)
        field: NDArray[np.float64] = (total - total.mean()) / total.std()
        return field

    def flood(self) -> None:
        """Lava takes whatever ground cannot be reached from the middle, lies around the land, and fills its holes."""
        regions = numbered(self.of(*PASSABLE))
        self.grid[self.of(*GROUND) & (regions != regions[self.side // 2, self.side // 2])] = Tile.LAVA
        self.grid[figures.halo(~self.of(Tile.VOID, Tile.LAVA), RIM_TILES) & self.of(Tile.VOID)] = Tile.LAVA
        void = self.of(Tile.VOID)
        roomy = opened(np.pad(void, 2, constant_values=True), 1)[2:-2, 2:-2]
        self.grid[void & ~roomy] = Tile.LAVA

    def _moved(self, grid: NDArray[Any]) -> list[NDArray[Any]]:
        return [moved_grid(grid, motion, self.side, self.side, elsewhere=0) for motion in self.motions]


def neighbours(mask: Mask, reach: int = 1) -> NDArray[np.int_]:
    """How many tiles of a mask are in the square around each tile."""
    padded, (height, width) = np.pad(mask, reach).astype(int), mask.shape
    rows = np.sum([padded[top : top + height] for top in range(2 * reach + 1)], axis=0)
    counts: NDArray[np.int_] = np.sum([rows[:, left : left + width] for left in range(2 * reach + 1)], axis=0)
    return counts


def grown(mask: Mask, reach: int = 1) -> Mask:
    return neighbours(mask, reach) > 0


def shrunk(mask: Mask, reach: int = 1) -> Mask:
    inside: Mask = neighbours(mask, reach) == (2 * reach + 1) ** 2
    return inside


def opened(mask: Mask, reach: int = 1) -> Mask:
    """Without the parts that are narrower than 2 × reach + 1 tiles."""
    return grown(shrunk(mask, reach), reach)


def smoothed(mask: Mask) -> Mask:
    return neighbours(neighbours(mask) >= 5) >= 5
