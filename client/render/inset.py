"""A second, small stage, shown among the widgets."""

from collections.abc import Callable

import arcade

from client.render.camera import Projection
from client.render.lettering import Lettering
from client.render.pictures import draw_texture
from client.render.stage import Stage


class Inset:
    """To its stage, it is the window."""

    def __init__(self, ctx: arcade.ArcadeContext, lettering: Lettering) -> None:
        self.ctx = ctx
        self._target = ctx.framebuffer(color_attachments=[ctx.texture((16, 9))])
        self.stage = Stage(self, lettering)

    def get_size(self) -> tuple[int, int]:
        return self._target.size

    def get_framebuffer_size(self) -> tuple[int, int]:
        return self._target.size

    def draw(
        self, projection: Projection, box: tuple[float, float, float, float], radius: float, paint: Callable[[], None]
    ) -> None:
        """`paint` draws on the stage. The box is its left, top, width and height in the window."""
        size_px = max(round(box[2] * projection.unit_px), 1), max(round(box[3] * projection.unit_px), 1)
        if size_px != self._target.size:
            edge = self.ctx.CLAMP_TO_EDGE
            self._target = self.ctx.framebuffer(color_attachments=[self.ctx.texture(size_px, wrap_x=edge, wrap_y=edge)])
        with self._target.activate():
            paint()
        draw_texture(self._target.color_attachments[0], projection, box, radius=radius, is_rendered=True)
