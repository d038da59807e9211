"""Finds places to start: for a map with no spawns, and for one with fewer than there are wizards."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from maps.checks import mainland
from maps.editing.symmetry import symmetry_of
from maps.model import Arena, Cell, Heart
from maps.paths import track
from maps.regions import Mask, numbered, tiles_of
from maps.shrinking import heart_cells, shrinking
from maps.tiles import GROUND, PASSABLE

FAIR_TILES = 1.5
"""Fair spawns' walks to the heart differ by no more than this."""

USUAL_COUNT = 8
_LEAST_GAP_TILES = 3
_RINGS = 8
_MOST_SWEPT_STEPS = 2000
_FIRST_PICKS = 8
_ROOMY_SHARE = 0.75
"""Spawns are far enough apart at this share of the gap that an even grid of them would have."""


class _Spread(NamedTuple):
    """A choice of spawns. One that compares greater is better: more of them, and then further apart."""

    size: int
    least_gap: float
    cells: list[Cell]


def starting_cells(arena: Arena, count: int) -> tuple[Cell, ...]:
    """The map's own spawns, then safe tiles as far from the others as can be. A tiny map's tiles may repeat."""
    cells = list(arena.spawn_cells)
    if len(cells) >= count:
        return tuple(cells)
    safe = tiles_of(arena, GROUND)
    candidates = np.argwhere((mainland(arena, cells) & safe).T)
    for _ in range(2):  # Keeps two tiles back from the edge, if that leaves room enough.
        safe = _inland(safe)
        inland = candidates[safe[candidates[:, 1], candidates[:, 0]]]
        if len(inland) >= 4 * count:
            candidates = inland
    if len(clear := candidates[~_swept(arena)[candidates[:, 1], candidates[:, 0]]]) >= count:
        candidates = clear

    gaps = np.min([np.hypot(*(candidates - cell).T) for cell in cells], axis=0)
    while len(cells) < count:
        cells.append(Cell(*candidates[gaps.argmax()].tolist()))
        gaps = np.minimum(gaps, np.hypot(*(candidates - cells[-1]).T))
    return tuple(cells)


def with_spawns(arena: Arena) -> Arena:
    """Fair spawns or, where there is no room for those, the best that there are. No tile changes.

    They go on the largest stretch of ground. If the map names no heart and its middle is elsewhere, the heart goes too.
    """
    land = _largest_land(arena)
    if not land.any():
        return arena
    if arena.heart is None and not any(land[y, x] for x, y in heart_cells(arena)):
        spots = np.argwhere(land.T)
        arena = arena.changed(heart=Heart(*spots[np.hypot(*(spots - spots.mean(axis=0)).T).argmin()].tolist()))
    if spawns := fair_spawns(arena, USUAL_COUNT):
        return arena.changed(spawns=spawns)
    room = inland if (inland := _inland(land)).sum() >= 4 * USUAL_COUNT else land
    ys, xs = np.nonzero(room)
    return arena.changed(spawns=_spread_out(np.array([xs + 1j * ys]), USUAL_COUNT).cells)


def fair_spawns(arena: Arena, count: int) -> list[Cell]:
    """Far apart, back from the edge, equally far from the heart and as symmetric as the tiles. Empty if none fit."""
    land = _largest_land(arena)
    walks = np.reshape(shrinking.__wrapped__(arena).distances, land.shape)  # Keeps drafts out of the cache.
    motions = symmetry_of(arena).motions(arena.width, arena.height)
    best = _Spread(0, 0, [])
    for room in _inland(_inland(land)), _inland(land):
        for ring in _rings(room, walks):
            ys, xs = np.nonzero(ring)
            twins = [motion(xs, ys) for motion in motions]
            best = max(best, _spread_out(np.array([x + 1j * y for x, y in twins if ring[y, x].all()]), count))
        if best.size == count and best.least_gap >= np.sqrt(land.sum() / count) * _ROOMY_SHARE:
            break
    return best.cells if best.size == count and best.least_gap >= _LEAST_GAP_TILES else []


def _swept(arena: Arena) -> Mask:
    """Where a wizard who stood still would be touched by a mover, a bumper, a crate or a teleporter, or carried off."""
    boxes = [(bumper.x, bumper.y, bumper.radius, bumper.radius) for bumper in arena.bumpers]
    boxes += [(crate.x, crate.y, 0.5, 0.5) for crate in arena.crates]
    boxes += [(*pad, 0.5, 0.5) for pair in arena.teleporters for pad in pair.ends]
    boxes += [
        (x + (across - 1) / 2, y + (down - 1) / 2, across / 2 - 1, down / 2 - 1)
        for x, y, across, down, *_ in arena.conveyors
    ]
    for mover in arena.movers:
        way, half_height = (
            track(mover.path, mover.closed),
            (mover.width if mover.shape == "round" else mover.height) / 2,
        )
        places = (way.at(step / 2) for step in range(min(int(2 * way.distances[-1]), _MOST_SWEPT_STEPS) + 2))
        boxes += [(x - 0.5, y - 0.5, mover.width / 2, half_height) for x, y in places]
    swept = np.zeros((arena.height, arena.width), bool)
    for x, y, across, down in boxes:
        left, top = max(0, math.ceil(x - across - 0.7)), max(0, math.ceil(y - down - 0.7))
        swept[top : max(0, int(y + down + 0.7) + 1), left : max(0, int(x + across + 0.7) + 1)] = True
    return swept


def _largest_land(arena: Arena) -> Mask:
    ground, regions = tiles_of(arena, GROUND), numbered(tiles_of(arena, PASSABLE))
    land: Mask = ground & (regions == np.bincount(regions[ground], minlength=1).argmax())
    return land


def _inland(mask: Mask) -> Mask:
    padded = np.pad(mask, 1)
    return mask & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]


def _rings(room: Mask, walks: NDArray[np.float64]) -> list[Mask]:
    """Bands of tiles at about one walk from the heart. The very outside is left alone, since it melts first."""
    if not room.any():
        return []
    farthest = np.unique(np.quantile(walks[room], np.linspace(0.3, 0.92, _RINGS), method="nearest"))
    return [room & (walks <= walk) & (walks >= walk - FAIR_TILES) for walk in farthest]


def _spread_out(orbits: NDArray[np.complex128], count: int) -> _Spread:
    """Picks spots that are far apart. Each column of `orbits` is a spot and its twins, which are picked together."""
    spots = orbits[0]
    own_gaps = np.abs(orbits[1:] - spots).min(axis=0, initial=np.inf)
    if not own_gaps.any():
        return _spread_out(orbits[:1], count)
    firsts = np.flatnonzero(own_gaps)
    tries = []
    for pick in firsts[:: max(len(firsts) // (_FIRST_PICKS * len(orbits)), 1)]:
        chosen: list[complex] = []
        gaps, least = own_gaps, np.inf
        while len(chosen) < count and gaps[pick] > 0:
            chosen += orbits[:, pick].tolist()
            least = min(least, gaps[pick])
            gaps = np.minimum(gaps, np.abs(spots - orbits[:, pick, None]).min(axis=0))
            pick = gaps.argmax()
        cells = [Cell(int(spot.real), int(spot.imag)) for spot in chosen[:count]]
        tries.append(_Spread(len(cells), float(least), cells))
    return max(tries)
