"""Pictures among the widgets, such as thumbnails of maps."""

import functools
from typing import cast

import arcade
from arcade.gl import Geometry, Texture2D
from PIL import Image

from client.render.camera import Projection
from client.render.gpu import Shader, bind


class Picture:
    """Its texture is made when it is first drawn, and goes when it does."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self._texture: Texture2D | None = None

    def draw(
        self, ctx: arcade.ArcadeContext, projection: Projection, left: float, top: float, width: float, height: float
    ) -> None:
        if self._texture is None:
            pixels, edge = self.image.convert("RGBA").convert("RGBa").tobytes(), ctx.CLAMP_TO_EDGE
            self._texture = ctx.texture(self.image.size, components=4, data=pixels, wrap_x=edge, wrap_y=edge)
            self._texture.build_mipmaps()
            self._texture.filter = ctx.LINEAR_MIPMAP_LINEAR, ctx.LINEAR
        draw_texture(self._texture, projection, (left, top, width, height))


def draw_texture(
    texture: Texture2D,
    projection: Projection,
    box: tuple[float, float, float, float],
    *,
    radius: float = 0,
    is_rendered: bool = False,
) -> None:
    """One that has been rendered into is upside down and opaque, and has its corners rounded by `radius`."""
    ctx = cast(arcade.ArcadeContext, texture.ctx)
    bind(texture, "picture")
    program, quad = _pipeline(ctx, is_rendered)
    program["to_clip"] = projection.to_clip()
    program["box"] = box
    if is_rendered:
        program["corners_px"] = [length * projection.unit_px for length in (box[2] / 2, box[3] / 2, radius)]
    quad.render(program.program, vertices=4)


@functools.cache
def _pipeline(ctx: arcade.ArcadeContext, is_rendered: bool) -> tuple[Shader, Geometry]:
    return Shader(ctx, "picture", RENDERED=is_rendered), ctx.geometry(mode=ctx.TRIANGLE_STRIP)
