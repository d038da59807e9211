"""Where the camera looks: at all of your wizards and ghosts or, with none, at another wizard or where you steer it."""

import math
from collections.abc import Mapping, Sequence

from client.match.bounds import Bounds, Extent, extent_of, keeping_in_sight
from client.render.camera import LETTERING_STEP, Camera
from shared.sim.terrain import Terrain
from shared.wire.snapshot import ThingRow, WizardRow

CLEAR_TILES = 24.0
_BAR_TILES = 2.7
"""The height that the spell bar covers."""
_CLOSEST_TILES = CLEAR_TILES + _BAR_TILES
_LEAD_SHARE = 0.18
_MOST_LEAD_TILES = 2.5
_EASE_S = 0.18
_FREE_TILES_PER_S = 18
_MARGIN_TILES = 5.0
"""What is seen beyond the outermost of several wizards."""
_ZOOM_OUT_S, _ZOOM_IN_S = 0.15, 0.9
_ZOOM_SLACK = 1.12
"""It zooms in only when this much more is shown than is needed, so that it comes to rest."""


class Following:
    def __init__(self, camera: Camera) -> None:
        self.watched: int | None = None
        self.free = False
        self.leads = True
        """Towards the aim."""
        self.headroom = 0.0
        """The share of the view's height, at its top, that no wizard of yours should be in."""
        self._camera, self._bounds = camera, Bounds()
        self._x = self._y = math.nan
        self._view_tiles = self._wanted_tiles = _CLOSEST_TILES
        self._has_let_go = True
        """Most wizards die running, and the keys that are still down then are not meant for the camera."""

    def jump(self) -> None:
        self._x = self._y = math.nan
        self.free = False

    def watch_next(self, wizards: Mapping[int, WizardRow]) -> None:
        later = [wizard_id for wizard_id in wizards if self.watched is None or wizard_id > self.watched]
        self.watched, self.free = min(later or wizards, default=None), False

    def update(
        self,
        terrain: Terrain,
        mine: Sequence[WizardRow | ThingRow],
        wizards: Mapping[int, WizardRow],
        aim: tuple[float, float],
        move: tuple[float, float],
        elapsed_s: float,
    ) -> None:
        extent = extent_of(mine)
        self._zoom(extent, elapsed_s)
        self._has_let_go = not mine and (self._has_let_go or move == (0, 0))
        if mine:
            self.free, self.watched = False, None
            lead = min(_LEAD_SHARE, _MOST_LEAD_TILES / (math.hypot(*aim) or 1)) if self.leads else 0
            left, top, right, bottom = extent
            wanted = self._within_bounds(
                terrain, (left + right) / 2 + aim[0] * lead, (top + bottom) / 2 + aim[1] * lead, extent
            )
        elif (self.free or (self._has_let_go and move != (0, 0))) and not math.isnan(self._x):
            self.free, reach = True, _FREE_TILES_PER_S * _EASE_S
            wanted = self._x + move[0] * reach, self._y + move[1] * reach
            wanted = min(max(wanted[0], 0), terrain.width), min(max(wanted[1], 0), terrain.height)
        else:
            if self.watched not in wizards:
                self.watch_next(wizards)
            watched = wizards.get(self.watched) if self.watched is not None else None
            wanted = (
                self._within_bounds(terrain, watched.x, watched.y, extent_of([watched]))
                if watched
                else (terrain.width / 2, terrain.height / 2)
            )

        if math.isnan(self._x):
            self._x, self._y = wanted
        share = 1 - math.exp(-elapsed_s / _EASE_S)
        self._x += (wanted[0] - self._x) * share
        self._y += (wanted[1] - self._y) * share
        if len(mine) == 1:  # A hard push outruns the easing. For several wizards, the zoom makes room.
            self._x, self._y = keeping_in_sight((self._x, self._y), self._clear_view_tiles, extent)
        self._camera.x, self._camera.y = self._x, self._y + (self._view_tiles - self._clear_tiles) / 2

    @property
    def _clear_tiles(self) -> float:
        """The height that is seen above the spell bars."""
        return self._view_tiles * CLEAR_TILES / _CLOSEST_TILES

    @property
    def _clear_view_tiles(self) -> tuple[float, float]:
        return self._camera.size_tiles[0], self._clear_tiles

    def _zoom(self, mine: Extent, elapsed_s: float) -> None:
        camera, (left, top, right, bottom) = self._camera, mine
        width, height = camera.size_tiles
        needed = max(
            _CLOSEST_TILES,
            (bottom - top + 2 * _MARGIN_TILES) / (CLEAR_TILES / _CLOSEST_TILES - self.headroom),
            (right - left + 2 * _MARGIN_TILES) * height / width,
        )
        if not needed <= self._wanted_tiles <= needed * _ZOOM_SLACK or needed == _CLOSEST_TILES:
            self._wanted_tiles = needed * (math.sqrt(_ZOOM_SLACK) if needed > _CLOSEST_TILES else 1)
        wanted = camera.settled(self._wanted_tiles)
        ease_s = _ZOOM_OUT_S if wanted > self._view_tiles else _ZOOM_IN_S
        self._view_tiles += (wanted - self._view_tiles) * (1 - math.exp(-elapsed_s / ease_s))
        camera.is_zooming = not math.isnan(self._x) and abs(self._view_tiles / wanted - 1) > 0.001
        camera.view_tiles = self._view_tiles = self._view_tiles if camera.is_zooming else wanted
        steps = math.floor(math.log(max(1, self._view_tiles / _CLOSEST_TILES), LETTERING_STEP))
        camera.lettering_view_tiles = _CLOSEST_TILES * LETTERING_STEP**steps

    def _within_bounds(self, terrain: Terrain, x: float, y: float, keep: Extent) -> tuple[float, float]:
        box = Extent(keep.left, keep.top - self.headroom * self._view_tiles, keep.right, keep.bottom)
        return self._bounds.hold(terrain, (x, y), self._clear_view_tiles, box)
