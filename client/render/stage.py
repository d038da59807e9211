"""The world, in drawing order. A screen queues a frame's wizards, shapes and lights, then calls `draw`."""

import struct

import arcade

from client.render import wizards
from client.render.background import Background
from client.render.camera import Camera, Projection
from client.render.colours import Colour
from client.render.gpu import FRAME_BINDING, PREMULTIPLIED
from client.render.island import Island
from client.render.lettering import Lettering
from client.render.lights import Lights
from client.render.particles import Particles
from client.render.shapes import Shapes
from maps.model import Arena
from maps.shrinking import CRACK_TILES, LAVA_TILES, shrinking

_FRAME = struct.Struct("4f2f2i8f")  # The uniform block in frame.glsl.
_NO_FRONT = 1e9


class Stage:
    def __init__(self, window: arcade.Window, lettering: Lettering) -> None:
        ctx = self._ctx = window.ctx
        self._frame = ctx.buffer(reserve=_FRAME.size, usage="stream")
        self._background = Background(ctx)
        self.time_s = 0.0
        self.camera = Camera(window)
        self.island = Island(ctx)
        self.lights = Lights(ctx)
        self.underlay = Shapes(ctx, lettering)
        """Over the background, under the island."""
        self.marks = Shapes(ctx, lettering)
        """On the ground, under the walls: shadows, danger areas."""
        self.particles = Particles(ctx)
        self.shapes = Shapes(ctx, lettering)
        """Over the walls and the particles: wizards and spells."""
        self.overlay = Shapes(ctx, lettering)
        """Over everything: names and health bars."""

    def show(self, arena: Arena) -> None:
        """Starts afresh on an arena, ready to shrink, with the camera over its middle."""
        self.island.set_tiles(arena.width, arena.height, arena.tiles)
        self.island.set_distances(shrinking(arena).distances)
        self.particles.clear()
        self.camera.x, self.camera.y = arena.width / 2, arena.height / 2

    def advance(self, seconds: float) -> None:
        """Moves the background, the lava and the particles on."""
        self.time_s += seconds
        self.particles.advance(self.time_s)

    def wizard(
        self,
        x: float,
        y: float,
        facing: float,
        colour: Colour,
        health: float = 1,
        name: str = "",
        flash: float = 0,
        is_me: bool = False,
    ) -> None:
        """Queues a wizard for this frame. `health` and `flash` run from 0 to 1."""
        self.lights.add(x, y, 3, colour, 0.3 + 0.6 * flash)
        wizards.draw_footing(self.marks, x, y, facing, colour, is_me=is_me)
        wizards.draw_body(self.shapes, x, y, facing, colour, flash)
        wizards.draw_tag(self.overlay, x, y, name, health)

    def draw(self, front: float | None = None) -> None:
        """`front` is how far the island has shrunk, from `Shrinking.front`; with None it is whole."""
        projection = self._begin(front)
        self.island.prepare(projection)
        self.lights.render(projection)
        self._background.draw(projection, self.camera.x, self.camera.y, under_island=True)
        self.underlay.draw(projection)
        self.island.draw_ground(projection)
        self.marks.draw(projection)
        self.island.draw_walls(projection)
        self.particles.draw()
        self.shapes.draw(projection)
        self.overlay.draw(projection)

    def draw_background(self) -> None:
        """The background alone, for menus."""
        self._background.draw(self._begin(None), self.camera.x, self.camera.y, under_island=False)

    def _begin(self, front: float | None) -> Projection:
        camera, island = self.camera, self.island
        projection = camera.projection()
        place = *projection.to_clip(), camera.x, camera.y, island.width, island.height
        crumbling = _NO_FRONT if front is None else front, CRACK_TILES, LAVA_TILES
        look = self.time_s, projection.unit_px, camera.view_tiles, island.theme
        self._frame.write(_FRAME.pack(*place, *crumbling, *look, 0))
        self._frame.bind_to_uniform_block(FRAME_BINDING)
        self._ctx.enable_only(self._ctx.BLEND)
        self._ctx.blend_func = PREMULTIPLIED
        return projection
