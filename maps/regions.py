"""Sets of tiles, and which of them are connected."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from maps.model import Arena, Cell
from maps.tiles import PASSABLE, Tile

Mask = NDArray[np.bool_]
"""A set of tiles, indexed [y, x]."""


def tiles_of(arena: Arena, kinds: Iterable[Tile]) -> Mask:
    wanted = np.zeros(len(Tile), bool)
    wanted[list(kinds)] = True
    return wanted[arena.grid]


def belt_numbers(arena: Arena) -> NDArray[np.uint8]:
    """For each tile, the number of the conveyor that counts there, from 1, and 0 where there is none."""
    numbers = np.zeros((arena.height, arena.width), np.uint8)
    for number, (x, y, width, height, *_) in enumerate(arena.conveyors, start=1):
        numbers[y : y + height, x : x + width] = number
    return numbers


def teleporter_hops(arena: Arena) -> list[tuple[Cell, Cell]]:
    """From one tile to another, for the teleporters that can be walked onto and off."""
    usable = (pair for pair in arena.teleporters if all(arena.tile(*pad) in PASSABLE for pad in pair.ends))
    return [way for pair in usable for way in pair.ways]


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
