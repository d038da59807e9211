"""A Tiled map, as TMX or JSON."""

from pathlib import Path

import numpy as np

from maps.editing.geometry import Box
from maps.importing.choices import EMPTY, Sort
from maps.importing.draft import DETAILS, GAME_DETAILS, Draft, UndecidedError, quoted, require_fit
from maps.importing.tiled import appearance, documents
from maps.importing.tiled.artwork import Artwork
from maps.importing.tiled.canvas import Canvas
from maps.importing.tiled.documents import MAX_OBJECTS, TiledMap
from maps.importing.tiled.layers import Sheet, has_backdrop, used_sheets
from maps.importing.tiled.objects import ObjectLayers, without_alpha
from maps.importing.tiled.references import References
from maps.importing.tiled.tiles import TileLayers
from maps.tiles import Tile
from shared.base.errors import UserError


def read(content: bytes, folder: Path, draft: Draft) -> None:
    tiled = documents.parse(content, TiledMap)
    if tiled.orientation != "orthogonal":
        raise UserError(f"this map is {quoted(tiled.orientation)}, and only orthogonal maps can be imported")
    if not tiled.infinite:
        require_fit(tiled.width, tiled.height)
    references = References(folder, draft)
    palette = references.palette(tiled.tilesets)
    sheets = used_sheets(tiled, palette, draft)
    if sum(len(sheet.layer.objects) for sheet in sheets) > MAX_OBJECTS:
        raise UserError(f"it has more than the limit of {MAX_OBJECTS:,} objects")

    frame, grid_px = _frame(tiled, sheets, draft), complex(tiled.tilewidth, tiled.tileheight)
    canvas = Canvas(draft)
    tiles = TileLayers(grid_px, frame, palette, canvas, draft)
    objects = ObjectLayers(grid_px, frame, palette, references, canvas, draft)
    for sheet in sheets:
        (tiles if len(sheet.gids) else objects).add_layer(sheet)
    draft.require_choices_used()

    is_unmarked = not (draft.grid == Tile.WALL).any() and not draft.choices.has(Sort.TILE)
    if is_unmarked:
        tiles.guess_walls()
        objects.guess_walls()
    if tiles.doubtful_floor and not (draft.grid == Tile.WALL).any():
        appearance.guess(tiles.doubtful_floor, Artwork(folder, palette, draft), draft)
    if not draft.grid.any() and EMPTY not in draft.choices.kinds:
        raise UndecidedError("this map has no tiles, but for any that are skipped", "give a layer a kind with --layer")
    if tiles.has_unclassed and is_unmarked and (commonest := tiles.offer_tiles(sheets)) and not draft.solid.any():
        numbers = ", ".join(map(str, commonest[:8]))
        advice = '--layer "NAME=wall", or --tile NUMBER=wall'
        draft.assume(f"the map has no walls, as nothing in it marks any (its commonest tiles are {numbers})", advice)
    tiles.report_unknown()
    objects.report_unknown()
    if canvas.has_guessed_walls or has_backdrop(tiled.layers) or not any(len(sheet.gids) for sheet in sheets):
        _lay_missing_floor(draft)
    _read_details(tiled, draft)


def _frame(tiled: TiledMap, sheets: list[Sheet], draft: Draft) -> Box:
    """An infinite map is as large as its tiles. Any other keeps its size, unless an offset takes tiles outside it."""
    filled = [sheet for sheet in sheets if len(sheet.gids)]
    corners = [(int(pick(sheet.xs)), int(pick(sheet.ys))) for sheet in filled for pick in (np.min, np.max)]
    if not (tiled.infinite and filled):
        corners += [(0, 0), (max(tiled.width - 1, 0), max(tiled.height - 1, 0))]
    xs, ys = zip(*corners, strict=True)
    frame = Box.between((min(xs), min(ys)), (max(xs), max(ys)))
    draft.set_size(frame.width, frame.height)
    if (frame.left, frame.top) != (0, 0):
        draft.assume(f"the map's corner is Tiled's tile {frame.left},{frame.top}")
    return frame


def _lay_missing_floor(draft: Draft) -> None:
    """Many games draw their ground as one picture or a plain colour, and keep only the walls in the map."""
    if not draft.has_ground and EMPTY not in draft.choices.kinds and not draft.painted.all():
        draft.grid[~draft.painted] = Tile.FLOOR
        draft.assume("the map has no tiles for its ground, so there is floor wherever it is empty", EMPTY.option())


def _read_details(tiled: TiledMap, draft: Draft) -> None:
    for field in DETAILS:
        if field in GAME_DETAILS and "script" not in tiled.properties:  # Then it is some other game's property.
            continue
        value = tiled.properties.get(field)
        if field == "modes" and isinstance(value, str):
            value = value[:200].lower().replace(",", " ").split() or None
        if value is not None:
            draft.set_detail(field, without_alpha(value) if field == "ambient" else value)
