"""The light on the island, gathered each frame for the tiles in view.

The ambient map holds the ambient light with its Perlin tint, and in its alpha how much island is near, from which the
background takes the island's shadow. The light map is that, the baked light and the moving lights, and its alpha says
what the fog leaves seen. Ground and walls multiply their sprites by it.
"""

import struct

import arcade
from arcade.gl import enums

from client.render import sightlines
from client.render.colours import Colour, packed
from client.render.fog import Fog
from client.render.gpu import PREMULTIPLIED, Shader, bind, clear, make_target
from client.render.instances import Instances
from client.render.light_map import BORDER_TILES, SIDE_CORNERS, SIDE_TEXELS
from maps.editing.geometry import Box

MARGIN_TILES = 3
"""The light map is good this far outside the view, for what leans or hangs into it."""

_REGION = struct.Struct("4f")


class Lights:
    def __init__(self, ctx: arcade.ArcadeContext, sight: sightlines.Sightlines, fog: Fog) -> None:
        self._ctx, self._sight, self._fog = ctx, sight, fog
        self._ambient_map, self._light_map = make_target(ctx, SIDE_CORNERS), make_target(ctx, SIDE_TEXELS)
        self._ambient_program = Shader(ctx, "ambient", vertex="region")
        self._gather_program = Shader(ctx, "gather", vertex="region")
        self._moving_programs = {on: Shader(ctx, "moving_light", vertex="lights", SHADOWS=on) for on in (False, True)}
        self._view = self._lit = Box(0, 0, 0, 0)
        self._ambient_region, self._lit_region = Instances(ctx, in_box="4f"), Instances(ctx, in_box="4f")
        self.rows = bytearray()
        """This frame's moving lights, each packed as a `sightlines.SOURCE`."""
        self._moving = sightlines.sources(ctx)

    def add(self, x: float, y: float, radius: float, colour: Colour, strength: float = 1) -> None:
        """Lights the ground and the walls for one frame. It is nearly free. At high quality, walls block it."""
        self.rows += sightlines.SOURCE.pack(x, y, radius, strength, packed(colour))

    def render(self, view: Box, *, shadows: bool) -> None:
        ctx, screen = self._ctx, self._ctx.active_framebuffer
        if view != self._view:
            self._view, self._lit = view, view.grown(MARGIN_TILES)
            self._ambient_region.fill(_REGION.pack(*view.grown(BORDER_TILES)))
            self._lit_region.fill(_REGION.pack(*self._lit))
        self._ambient_map.use()
        clear((0, 0, 0, 0))
        self._ambient_region.draw(self._ambient_program)
        bind(self._ambient_map.color_attachments[0], "ambient_map")

        self._moving.fill_from(self.rows, 0, len(self.rows))
        self.rows.clear()
        self._light_map.use()
        self._fog.cast(self._lit, self._gather_program)
        ctx.blend_func = enums.ONE, enums.ZERO
        self._lit_region.draw(self._gather_program)
        if shadows:
            self._sight.cast(self._moving)
        # Each light fills a share of the headroom left, so that a crowd of them keeps some colour.
        ctx.blend_func = enums.ONE, enums.ONE_MINUS_SRC_COLOR
        self._moving.draw(self._moving_programs[shadows])
        ctx.blend_func = PREMULTIPLIED
        screen.use()
        bind(self._light_map.color_attachments[0], "light_map")
