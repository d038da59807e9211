"""Where the camera looks: at your wizard or ghost or, with neither, at another wizard or wherever you steer it."""

import math
from collections.abc import Mapping

from client.render.camera import Camera
from maps.model import Arena
from shared.wire.snapshot import ThingRow, WizardRow

CLEAR_TILES = 24.0
_BAR_TILES = 2.7
"""The height that the spell bar covers."""
_LEAD_SHARE = 0.18
_MOST_LEAD_TILES = 2.5
_OVERHANG_TILES = 2.5
_EASE_S = 0.18
_FREE_TILES_PER_S = 18


class Following:
    def __init__(self, camera: Camera) -> None:
        self.watched: int | None = None
        self.free = False
        self.leads = True
        """Towards the aim."""
        self._camera = camera
        self._x = self._y = math.nan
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
        arena: Arena,
        me: WizardRow | ThingRow | None,
        wizards: Mapping[int, WizardRow],
        aim: tuple[float, float],
        move: tuple[float, float],
        elapsed_s: float,
    ) -> None:
        self._camera.view_tiles = CLEAR_TILES + _BAR_TILES
        self._has_let_go = me is None and (self._has_let_go or move == (0, 0))
        if me:
            self.free, self.watched = False, None
            lead = min(_LEAD_SHARE, _MOST_LEAD_TILES / (math.hypot(*aim) or 1)) if self.leads else 0
            wanted = self._on_map(arena, me.x + aim[0] * lead, me.y + aim[1] * lead, keep=me)
        elif (self.free or (self._has_let_go and move != (0, 0))) and not math.isnan(self._x):
            self.free, reach = True, _FREE_TILES_PER_S * _EASE_S
            wanted = self._x + move[0] * reach, self._y + move[1] * reach
            wanted = min(max(wanted[0], 0), arena.width), min(max(wanted[1], 0), arena.height)
        else:
            if self.watched not in wizards:
                self.watch_next(wizards)
            watched = wizards.get(self.watched) if self.watched is not None else None
            wanted = (
                self._on_map(arena, watched.x, watched.y, watched) if watched else (arena.width / 2, arena.height / 2)
            )

        if math.isnan(self._x):
            self._x, self._y = wanted
        share = 1 - math.exp(-elapsed_s / _EASE_S)
        self._x += (wanted[0] - self._x) * share
        self._y += (wanted[1] - self._y) * share
        self._camera.x, self._camera.y = self._x, self._y + _BAR_TILES / 2

    def _on_map(self, arena: Arena, x: float, y: float, keep: WizardRow | ThingRow) -> tuple[float, float]:
        """It strays little past the map's edge, unless the wizard would otherwise leave the screen."""
        return (
            _within(x, arena.width, self._camera.size_tiles[0], keep.x),
            _within(y, arena.height, CLEAR_TILES, keep.y),
        )


def _within(wanted: float, map_tiles: float, view_tiles: float, keep: float) -> float:
    slack = max(0, (map_tiles - view_tiles) / 2) + _OVERHANG_TILES
    on_map = min(max(wanted, map_tiles / 2 - slack), map_tiles / 2 + slack)
    reach = view_tiles / 2 - 4
    return min(max(on_map, keep - reach), keep + reach)
