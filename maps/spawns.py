"""Finds places to start when a map has fewer spawns than there are wizards."""

import functools

import numpy as np

from maps.checks import mainland
from maps.model import Arena, Cell
from maps.regions import tiles_of
from maps.tiles import GROUND


@functools.lru_cache(maxsize=64)
def starting_cells(arena: Arena, count: int) -> tuple[Cell, ...]:
    """The map's own spawns, then safe tiles as far from the others as can be. A tiny map's tiles may repeat."""
    cells = list(arena.spawns)
    if len(cells) >= count:
        return tuple(cells)
    safe = tiles_of(arena, GROUND)
    candidates = np.argwhere((mainland(arena, cells) & safe).T)
    for _ in range(2):  # Keeps two tiles back from the edge, if that leaves room enough.
        padded = np.pad(safe, 1)
        safe = safe & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
        inland = candidates[safe[candidates[:, 1], candidates[:, 0]]]
        if len(inland) >= 4 * count:
            candidates = inland

    gaps = np.min([np.hypot(*(candidates - cell).T) for cell in cells], axis=0)
    while len(cells) < count:
        cells.append(Cell(*candidates[gaps.argmax()].tolist()))
        gaps = np.minimum(gaps, np.hypot(*(candidates - cells[-1]).T))
    return tuple(cells)
