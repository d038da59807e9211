"""A list of things on the GPU, each of which a shader draws as one quad, or a few."""

from typing import Any

import arcade
from arcade.gl import BufferDescription, Program
from numpy.typing import NDArray

from client.render.gpu import refill


class Instances:
    def __init__(self, ctx: arcade.ArcadeContext, **formats: str) -> None:
        """Each keyword is an attribute, with its format as `BufferDescription` takes it."""
        # arcade wants whole rows, of any size in use.
        self._buffer = ctx.buffer(reserve=240 * 7 * 8, usage="dynamic")
        layout = BufferDescription(self._buffer, " ".join(formats.values()), list(formats), instanced=True)
        self._geometry = ctx.geometry([layout])
        self._row_bytes = layout.stride
        self.count = 0

    def fill(self, rows: bytes | bytearray | NDArray[Any]) -> None:
        data = bytes(rows) if isinstance(rows, bytes | bytearray) else rows.tobytes()
        self.count = len(data) // self._row_bytes
        if self.count:
            refill(self._buffer, data)

    def draw(self, program: Program, quads: int = 1) -> None:
        if self.count:
            mode, vertices = (arcade.gl.TRIANGLE_STRIP, 4) if quads == 1 else (arcade.gl.TRIANGLES, 6 * quads)
            self._geometry.render(program, mode=mode, vertices=vertices, instances=self.count)
