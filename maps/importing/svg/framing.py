"""Decides what part of a drawing is the map, and at what scale."""

import math

import numpy as np

from maps.importing import raster
from maps.importing.draft import USUAL_SIDE, Draft
from maps.importing.raster import Affine
from maps.importing.svg.figures import Figure
from maps.model import MAX_SIDE
from shared.base.errors import UserError

TILE_PX = 32

_SLACK_TILES = 0.02  # Millimetres never come to a whole number of pixels.
_SMALL_TILES = 20


def frame(page: complex | None, figures: list[Figure], draft: Draft, *, may_shrink: bool, may_enlarge: bool) -> Affine:
    """Sizes the draft, and gives what takes the page's pixels to its tiles."""
    low, high = 0j, page or 0j
    is_free = may_enlarge and not _is_on_the_grid(figures)
    if _area(page, figures, draft, may_crop=is_free and not draft.choices.tile_px) == "drawing":
        low, high = raster.bounds([run for figure in figures for run in figure.on_page])
    side_px = max((high - low).real, (high - low).imag)
    is_small = is_free and 0 < side_px < _SMALL_TILES * TILE_PX
    tile_px = draft.choices.tile_px or _guess_tile_px(
        side_px, is_small or (may_shrink and side_px > MAX_SIDE * TILE_PX), draft
    )
    # Tiles stay on the page's own grid, to which the shapes may have been snapped.
    left, top = (math.floor(along / tile_px + _SLACK_TILES) for along in (low.real, low.imag))
    right, bottom = (math.ceil(along / tile_px - _SLACK_TILES) for along in (high.real, high.imag))
    draft.set_scaled_size(max(right - left, 1), max(bottom - top, 1), tile_px)
    return Affine(1 / tile_px, 1j / tile_px, -complex(left, top))


def _area(page: complex | None, figures: list[Figure], draft: Draft, *, may_crop: bool) -> str:
    if page is None:
        if draft.choices.area == "page":
            raise UserError("--area page does nothing, as this drawing has neither a size nor a viewBox")
        return "drawing"
    if draft.choices.area:
        return draft.choices.area
    boxes = [raster.bounds(figure.on_page) for figure in figures if not figure.stencils]
    off = sum(low.real >= page.real or low.imag >= page.imag or min(high.real, high.imag) <= 0 for low, high in boxes)
    if off > len(figures) / 2:
        draft.assume("the map is the whole drawing, as most of it lies off its page", "--area page")
        return "drawing"
    low, high = raster.bounds([run for figure in figures for run in figure.on_page])
    if may_crop and 0 < (high - low).real * (high - low).imag < page.real * page.imag / 4:
        draft.assume("the map is the drawing alone, as most of its page is empty", "--area page")
        return "drawing"
    return "page"


def _is_on_the_grid(figures: list[Figure]) -> bool:
    corners = np.array([raster.bounds(figure.on_page) for figure in figures], complex).view(float) / TILE_PX
    return bool((abs(corners - corners.round()) < _SLACK_TILES).mean() > 0.5)


def _guess_tile_px(side_px: float, misfits: bool, draft: Draft) -> float:
    if misfits:
        tile_px = float(2 ** round(math.log2(max(side_px / USUAL_SIDE, 2**-9))))
        draft.assume(f"a tile is {tile_px:g} px, which makes a map of the usual size", "--tile-size PX")
        return tile_px
    draft.assume(f"a tile is {TILE_PX} px", "--tile-size PX")
    return TILE_PX
