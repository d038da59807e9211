"""How far a light or an eye reaches in each direction before it meets a wall.

Walking the tiles once for each direction is far cheaper than walking them once for each spot that is lit. One texture
serves every pass in turn: a row for each source, in the order of its list, and a column for each direction.
"""

import struct

import arcade
from pyglet import gl

from client.render.gpu import Shader, bind
from client.render.instances import Instances

DIRECTIONS = MOST_SOURCES = 512  # As in sight.glsl.

SOURCE = struct.Struct("4f4s")
"""x, y, radius and strength, then the colour."""


def sources(ctx: arcade.ArcadeContext) -> Instances:
    return Instances(ctx, in_light="4f", in_colour="4f1")


class Sightlines:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        exact = ctx.NEAREST, ctx.NEAREST
        self._texture = ctx.texture((DIRECTIONS, MOST_SOURCES), components=1, dtype="f4", filter=exact)
        self._target = ctx.framebuffer(color_attachments=[self._texture])
        self._program = Shader(ctx, "sightlines")

    def cast(self, origins: Instances) -> None:
        if origins.count:
            with self._target.activate():
                gl.glDisable(gl.GL_BLEND)
                origins.draw(self._program)
                gl.glEnable(gl.GL_BLEND)
        bind(self._texture, "sightlines")
