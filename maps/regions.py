"""Sets of tiles, and which of them are connected."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from maps.model import Arena
from maps.tiles import Tile

Mask = NDArray[np.bool_]
"""A set of tiles, indexed [y, x]."""


def tiles_of(arena: Arena, kinds: Iterable[Tile]) -> Mask:
    wanted = np.zeros(len(Tile), bool)
    wanted[list(kinds)] = True
    return wanted[arena.grid]


def numbered(mask: Mask) -> NDArray[np.intp]:
    """One number for each group of tiles that are joined by their sides, and 0 outside the mask.

    This is a union-find over the runs of each row, with every union of a round made at once. A tile-by-tile flood is
    plainer, but too slow to follow each stroke on the largest map.
    """
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = np.cumsum(starts).reshape(mask.shape) * mask
    touching = mask[:-1] & mask[1:] & (starts[:-1] | starts[1:])
    upper, lower = runs[:-1][touching], runs[1:][touching]

    leader = np.arange(runs.max() + 1)
    while (leader[upper] != leader[lower]).any():
        first, second = leader[upper], leader[lower]
        np.minimum.at(leader, np.maximum(first, second), np.minimum(first, second))
        while (leader != leader[leader]).any():
            leader = leader[leader]
    return leader[runs]
