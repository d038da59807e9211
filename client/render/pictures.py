"""Opaque pictures among the widgets, such as thumbnails of maps."""

import functools

import arcade
from arcade.gl import Geometry, Program, Texture2D
from PIL import Image

from client.render.camera import Projection
from client.render.gpu import TEXTURE_UNITS, load_program


class Picture:
    """Its texture is made when it is first drawn, and goes when it does."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self._texture: Texture2D | None = None

    def draw(
        self, ctx: arcade.ArcadeContext, projection: Projection, left: float, top: float, width: float, height: float
    ) -> None:
        if self._texture is None:
            pixels, edge = self.image.convert("RGBA").tobytes(), ctx.CLAMP_TO_EDGE
            self._texture = ctx.texture(self.image.size, components=4, data=pixels, wrap_x=edge, wrap_y=edge)
            self._texture.build_mipmaps()
            self._texture.filter = ctx.LINEAR_MIPMAP_LINEAR, ctx.LINEAR
        self._texture.use(TEXTURE_UNITS["picture"])
        program, quad = _pipeline(ctx)
        program["to_clip"] = projection.to_clip()
        program["box"] = left, top, width, height
        quad.render(program, vertices=4)


@functools.cache
def _pipeline(ctx: arcade.ArcadeContext) -> tuple[Program, Geometry]:
    return load_program(ctx, "picture"), ctx.geometry(mode=ctx.TRIANGLE_STRIP)
