"""A Tiled map, as TMX or JSON."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from maps.editing.geometry import Box
from maps.importing.draft import DETAILS, Draft, UnassignedError, quoted, require_fit
from maps.importing.kinds import Kind, kind_named
from maps.importing.sources import Allowance
from maps.importing.tiled import documents, encodings
from maps.importing.tiled.documents import MAX_OBJECTS, TiledMap
from maps.importing.tiled.layers import Shown, shown_layers
from maps.importing.tiled.objects import Objects, without_alpha
from maps.importing.tiled.references import Palette, References
from maps.model import MAX_SIDE
from maps.tiles import Tile
from shared.base.errors import UserError

MAX_FULL_LAYERS = 64

_KINDS = list(Kind)
_NOTHING = _KINDS.index(Kind.SKIP)
_UNCLASSED = -1
_LEAST_CHUNK_COST = 256


class _Patch(NamedTuple):
    box: Box
    kinds: NDArray[np.int8]
    """Indices of `_KINDS`."""


def read(content: bytes, folder: Path, draft: Draft) -> None:
    tiled = documents.parse(content, TiledMap)
    if tiled.orientation != "orthogonal":
        raise UserError(f"this map is {quoted(tiled.orientation)}, and only orthogonal maps can be imported")
    if not tiled.infinite:
        require_fit(tiled.width, tiled.height)
    layers = list(shown_layers(tiled.layers, draft))
    draft.require_assigned_layers()
    references = References(folder, draft)
    palette = references.palette(tiled.tilesets)

    patches = list(_patches(tiled, layers, palette, draft))
    if not patches:
        if any(shown.assigned is Kind.SKIP for shown in layers):
            raise UnassignedError("this map has no tiles but those that are skipped", "skip fewer layers")
        raise UserError("this map has no tiles in any layer that is shown")
    frame = _frame(tiled, patches, draft)
    for patch in patches:
        _paint(patch, patch.box._replace(left=patch.box.left - frame.left, top=patch.box.top - frame.top), draft)

    if sum(len(shown.layer.objects) for shown in layers) > MAX_OBJECTS:
        raise UserError(f"it has more than the limit of {MAX_OBJECTS:,} objects")
    objects = Objects(tiled, palette, references, draft)
    for shown in layers:
        objects.add_layer(shown, frame.left, frame.top)
    _read_details(tiled, draft)


def _patches(tiled: TiledMap, layers: list[Shown], palette: Palette, draft: Draft) -> Iterator[_Patch]:
    """Each is cropped to its tiles."""
    classed = sorted((gid, kind) for gid, name in palette.classes.items() if (kind := kind_named(name)))
    known_gids = np.array([gid for gid, _ in classed] + [encodings.GID_BITS + 1])
    known_kinds = np.array([_KINDS.index(kind) for _, kind in classed] + [_UNCLASSED], np.int8)
    refusal = f"its layers hold more tiles than the limit, which is {MAX_FULL_LAYERS} of {MAX_SIDE}×{MAX_SIDE}"
    allowance = Allowance(MAX_FULL_LAYERS * MAX_SIDE**2, refusal)

    for shown in layers:
        layer, guessed = shown.layer, 0
        right, down = shown.offset_px.real / tiled.tilewidth, shown.offset_px.imag / tiled.tileheight
        chunks = layer.chunks or ([layer] if layer.type == "tilelayer" and not tiled.infinite else [])
        if chunks and (right % 1 or down % 1):
            draft.assume(f"the offset of the layer {quoted(layer.name)} is rounded to whole tiles")
        for chunk in chunks:
            allowance.spend(max(chunk.width * chunk.height, _LEAST_CHUNK_COST))
            gids = encodings.gids(layer, chunk)
            if shown.assigned:
                kinds = np.full(gids.shape, _KINDS.index(shown.assigned), np.int8)
            else:
                at = np.searchsorted(known_gids, gids)
                kinds = np.where(known_gids[at] == gids, known_kinds[at], np.int8(_UNCLASSED))
                guessed += 0 if shown.named else int(np.count_nonzero(gids[kinds == _UNCLASSED]))
                kinds[kinds == _UNCLASSED] = _KINDS.index(shown.named or Kind.FLOOR)
            kinds[gids == 0] = _NOTHING
            ys, xs = np.nonzero(kinds != _NOTHING)
            if len(xs):
                used = Box.between((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max())))
                left, top = chunk.x + round(right) + used.left, chunk.y + round(down) + used.top
                yield _Patch(used._replace(left=left, top=top), kinds[used.slices])
        if guessed:
            draft.assume(f"{guessed} tiles of the layer {quoted(layer.name)} are floor, as nothing names their kind")


def _frame(tiled: TiledMap, patches: list[_Patch], draft: Draft) -> Box:
    """An infinite map is as large as its tiles. Any other keeps its size, unless an offset takes tiles outside it."""
    boxes = [patch.box for patch in patches] + [Box(0, 0, tiled.width, tiled.height)] * (not tiled.infinite)
    first = min(box.left for box in boxes), min(box.top for box in boxes)
    frame = Box.between(first, (max(box.last[0] for box in boxes), max(box.last[1] for box in boxes)))
    draft.set_size(frame.width, frame.height)
    if first != (0, 0):
        draft.assume(f"the map's corner is Tiled's tile {frame.left},{frame.top}")
    return frame


def _paint(patch: _Patch, box: Box, draft: Draft) -> None:
    under = draft.grid[box.slices]
    for index in np.unique(patch.kinds).tolist():
        kind, where = _KINDS[index], patch.kinds == index
        if kind.tile is not None:
            under[where] = kind.tile
        elif kind is not Kind.SKIP:
            if kind is Kind.SPAWN:
                under[where & (under == Tile.VOID)] = Tile.FLOOR
            ys, xs = np.nonzero(where)
            draft.add_each(kind, xs + box.left, ys + box.top)


def _read_details(tiled: TiledMap, draft: Draft) -> None:
    for field in DETAILS:
        value = tiled.properties.get(field)
        if field == "modes" and isinstance(value, str):
            value = value[:200].lower().replace(",", " ").split() or None
        if value is not None:
            draft.set_detail(field, without_alpha(value) if field == "ambient" else value)
