"""Where else an edit lands while symmetry is on."""

import functools
from enum import Enum

import numpy as np

from maps.editing.geometry import FLIP_ACROSS, FLIP_DOWN, STAY, TURN_LEFT, TURN_RIGHT, Box, Motion, moved_grid
from maps.model import Arena
from maps.regions import Mask

_HALF_TURN = FLIP_ACROSS.then(FLIP_DOWN)


class Symmetry(Enum):
    NONE = "No symmetry", ()
    ACROSS = "Mirror across", (FLIP_ACROSS,)
    DOWN = "Mirror down", (FLIP_DOWN,)
    BOTH = "Mirror both ways", (FLIP_ACROSS, FLIP_DOWN, _HALF_TURN)
    TWO_TURNS = "Rotate by 2", (_HALF_TURN,)
    FOUR_TURNS = "Rotate by 4", (TURN_RIGHT, _HALF_TURN, TURN_LEFT)

    def __init__(self, label: str, turns: tuple[Motion, ...]) -> None:
        self.label = label
        self._turns = turns

    def frame(self, width: int, height: int) -> Box:
        """What is turned about its middle.

        A quarter turn takes tiles to tiles only about the middle of a square. So if one side of a map is odd and the
        other even, the pivot is half a tile from the map's middle.
        """
        if self is not Symmetry.FOUR_TURNS:
            return Box(0, 0, width, height)
        side = min(width, height)
        return Box((width - side) // 2, (height - side) // 2, side, side)

    @functools.lru_cache(maxsize=64)
    def motions(self, width: int, height: int) -> tuple[Motion, ...]:
        """The first is the one that moves nothing."""
        return STAY, *map(self.frame(width, height).in_place, self._turns)

    def spread(self, mask: Mask) -> Mask:
        height, width = mask.shape
        spread = mask
        for motion in self.motions(width, height)[1:]:
            spread = spread | moved_grid(mask, motion, width, height, elsewhere=False)
        return spread


def symmetry_of(arena: Arena) -> Symmetry:
    """The fullest symmetry that a map's tiles already have."""
    kinds = [arena.grid == tile for tile in set(arena.tiles)]
    for symmetry in Symmetry.BOTH, Symmetry.FOUR_TURNS, Symmetry.TWO_TURNS, Symmetry.ACROSS, Symmetry.DOWN:
        if all(np.array_equal(symmetry.spread(kind), kind) for kind in kinds):
            return symmetry
    return Symmetry.NONE
