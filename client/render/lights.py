"""The light on the island, gathered each frame for the tiles in view.

The ambient map holds the ambient light with its Perlin tint, and in its alpha how much island is near, from which the
background takes the island's shadow. The light map is that, the baked light and the moving lights, and its alpha says
what the fog leaves seen. Ground and walls multiply their sprites by it.
"""

import arcade
from arcade.gl import enums

from client.render import sightlines
from client.render.camera import Projection
from client.render.colours import Colour, packed
from client.render.fog import Fog
from client.render.gpu import PREMULTIPLIED, TEXTURE_UNITS, load_program, make_target
from client.render.light_map import BORDER_TILES, SIDE_CORNERS, SIDE_TEXELS

MARGIN_TILES = 3
"""The light map is good this far outside the view, for what leans or hangs into it."""


class Lights:
    def __init__(self, ctx: arcade.ArcadeContext, sight: sightlines.Sightlines, fog: Fog) -> None:
        self._ctx, self._sight, self._fog = ctx, sight, fog
        self._ambient_map, self._light_map = make_target(ctx, SIDE_CORNERS), make_target(ctx, SIDE_TEXELS)
        self._ambient_program = load_program(ctx, "ambient", vertex="region")
        self._gather_program = load_program(ctx, "gather", vertex="region")
        self._moving_programs = {
            on: load_program(ctx, "moving_light", vertex="lights", SHADOWS=on) for on in (False, True)
        }
        self._region = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self._rows = bytearray()
        self._moving = sightlines.sources(ctx)

    def add(self, x: float, y: float, radius: float, colour: Colour, strength: float = 1) -> None:
        """Lights the ground and the walls for one frame. It is nearly free. At high quality, walls block it."""
        self._rows += sightlines.SOURCE.pack(x, y, radius, strength, packed(colour))

    def render(self, projection: Projection, *, shadows: bool) -> None:
        with self._ambient_map.activate():
            self._ambient_map.clear()
            self._ambient_program["corners"] = projection.cells(BORDER_TILES)
            self._region.render(self._ambient_program, vertices=4)
        self._ambient_map.color_attachments[0].use(TEXTURE_UNITS["ambient_map"])

        self._moving.fill(self._rows)
        self._rows.clear()
        with self._light_map.activate():
            self._fog.cast(projection.box(MARGIN_TILES), self._gather_program)
            self._ctx.blend_func = enums.ONE, enums.ZERO
            self._gather_program["corners"] = projection.cells(MARGIN_TILES)
            self._region.render(self._gather_program, vertices=4)
            if shadows:
                self._sight.cast(self._moving)
            # Each light fills a share of the headroom left, so that a crowd of them keeps some colour.
            self._ctx.blend_func = enums.ONE, enums.ONE_MINUS_SRC_COLOR
            self._moving.draw(self._moving_programs[shadows])
            self._ctx.blend_func = PREMULTIPLIED
        self._light_map.color_attachments[0].use(TEXTURE_UNITS["light_map"])
