"""Turns Tiled's tile layers into tiles."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from maps.editing.geometry import Box
from maps.importing import choices, names, raster
from maps.importing.draft import Draft
from maps.importing.kinds import WALLS, Kind
from maps.importing.names import Role
from maps.importing.raster import Cells, stretch
from maps.importing.sources import Allowance
from maps.importing.tiled import shapes
from maps.importing.tiled.appearance import Laid
from maps.importing.tiled.canvas import COLLIDING, DECORATING, Brush, Canvas, Grounds
from maps.importing.tiled.encodings import GID_BITS
from maps.importing.tiled.layers import Sheet
from maps.importing.tiled.palette import Facts, Palette
from shared.base.text import counted

MAX_SORTS_OF_TILE = 200_000

_MOST_OFFERED = 40
_NEARLY_ALL = 0.95
_RIM_SHARE, _MOST_WALLS_SHARE = 0.75, 0.7
_LEAST_BLOCKING_TILES = 0.4


class TileLayers:
    def __init__(self, grid_px: complex, frame: Box, palette: Palette, canvas: Canvas, draft: Draft) -> None:
        self._grid_px, self._frame, self._palette, self._canvas, self._draft = grid_px, frame, palette, canvas, draft
        self._sorts = Allowance(MAX_SORTS_OF_TILE, f"its layers use more than {MAX_SORTS_OF_TILE:,} different tiles")
        self._unknown: list[tuple[Sheet, NDArray[np.bool_]]] = []
        """The tiles that were taken for floor only for want of anything better."""
        self.has_unclassed = False
        """Whether any floor is so only by its layer, and so may be pictures of walls."""
        self.doubtful_floor: Laid = []

    def add_layer(self, sheet: Sheet) -> None:
        setting, draft = sheet.setting, self._draft
        if setting.offset_px.real % self._grid_px.real or setting.offset_px.imag % self._grid_px.imag:
            draft.assume(f"the offset of {sheet.called} is rounded to whole tiles")
        gids, which = np.unique(sheet.gids, return_inverse=True)
        self._sorts.spend(len(gids))
        facts = [self._palette.facts(gid & GID_BITS) for gid in gids.tolist()]
        is_selective = any(tile.collides for tile in facts)
        open_gid = self._open_marker(sheet) if not is_selective else None

        groups: dict[tuple[Brush, int], list[int]] = {}
        for index, (gid, tile) in enumerate(zip(gids.tolist(), facts, strict=True)):
            brush = self._chosen_brush(sheet, gid & GID_BITS, tile)
            self.has_unclassed |= not (brush or setting.is_exact or names.numbered_kind(tile.class_name))
            brush = brush or (DECORATING if gid & GID_BITS == open_gid else _brush(sheet, tile, is_selective))
            is_shaped = brush == COLLIDING and setting.meaning is not Role.COLLISION and self._needs_shaping(tile)
            groups.setdefault((brush, gid if is_shaped else 0), []).append(index)

        tally: Counter[Brush] = Counter()
        for (brush, shaped_gid), indices in groups.items():
            if sheet.walls_only and brush.kind is Kind.FLOOR:
                continue
            self._canvas.raster.work.spend(len(which) / 256)
            where = np.isin(which, indices)
            cells = self._cells(sheet, where)
            tally[brush] += len(cells[0])
            if shaped_gid:
                self._canvas.paint(cells, Brush(Kind.FLOOR, Grounds.DECORATION))
                cells = self._stamped(cells, shaped_gid, facts[indices[0]])
            if setting.hidden_by and setting.chosen and brush.kind in WALLS:
                brush = COLLIDING  # What is hidden is in no order, and must not vanish under the ground.
            self._canvas.paint(cells, brush, may_be_backdrop=setting.meaning is not Role.COLLISION)
            if brush.grounds is Grounds.UNKNOWN:
                self._unknown.append((sheet, where))
            if brush.kind is Kind.FLOOR and brush.grounds in (Grounds.UNKNOWN, Grounds.NAME):
                self.doubtful_floor.append((cells, sheet.gids[where] & GID_BITS))
        for brush, count in tally.items():
            if brush.grounds in (Grounds.COLLISION, Grounds.NAME):
                cause = "collision" if brush == COLLIDING else "name"
                draft.assume(f"{brush.kind} for {counted(count, 'tile')} of {sheet.called}, by {cause}", sheet.option())
            elif brush.grounds is Grounds.DECORATION and not sheet.walls_only:
                draft.assume(
                    f"decoration, which changes nothing, for {counted(count, 'tile')} of {sheet.called}", sheet.option()
                )

    def guess_walls(self) -> None:
        """For a map that marks none. A name that suggests scenery is tried first, then a layer that rings the map."""
        guesses = [self._scenery(sheet, where) for sheet, where in self._unknown]
        cause = "they are named like walls or scenery"
        if not any(guess.any() for guess in guesses):
            guesses = [where & self._rings_the_map(sheet) for sheet, where in self._unknown]
            cause = "they run round its edge"
        for (sheet, where), guess in zip(self._unknown, guesses, strict=True):
            if guess.any():
                self._canvas.paint(self._cells(sheet, guess), Brush(Kind.WALL, Grounds.NAME))
                tiles = f"{counted(int(guess.sum()), 'tile')} of {sheet.called}"
                self._draft.assume(f"wall for {tiles}, as the map marks no walls, and {cause}", sheet.option())
                where &= ~guess

    def report_unknown(self) -> None:
        for sheet, where in self._unknown:
            if where.any():
                tiles = f"{counted(int(where.sum()), 'tile')} of {sheet.called}"
                self._draft.assume(f"floor for {tiles}, as nothing names their kind", sheet.option())

    def offer_tiles(self, sheets: list[Sheet]) -> list[int]:
        """Where only the pictures tell walls from floor, the user can go by the tiles' numbers. Commonest first."""
        gids, counts = np.unique(np.concatenate([sheet.gids for sheet in sheets]) & GID_BITS, return_counts=True)
        commonest: list[int] = gids[np.argsort(-counts, kind="stable")[:_MOST_OFFERED]].tolist()
        for gid in commonest:
            self._draft.choice(choices.tile(gid))
        return commonest

    def _chosen_brush(self, sheet: Sheet, gid: int, tile: Facts) -> Brush | None:
        own = self._draft.choice(choices.tile(gid), listed=False)
        is_open_question = bool(tile.class_name) and names.numbered_kind(tile.class_name) is None
        by_class = (
            self._draft.choice(choices.layer(tile.class_name), listed=is_open_question) if tile.class_name else None
        )
        chosen = own or sheet.setting.chosen or by_class
        return Brush(chosen, Grounds.CHOSEN) if chosen else None

    def _open_marker(self, sheet: Sheet) -> int | None:
        """Some games fill their collision layer, with one tile for blocked and another for open."""
        is_full = len(sheet.gids) >= _NEARLY_ALL * self._draft.grid.size
        if sheet.setting.meaning is not Role.COLLISION or sheet.setting.chosen or not is_full:
            return None
        gids, which = np.unique(sheet.gids & GID_BITS, return_inverse=True)
        if len(gids) < 2:
            return None
        on_rim = self._on_rim(sheet)
        inside, rim = (np.bincount(which[at], minlength=len(gids)) / max(at.sum(), 1) for at in (~on_rim, on_rim))
        # Where the rim is walled, the open tile is the one that it lacks. Otherwise it is the commonest.
        gid = int(gids[(inside * (rim < 0.5) if inside[rim < 0.5].sum() > 0.4 else inside).argmax()])
        self._draft.assume(f"tile {gid} marks open ground, as {sheet.called} is full", choices.tile(gid).option())
        return gid

    def _needs_shaping(self, tile: Facts) -> bool:
        return bool(tile.shapes) or tile.size_px not in (0, self._grid_px)

    def _stamped(self, cells: Cells, gid: int, tile: Facts) -> Cells:
        """Where a tile's collision shapes lie, at each of its places. A fence blocks its tile, a pebble nothing."""
        outline = stretch(self._grid_px).inverse().runs(shapes.collisions_of_tile(gid, tile, self._grid_px))
        low, high = raster.bounds(outline)
        size = high - low
        if max(size.real, size.imag) < _LEAST_BLOCKING_TILES:
            return raster.NO_CELLS
        corner = complex(np.floor(low.real), np.floor(low.imag))
        self._canvas.raster.work.spend(sum(len(run.points) for run in outline) + 50)
        rows, columns = raster.NO_CELLS
        if max(size.real, size.imag) > 1.25:
            moved = raster.Affine(origin=-corner).runs(outline)
            rows, columns = raster.joined(*(self._canvas.covered(run) for run in moved))
        if not len(rows):
            middle = (low + high) / 2 - corner
            rows, columns = np.array([int(middle.imag)]), np.array([int(middle.real)])
        self._canvas.raster.work.spend(len(rows) * len(cells[0]))
        spots = (cells[1] + 1j * cells[0])[:, None] + (columns + 1j * rows + corner)
        return self._canvas.raster.under(spots.ravel())

    def _cells(self, sheet: Sheet, where: NDArray[np.bool_]) -> Cells:
        return sheet.ys[where] - self._frame.top, sheet.xs[where] - self._frame.left

    def _on_rim(self, sheet: Sheet) -> NDArray[np.bool_]:
        frame = self._frame
        return np.isin(sheet.xs, (frame.left, frame.last[0])) | np.isin(sheet.ys, (frame.top, frame.last[1]))

    def _rings_the_map(self, sheet: Sheet) -> bool:
        rim_tiles = 2 * (self._frame.width + self._frame.height) - 4
        is_sparse = len(sheet.gids) < _MOST_WALLS_SHARE * self._draft.grid.size
        return (
            is_sparse and min(self._draft.grid.shape) > 4 and bool(self._on_rim(sheet).sum() > _RIM_SHARE * rim_tiles)
        )

    def _scenery(self, sheet: Sheet, where: NDArray[np.bool_]) -> NDArray[np.bool_]:
        if sheet.setting.meaning is Role.SCENERY:
            return where.copy()
        gids, which = np.unique(sheet.gids & GID_BITS, return_inverse=True)
        guess: NDArray[np.bool_] = (
            where & np.array([self._palette.facts(gid).looks_like_wall for gid in gids.tolist()])[which]
        )
        return guess & bool(guess.sum() < _NEARLY_ALL * self._draft.grid.size)  # A tileset "Forest" has its ground too.


def _brush(sheet: Sheet, tile: Facts, is_selective: bool) -> Brush:
    """`is_selective` says that some of the layer's tiles are marked as colliding, so a mark that says no is meant."""
    meaning = sheet.setting.meaning
    if exact := names.numbered_kind(tile.class_name):
        return Brush(exact, Grounds.EXACT)
    if meaning is Role.OVERHEAD or (meaning in (*WALLS, Role.COLLISION) and is_selective and tile.collides is False):
        return DECORATING
    if isinstance(tile.meaning, Kind) and tile.meaning not in (Kind.FLOOR, *WALLS):
        return Brush(tile.meaning, Grounds.NAME)
    if meaning is Role.COLLISION:
        return COLLIDING
    by_layer = isinstance(meaning, Kind) and Brush(meaning, Grounds.EXACT if sheet.setting.is_exact else Grounds.NAME)
    if by_layer and by_layer.kind is not Kind.FLOOR:
        return by_layer
    if tile.collides and sheet.setting.collides is not False:
        return COLLIDING
    if tile.meaning in WALLS and tile.collides is None:
        return Brush(Kind.WALL, Grounds.NAME)
    if by_layer:
        return by_layer
    if meaning in (Role.DECORATION, Role.ACTOR):
        return DECORATING
    return Brush(Kind.FLOOR, Grounds.NAME if tile.meaning is Kind.FLOOR else Grounds.UNKNOWN)
