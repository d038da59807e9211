"""The light on the island, worked out each frame for the tile corners in view.

Ground and walls multiply their sprites by it. It holds the Perlin tint, the glow of lava and the moving lights; its
alpha says how much island is near, from which the background takes the island's shadow.
"""

import struct

import arcade
from arcade.gl import BufferDescription, enums

from client.render.camera import Projection
from client.render.colours import Colour, packed
from client.render.gpu import PREMULTIPLIED, TEXTURE_UNITS, load_program, refill
from maps.model import MAX_SIDE

_BORDER = 4  # Corners beyond the map on every side, as in light_map.glsl.
_SIDE = MAX_SIDE + 1 + 2 * _BORDER
_ROW = struct.Struct("4f4s")


class Lights:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        self._rows = bytearray()
        self._texture = ctx.texture((_SIDE, _SIDE), wrap_x=ctx.CLAMP_TO_EDGE, wrap_y=ctx.CLAMP_TO_EDGE)
        self._target = ctx.framebuffer(color_attachments=[self._texture])
        self._ambient_program = load_program(ctx, "ambient")
        self._ambient = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self._moving_program = load_program(ctx, "moving_light")
        self._buffer = ctx.buffer(reserve=_ROW.size * 128, usage="stream")
        layout = BufferDescription(self._buffer, "4f 4f1", ["in_light", "in_colour"], instanced=True)
        self._moving = ctx.geometry([layout], mode=ctx.TRIANGLE_STRIP)

    def add(self, x: float, y: float, radius: float, colour: Colour, strength: float = 1) -> None:
        """Lights the ground and the walls for one frame. It is nearly free, and smooth from a radius of 2 tiles."""
        self._rows += _ROW.pack(x, y, radius, strength, packed(colour))

    def render(self, projection: Projection) -> None:
        with self._target.activate():
            self._target.clear()
            self._ambient_program["corners"] = projection.cells(margin=_BORDER)
            self._ambient.render(self._ambient_program, vertices=4)
            if self._rows:
                refill(self._buffer, bytes(self._rows))
                # Each light fills a share of the headroom left, so that a crowd of them keeps some colour.
                self._ctx.blend_func = enums.ONE, enums.ONE_MINUS_SRC_COLOR
                self._moving.render(self._moving_program, vertices=4, instances=len(self._rows) // _ROW.size)
                self._ctx.blend_func = PREMULTIPLIED
                self._rows.clear()
        self._texture.use(TEXTURE_UNITS["light_map"])
