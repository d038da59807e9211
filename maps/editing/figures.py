"""The tiles that a stroke or a shape covers. Its points may lie outside the map, and what sticks out is left off."""

import functools

import numpy as np

from maps.editing.geometry import Box, Spot
from maps.model import Arena
from maps.regions import Mask, numbered


@functools.lru_cache(maxsize=64)
def brush_tip(size: int) -> Mask:
    """A round brush tip. An even one reaches further right and down from its spot than left and up."""
    offsets = np.arange(size) - (size - 1) / 2
    disc: Mask = np.hypot(offsets[:, None], offsets) <= size / 2 - 0.1
    return disc


def brush_tip_box(spot: Spot, size: int) -> Box:
    return Box(spot[0] - (size - 1) // 2, spot[1] - (size - 1) // 2, size, size)


def line(arena: Arena, start: Spot, end: Spot, size: int = 1) -> Mask:
    # The margin holds a whole brush tip, wherever one touches the map.
    canvas = np.zeros((arena.height + 2 * size, arena.width + 2 * size), bool)
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    for x, y in np.floor(np.linspace(start, end, steps + 1) + 0.5).astype(int).tolist():
        left, top, _, _ = brush_tip_box((x + size, y + size), size)
        if 0 <= left <= arena.width + size and 0 <= top <= arena.height + size:
            canvas[top : top + size, left : left + size] |= brush_tip(size)
    return canvas[size:-size, size:-size]


def rectangle(arena: Arena, box: Box, thickness: int | None = None) -> Mask:
    """Filled, unless it has a thickness."""
    ys, xs = np.ogrid[: arena.height, : arena.width]
    covered: Mask = box.contains(xs, ys)
    return covered if thickness is None else covered & ~rectangle(arena, _inset(box, thickness))


def ellipse(arena: Arena, box: Box, thickness: int | None = None) -> Mask:
    """It touches all four sides of its box, and an outline has no gaps."""
    if box.width <= 0 or box.height <= 0:
        return np.zeros((arena.height, arena.width), bool)
    across = np.abs(np.arange(-1, arena.width + 1) - box.middle[0])[None, :]
    down = np.abs(np.arange(-1, arena.height + 1) - box.middle[1])[:, None]
    oval = (across / (box.width / 2 - 0.1)) ** 2 + (down / (box.height / 2 - 0.1)) ** 2 <= 1
    oval |= ((across < 1) & (down < box.height / 2)) | ((down < 1) & (across < box.width / 2))
    covered: Mask = oval[1:-1, 1:-1]
    if thickness is None:
        return covered
    hollow = oval[:-2, 1:-1] & oval[2:, 1:-1] & oval[1:-1, :-2] & oval[1:-1, 2:]
    if thickness > 1:
        hollow &= ellipse(arena, _inset(box, thickness))
    outline: Mask = covered & ~hollow
    return outline


def patch(arena: Arena, spot: Spot) -> Mask:
    """The tiles of one kind that are joined to a spot by their sides."""
    if not arena.contains(*spot):
        return np.zeros((arena.height, arena.width), bool)
    regions = numbered(arena.grid == arena.tile(*spot))
    joined: Mask = regions == regions[spot[1], spot[0]]
    return joined


def halo(mask: Mask, reach_tiles: int) -> Mask:
    """The tiles within reach of a mask."""
    height, width = mask.shape
    padded = np.pad(mask, reach_tiles)
    near = np.zeros_like(mask)
    for top, left in np.argwhere(brush_tip(2 * reach_tiles + 1)):
        near |= padded[top : top + height, left : left + width]
    return near


def _inset(box: Box, tiles: int) -> Box:
    return Box(box.left + tiles, box.top + tiles, box.width - 2 * tiles, box.height - 2 * tiles)
