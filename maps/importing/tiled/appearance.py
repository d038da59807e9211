"""The last guess, for a map in which nothing names a wall: which of its tiles look like walls, or like water."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from maps.importing import colours, shades
from maps.importing.choices import EMPTY
from maps.importing.colours import NOTHING
from maps.importing.draft import Draft
from maps.importing.kinds import Kind
from maps.importing.raster import Cells
from maps.importing.tiled.artwork import Artwork
from maps.regions import numbered
from maps.tiles import Tile

Laid = list[tuple[Cells, NDArray[np.int64]]]
"""Tiles' places and numbers, layer by layer from the bottom."""

_SIDE_SHARE, _MOST_WALLS_SHARE = 0.75, 0.75
_MOST_TILES_LOOKED_AT = 2000
_PALE = 0.75  # In brightness. A blue that is paler is ice, and any other is water.
_MOST_LISTED = 12


def guess(laid: Laid, artwork: Artwork, draft: Draft) -> None:
    """`laid` has the tiles that were taken for floor with no sure sign."""
    if not (_by_outline(laid, draft) or np.isin(draft.grid, (Tile.BRITTLE, Tile.ICE, Tile.LAVA)).any()):
        _by_pictures(laid, artwork, draft)


def _by_outline(laid: Laid, draft: Draft) -> bool:
    """The tiles that run round the map are walls if they form lines, with a connected space between. Grass does not."""
    gids = _topmost(laid, draft)
    ys, xs = np.nonzero(gids)
    if not len(ys):
        return False
    box = slice(ys.min(), ys.max() + 1), slice(xs.min(), xs.max() + 1)
    inside = gids[box]
    sides = inside[0], inside[-1], inside[:, 0], inside[:, -1]
    numbers = sorted({*map(_main_tile, sides)})
    if min(inside.shape) <= 4 or 0 in numbers:
        return False
    numbers = sorted({*numbers, *inside[[0, 0, -1, -1], [0, -1, 0, -1]].tolist()} - {0})
    walls = np.isin(inside, numbers)
    rooms = np.bincount(numbered(~walls)[~walls], minlength=1)
    if walls.mean() > _MOST_WALLS_SHARE or colours.is_broad(walls) or rooms.max() < rooms.sum() / 2:
        return False
    _change(gids, numbers, Kind.WALL, "they run round the map's edge", draft)
    if EMPTY not in draft.choices.kinds and not draft.painted[box].all():
        draft.grid[box][~draft.painted[box]] = Tile.FLOOR
        draft.assume("there is floor wherever the map is empty within those walls", EMPTY.option())
    return True


def _main_tile(side: NDArray[np.int64]) -> int:
    """The number that most of a side has, or 0."""
    numbers, counts = np.unique(side, return_counts=True)
    return int(numbers[counts.argmax()]) if counts.max() >= _SIDE_SHARE * (len(side) - 2) else 0


def _by_pictures(laid: Laid, artwork: Artwork, draft: Draft) -> None:
    numbers, counts = np.unique(np.concatenate([gids for _, gids in laid]), return_counts=True)
    commonest = numbers[np.argsort(-counts, kind="stable")[:_MOST_TILES_LOOKED_AT]].tolist()
    known = {gid: colour for gid in sorted(commonest) if (colour := artwork.colour(gid)) is not None}
    seen = [((ys[at], xs[at]), gids[at]) for (ys, xs), gids in laid for at in [np.isin(gids, list(known))]]
    gids = _topmost(seen, draft)
    if not gids.any():
        return
    numbers, which, counts = np.unique(gids[gids > 0], return_inverse=True, return_counts=True)
    mains, nearest = shades.gathered(np.array([known[gid] for gid in numbers.tolist()], np.int32), counts, [])
    picture, names = np.full(gids.shape, NOTHING, np.intp), [f"{value:06X}" for value in mains.tolist()]
    picture[gids > 0] = nearest[which]

    found = colours.guess_kinds(picture, names)
    if Kind.FLOOR not in found.values():
        return
    by_kind: dict[Kind, list[int]] = {}
    for gid, index in zip(numbers.tolist(), nearest.tolist(), strict=True):
        name = names[index]
        kind = Kind.LAVA if found[name] is Kind.ICE and colours.brightness(name) < _PALE else found[name]
        by_kind.setdefault(kind, []).append(gid)
    for kind in Kind.WALL, Kind.LAVA, Kind.ICE:
        if kind in by_kind:
            _change(gids, by_kind[kind], kind, "of their pictures' colours", draft)


def _topmost(laid: Laid, draft: Draft) -> NDArray[np.int64]:
    """For each place that is still floor, the number of the tile on top. Elsewhere 0."""
    top = np.zeros(draft.grid.shape, np.int64)
    for cells, gids in laid:
        top[cells] = gids
    return np.where(draft.grid == Tile.FLOOR, top, 0)


def _change(gids: NDArray[np.int64], numbers: list[int], kind: Kind, why: str, draft: Draft) -> None:
    assert kind.tile is not None
    draft.grid[np.isin(gids, numbers)] = kind.tile
    listed = _spans(numbers)
    more = " and others" * (len(listed) > _MOST_LISTED)
    typed = ",".join(listed[:_MOST_LISTED])
    draft.assume(f"{kind} for the tiles numbered {typed}{more}, because {why}", f"--tile {typed}=KIND")


def _spans(numbers: Iterable[int]) -> list[str]:
    """As `--tile` takes them."""
    spans: list[list[int]] = []
    for number in sorted(numbers):
        if spans and spans[-1][1] == number - 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    return [str(first) if first == last else f"{first}-{last}" for first, last in spans]
