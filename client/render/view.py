"""The projection through which shapes and cutouts are drawn. Most layers share one, so it is seldom sent."""

import functools

import arcade

from client.render.camera import Projection
from client.render.gpu import VIEW_BINDING, UniformBlock


class View:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._block = UniformBlock(ctx, "4ff12x", VIEW_BINDING)  # As in view.glsl.
        self._projection: Projection | None = None

    def use(self, projection: Projection) -> None:
        if projection != self._projection:
            self._projection = projection
            self._block.set(*projection.to_clip(), projection.unit_px)


@functools.cache
def view_of(ctx: arcade.ArcadeContext) -> View:
    return View(ctx)
