"""The edits of tiles and of whole pieces. A piece, such as the clipboard's, is itself a small arena."""

import math

import numpy as np
from numpy.typing import NDArray

from maps.editing import figures, sides, things
from maps.editing.geometry import Box, Motion, Spot, bounds, moved_grid, shift
from maps.editing.symmetry import Symmetry
from maps.editing.things import KINDS, whole
from maps.features import MAX_SIDE, Decal, DecalKind, Spawn
from maps.model import Arena
from maps.regions import Mask, tiles_of
from maps.tiles import GROUND, Tile

_RIM_TILES = 2
_ON_THE_FLOOR = Tile.WALL, Tile.BRITTLE, Tile.ICE


def blank(width: int, height: int) -> Arena:
    return Arena(width=width, height=height, tiles=bytes(width * height))


def island(width: int, height: int) -> Arena:
    """Something to start from: a round island with a rim of lava, and spawns in a ring."""
    arena = blank(width, height)
    ground = Box(_RIM_TILES, _RIM_TILES, width - 2 * _RIM_TILES, height - 2 * _RIM_TILES)
    arena = rim(paint(arena, figures.ellipse(arena, ground), Tile.FLOOR))
    for across, down in (0.64, 0.27), (0.27, 0.64):
        x, y = ground.middle[0] - across * ground.width / 2, ground.middle[1] - down * ground.height / 2
        arena = things.place(arena, things.SPAWNS, Spawn(round(x), round(y)), Symmetry.BOTH)
    return arena


def paint(arena: Arena, mask: Mask, tile: Tile, symmetry: Symmetry = Symmetry.NONE) -> Arena:
    return _with_grid(arena, np.where(symmetry.spread(mask), np.uint8(tile), arena.grid))


def erase(arena: Arena, mask: Mask, start: Spot, symmetry: Symmetry = Symmetry.NONE) -> Arena:
    """A stroke that starts on a wall or on ice takes only those off the floor. Any other leaves nothing at all."""
    if arena.tile(*start) in _ON_THE_FLOOR:
        return paint(arena, symmetry.spread(mask) & tiles_of(arena, _ON_THE_FLOOR), Tile.FLOOR)
    return clear(arena, symmetry.spread(mask), Tile.VOID)


def clear(arena: Arena, mask: Mask, tile: Tile) -> Arena:
    """Paints, and removes the things that stand wholly on those tiles."""

    def covered(left: float, top: float, right: float, bottom: float) -> bool:
        under = mask[math.floor(top) : math.ceil(bottom) + 1, math.floor(left) : math.ceil(right) + 1]
        return bool(under.size and under.all())

    for kind in KINDS:
        arena = kind.put(arena, [thing for thing in kind.on(arena) if not covered(*kind.extent(thing))])
    return paint(arena, mask, tile)


def decorate(arena: Arena, mask: Mask, kind: DecalKind | None, symmetry: Symmetry = Symmetry.NONE) -> Arena:
    """Gives each tile of ground under the mask this decal in place of its own. With no kind, it takes them off."""
    mask = symmetry.spread(mask)
    kept = [it for it in arena.decals if it.kind == kind or not (arena.contains(it.x, it.y) and mask[it.y, it.x])]
    ground = np.argwhere(mask & tiles_of(arena, GROUND)).tolist()
    return things.DECALS.put(arena, kept if kind is None else [*kept, *(Decal(x, y, kind) for y, x in ground)])


def rim(arena: Arena) -> Arena:
    """Pours lava into the void beside the land."""
    return paint(arena, figures.halo(_land(arena), _RIM_TILES) & tiles_of(arena, [Tile.VOID]), Tile.LAVA)


def with_room_for_a_rim(arena: Arena) -> Arena:
    """Grows alike on every side, which keeps any symmetry, and never past the largest size."""
    land = bounds(_land(arena))
    if land is None:
        return arena
    margin = min(land.left, land.top, arena.width - 1 - land.last[0], arena.height - 1 - land.last[1])
    growth = min(_RIM_TILES - margin, (MAX_SIDE - max(arena.width, arena.height)) // 2)
    return reframe(arena, whole(arena).grown(growth)) if growth > 0 else arena


def _land(arena: Arena) -> Mask:
    return ~tiles_of(arena, [Tile.VOID, Tile.LAVA])


def surroundings(arena: Arena, box: Box) -> Tile:
    """The commonest tile just outside a box, which is what should fill the gap when the box is moved away."""
    ring = figures.rectangle(arena, box.grown(1), thickness=1)
    return Tile(int(np.bincount(arena.grid[ring], minlength=1).argmax()))


def used_box(arena: Arena) -> Box:
    """The smallest box that holds every tile that is not void."""
    return bounds(arena.grid != Tile.VOID) or whole(arena)


def reframe(arena: Arena, box: Box) -> Arena:
    """What lies in a box, as a map of that size: a resized map, or a piece of one. Void fills any new room."""
    return _redrawn(arena, box.width, box.height, shift(-box.left, -box.top))


def turn(arena: Arena, motion: Motion) -> Arena:
    """Flips or rotates all of a map."""
    _, _, width, height = whole(arena).moved(motion)
    return _redrawn(arena, width, height, whole(arena).in_place(motion))


def stamp(
    arena: Arena, piece: Arena, corner: Spot, symmetry: Symmetry = Symmetry.NONE, left_and_right: bool | None = None
) -> Arena:
    """Lays a piece down by its top left corner. Where its copies overlap, the same tile wins in each of them.

    `left_and_right` is as for `things.twins`.
    """
    laid = np.full(arena.grid.shape, -1, np.int8)
    for motion in symmetry.motions(arena.width, arena.height):
        copy = moved_grid(piece.grid.view(np.int8), shift(*corner).then(motion), arena.width, arena.height, -1)
        laid = np.maximum(laid, copy)
    arena = _with_grid(arena, np.where(laid < 0, arena.grid, laid))
    moved = {kind: [kind.moved(thing, shift(*corner)) for thing in kind.on(piece)] for kind in KINDS}
    if left_and_right is None:
        left_and_right = sides.are_left_and_right(arena, moved[things.GOALS] or moved[things.SPAWNS])
    for kind in KINDS:
        added = (twin for thing in moved[kind] for twin in things.twins(arena, kind, thing, symmetry, left_and_right))
        arena = kind.put(arena, [*kind.on(arena), *kind.fitted(whole(arena), added)])
    return arena


def _redrawn(arena: Arena, width: int, height: int, motion: Motion) -> Arena:
    tiles = moved_grid(arena.grid, motion, width, height, elsewhere=Tile.VOID)
    redrawn = arena.changed(width=width, height=height, tiles=tiles.tobytes())
    for kind in KINDS:
        moved = (kind.moved(thing, motion) for thing in kind.on(arena))
        redrawn = kind.put(redrawn, kind.fitted(whole(redrawn), moved))
    return redrawn


def _with_grid(arena: Arena, grid: NDArray[np.integer]) -> Arena:
    """Unchecked: the grid is the arena's own with some tiles replaced, and checking every decal would slow a stroke."""
    return arena.model_copy(update={"tiles": grid.astype(np.uint8).tobytes()})
