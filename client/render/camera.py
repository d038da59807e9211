"""Which part of the world a window shows."""

import math
from typing import NamedTuple, Protocol

from maps.editing.geometry import Box

DEFAULT_VIEW_TILES = 24.0
LETTERING_STEP = 1.4
"""While a camera zooms, names keep their size until the view has changed by this factor."""

_WHOLE_PIXELS_FROM_PX = 12
"""Smaller tiles keep a fractional size, as rounding would change the zoom by too much."""


class Surface(Protocol):
    """A window. On a HiDPI screen its framebuffer has more pixels than it has points."""

    def get_size(self) -> tuple[int, int]: ...

    def get_framebuffer_size(self) -> tuple[int, int]: ...


class Projection(NamedTuple):
    """Puts (x, y) at origin + (x, y) * unit_px, in framebuffer pixels from the top left corner."""

    origin_x_px: float
    origin_y_px: float
    unit_px: float
    width_px: int
    height_px: int
    lettering_px: float | None = None
    """The size of a unit for text and icons, if it is not `unit_px`."""

    def to_clip(self) -> tuple[float, float, float, float]:
        """The scale and the offset that take a position to OpenGL's clip space."""
        x_px, y_px, unit_px, width_px, height_px, _ = self
        across, down = 2 / width_px, -2 / height_px
        return unit_px * across, unit_px * down, x_px * across - 1, y_px * down + 1

    def box(self, margin: int = 0) -> Box:
        """The whole units in view, and a margin."""
        x_px, y_px, unit_px, width_px, height_px, _ = self
        left, top = math.floor(-x_px / unit_px), math.floor(-y_px / unit_px)
        right, bottom = math.ceil((width_px - x_px) / unit_px), math.ceil((height_px - y_px) / unit_px)
        return Box(left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin)


def _tile_px(height_px: int, view_tiles: float) -> float:
    tile_px = height_px / view_tiles
    return round(tile_px) if tile_px >= _WHOLE_PIXELS_FROM_PX else tile_px


class Camera:
    """Screen positions are those of mouse events: window points, with y up from the bottom edge."""

    def __init__(self, surface: Surface, x: float = 0, y: float = 0, view_tiles: float = DEFAULT_VIEW_TILES) -> None:
        self._surface = surface
        self.x = x
        self.y = y
        self.view_tiles = view_tiles
        """The height of the world that the window shows."""
        self.is_zooming = False
        """Meanwhile tiles keep a fractional size, or the zoom would go in jerks."""
        self.lettering_view_tiles: float | None = None
        """If set, text is as large as in a view of this height. Each size of it is costly to make."""

    def projection(self) -> Projection:
        """Tile edges fall between pixels, so the ground neither shows seams nor shimmers as the camera moves."""
        width_px, height_px = self._surface.get_framebuffer_size()
        width_px, height_px = width_px or 1, height_px or 1
        tile_px = height_px / self.view_tiles if self.is_zooming else _tile_px(height_px, self.view_tiles)
        lettering_px = self.lettering_view_tiles and _tile_px(height_px, self.lettering_view_tiles)
        origin_x_px, origin_y_px = round(width_px / 2 - self.x * tile_px), round(height_px / 2 - self.y * tile_px)
        return Projection(origin_x_px, origin_y_px, tile_px, width_px, height_px, lettering_px)

    @property
    def size_tiles(self) -> tuple[float, float]:
        view = self.projection()
        return view.width_px / view.unit_px, view.height_px / view.unit_px

    def settled(self, view_tiles: float) -> float:
        """The height that it shows, asked for that one, when it is not zooming."""
        height_px = max(self._surface.get_framebuffer_size()[1], 1)
        return height_px / _tile_px(height_px, view_tiles)

    def stop_zooming(self) -> None:
        self.is_zooming, self.lettering_view_tiles = False, None

    def to_world(self, screen_x: float, screen_y: float) -> tuple[float, float]:
        view = self.projection()
        point_px = self._point_px(view)
        return (
            (screen_x * point_px - view.origin_x_px) / view.unit_px,
            (view.height_px - screen_y * point_px - view.origin_y_px) / view.unit_px,
        )

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        view = self.projection()
        point_px = self._point_px(view)
        return (
            (view.origin_x_px + x * view.unit_px) / point_px,
            (view.height_px - view.origin_y_px - y * view.unit_px) / point_px,
        )

    def _point_px(self, view: Projection) -> float:
        return view.height_px / max(self._surface.get_size()[1], 1)
