"""Pans and zooms, about the part of the window that the panels leave free."""

from client.editor import layout
from client.render.camera import Camera
from client.ui.kit import Ui
from maps.model import Arena

_CLOSEST_TILES, _FARTHEST_TILES = 6.0, 400.0
_INSPECTING_TILES = 30.0
_FIT_MARGIN_TILES = 1.5


class Viewport:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self.camera = Camera(ui.window)
        self.fitted = False
        """Until the user moves the view, it follows the size of the window and of the map."""

    @property
    def unit_tiles(self) -> float:
        """The length in the world of one layout unit, for lines that are equally thick at every zoom."""
        return self._ui.unit_px / self.camera.projection().unit_px

    def fit(self, arena: Arena) -> None:
        room = layout.of(self._ui.area).room
        tile = min(room.width / (arena.width + _FIT_MARGIN_TILES), room.height / (arena.height + _FIT_MARGIN_TILES))
        self._set_zoom(self._ui.area.height / tile)
        self._put(arena.width / 2, arena.height / 2, *self._middle())
        self.fitted = True

    def go_to(self, x: float, y: float) -> None:
        self._set_zoom(min(self.camera.view_tiles, _INSPECTING_TILES))
        self._put(x, y, *self._middle())

    def pan(self, right: float, up: float) -> None:
        """Slides the map by so many window points."""
        self._put(*self.camera.to_world(0, 0), right, up)

    def zoom(self, factor: float, at: tuple[float, float] | None = None) -> None:
        """What is at that point of the window stays there."""
        at = at or self._middle()
        held = self.camera.to_world(*at)
        self._set_zoom(self.camera.view_tiles / factor)
        self._put(*held, *at)

    def keep_near(self, arena: Arena) -> None:
        """Some of the map always stays in view."""
        x, y = self.camera.to_world(*self._middle())
        across, down = (side / 4 for side in self.camera.size_tiles)
        self.camera.x += min(max(x, -across), arena.width + across) - x
        self.camera.y += min(max(y, -down), arena.height + down) - y

    def _middle(self) -> tuple[float, float]:
        return self._ui.to_window(*layout.of(self._ui.area).room.centre)

    def _set_zoom(self, view_tiles: float) -> None:
        self.camera.view_tiles = min(max(view_tiles, _CLOSEST_TILES), _FARTHEST_TILES)

    def _put(self, x: float, y: float, window_x: float, window_y: float) -> None:
        """Measures from the window's middle, so that the camera's rounding to whole pixels never adds up."""
        width, height = self._ui.window.get_size()
        there_x, there_y = self.camera.to_world(window_x, window_y)
        middle_x, middle_y = self.camera.to_world(width / 2, height / 2)
        self.camera.x, self.camera.y = x - there_x + middle_x, y - there_y + middle_y
        self.fitted = False
