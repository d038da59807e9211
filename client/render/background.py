"""The field of squares behind everything, coloured and raised by drifting Perlin noise."""

import math

import arcade
import numpy as np
from pyglet import gl

from client.render.camera import Projection
from client.render.gpu import Mesh, Shader, clear

_SQUARES_DOWN = 22
_SPARE_SQUARES = 4  # Squares shift with their height and with the camera, and must still reach the edges.
_CORNERS = np.array([0, 1, 2, 2, 1, 3], np.uint32)
"""Squares are not instances, since a software rasteriser shades eight vertices at once only within one."""
_GAPS = (6, 5, 14, 255)


class Background:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._program = Shader(ctx, "background")
        self._indices = ctx.buffer(reserve=_CORNERS.nbytes)
        self._mesh = Mesh(ctx.geometry(index_buffer=self._indices))
        self._size_px, self._vertices = (0, 0), 0

    def draw(self, projection: Projection, *, under_island: bool) -> None:
        """Replaces the whole picture. The squares keep their size at any zoom, being far below."""
        if (size_px := (projection.width_px, projection.height_px)) != self._size_px:
            self._fit(*size_px)
        self._program["under_island"] = under_island
        clear(_GAPS)
        self._mesh.use(self._program)
        gl.glDrawElements(gl.GL_TRIANGLES, self._vertices, gl.GL_UNSIGNED_INT, None)

    def _fit(self, width_px: int, height_px: int) -> None:
        square_px = height_px / _SQUARES_DOWN
        squares_across = width_px / square_px
        columns, rows = math.ceil(squares_across * 1.1) + _SPARE_SQUARES, _SQUARES_DOWN + _SPARE_SQUARES
        self._program["grid"] = columns, rows
        self._program["view_squares"] = squares_across, _SQUARES_DOWN
        self._program["square_px"] = square_px
        indices = 4 * np.arange(columns * rows, dtype=np.uint32)[:, None] + _CORNERS
        self._indices.orphan(indices.nbytes)
        self._indices.write(indices.tobytes())
        self._size_px, self._vertices = (width_px, height_px), indices.size
