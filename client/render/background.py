"""The field of squares behind everything, coloured and raised by drifting Perlin noise."""

import math

import arcade
import numpy as np

from client.render.camera import Projection
from client.render.gpu import load_program, refill

_SQUARES_DOWN = 22
_SPARE_SQUARES = 4  # Squares shift with their height and with the camera, and must still reach the edges.
_PARALLAX = 0.3
_CORNERS = np.array([0, 1, 2, 2, 1, 3], np.uint32)
"""Squares are not instances, since a software rasteriser shades eight vertices at once only within one."""
_GAPS = (6, 5, 14, 255)


class Background:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        self._program = load_program(ctx, "background")
        self._indices = ctx.buffer(reserve=_CORNERS.nbytes)
        self._geometry = ctx.geometry(index_buffer=self._indices, mode=ctx.TRIANGLES)

    def draw(self, projection: Projection, camera_x: float, camera_y: float, *, under_island: bool) -> None:
        """Replaces the whole picture. The squares keep their size at any zoom, being far below."""
        square_px = projection.height_px / _SQUARES_DOWN
        squares_across = projection.width_px / square_px
        columns, rows = math.ceil(squares_across * 1.1) + _SPARE_SQUARES, _SQUARES_DOWN + _SPARE_SQUARES
        self._program["grid"] = columns, rows
        self._program["view_squares"] = squares_across, _SQUARES_DOWN
        self._program["scroll"] = camera_x * _PARALLAX, camera_y * _PARALLAX
        self._program["square_px"] = square_px
        self._program["under_island"] = under_island
        self._ctx.active_framebuffer.clear(color=_GAPS)
        if self._indices.size < columns * rows * _CORNERS.nbytes:
            refill(self._indices, (4 * np.arange(columns * rows, dtype=np.uint32)[:, None] + _CORNERS).tobytes())
        self._geometry.render(self._program, vertices=columns * rows * len(_CORNERS))
