"""A list of things on the GPU, each of which a shader draws as one quad, or a few."""

import ctypes
from typing import Any

import arcade
from arcade.gl import BufferDescription
from numpy.typing import NDArray
from pyglet import gl

from client.render.gpu import Mesh, Shader, name_of

_FORMAT_BYTES = {"2f": 8, "3f": 12, "4f": 16, "4f1": 4}


class Instances:
    def __init__(self, ctx: arcade.ArcadeContext, **formats: str) -> None:
        """Each keyword is an attribute, with its format as `BufferDescription` takes it."""
        self._row_bytes = sum(_FORMAT_BYTES[each] for each in formats.values())
        buffer = ctx.buffer(reserve=self._row_bytes)
        layout = BufferDescription(buffer, " ".join(formats.values()), list(formats), instanced=True)
        self._mesh, self._buffer_name = Mesh(ctx.geometry([layout])), name_of(buffer)
        self.count = 0

    def fill(self, rows: bytes | NDArray[Any]) -> None:
        data = bytearray(rows if isinstance(rows, bytes) else rows.tobytes())
        self.fill_from(data, 0, len(data))

    def fill_from(self, rows: bytearray, start: int, end: int) -> None:
        """It makes no copy of them, and does not wait for a draw that still reads the old ones."""
        self.count = (end - start) // self._row_bytes
        if self.count:
            first = ctypes.byref(ctypes.c_char.from_buffer(rows, start))
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer_name)
            gl.glBufferData(gl.GL_ARRAY_BUFFER, end - start, first, gl.GL_DYNAMIC_DRAW)

    def draw(self, shader: Shader, quads: int = 1) -> None:
        if self.count:
            self._mesh.use(shader)
            if quads == 1:
                gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, self.count)
            else:
                gl.glDrawArraysInstanced(gl.GL_TRIANGLES, 0, 6 * quads, self.count)
