"""The world, in drawing order. A screen queues a frame's shapes and lights, then calls `draw`."""

import math
from typing import Literal, Protocol

import arcade

from client.render import lights, themes
from client.render.background import Background
from client.render.baked import BakedLight
from client.render.camera import Camera, Projection, Surface
from client.render.colours import from_hex
from client.render.decals import Decals, Scorches
from client.render.fog import Fog
from client.render.gpu import FRAME_BINDING, UniformBlock
from client.render.island import NO_FRONT, Island
from client.render.lamps import Lamps
from client.render.layer import Layer
from client.render.lettering import Lettering
from client.render.particles import Particles
from client.render.sightlines import Sightlines
from maps.editing.geometry import Box
from maps.model import Arena
from maps.shrinking import CRACK_TILES, LAVA_TILES, shrinking

Quality = Literal["auto", "low", "high"]

_BLOCK_TILES = 8
_SOFTWARE_RENDERERS = "llvmpipe", "softpipe", "swiftshader", "software", "basic render"


class Target(Surface, Protocol):
    """The window, or an inset in it."""

    @property
    def ctx(self) -> arcade.ArcadeContext: ...


class Stage:
    def __init__(self, window: Target, lettering: Lettering) -> None:
        ctx = self._ctx = window.ctx
        self._frame = UniformBlock(ctx, "4f4f2f2i8f", FRAME_BINDING)  # As in frame.glsl.
        self._background = Background(ctx)
        self._daylight: tuple[float, ...] = themes.DAYLIGHT["stone"]
        self.time_s = 0.0
        self.scenery_s = 0.0
        """The clock of whatever moves only to look good. It stops for reduced motion."""
        self.calm = False
        """For reduced motion: the background and the lava stand still, and wizards do not bob or flail."""
        self.camera = Camera(window)
        self.island = Island(ctx)
        self.set_quality("auto")
        self._decals, self._scorches = Decals(ctx), Scorches(ctx)
        self._lamps = Lamps(ctx, self.island)
        sight = Sightlines(ctx)
        self.baked = BakedLight(ctx, self.island, self._lamps, sight)
        self.fog = Fog(ctx, sight)
        self.lights = lights.Lights(ctx, sight, self.fog)
        self.underlay = Layer(ctx, lettering)
        """Over the background, under the island."""
        self.marks = Layer(ctx, lettering)
        """On the ground, under the walls: shadows, danger areas."""
        self.particles = Particles(ctx)
        self.shapes = Layer(ctx, lettering)
        """Over the walls and the particles: wizards and spells."""
        self.overlay = Layer(ctx, lettering)
        """Over everything: names and health bars."""

    def set_quality(self, quality: Quality) -> None:
        """High adds the spells' shadows, embers, finer lava and smoother sprites. Auto is low without a GPU."""
        in_software = any(name in self._ctx.info.RENDERER.lower() for name in _SOFTWARE_RENDERERS)
        self.high_quality = quality == "high" or (quality == "auto" and not in_software)
        self.island.set_quality(high=self.high_quality)

    def show(self, arena: Arena, tiles: bytes | None = None) -> None:
        """Starts afresh on an arena, ready to shrink, with the camera over its middle.

        `tiles` are the arena's with the edits that spells have already made.
        """
        self.clear()
        self.revise(arena)
        self.island.set_distances(shrinking(arena).distances)
        self.camera.x, self.camera.y = arena.width / 2, arena.height / 2
        self._begin(NO_FRONT)
        self.baked.start(arena)
        if tiles is not None:
            self.island.set_tiles(arena.width, arena.height, tiles)

    def revise(self, arena: Arena) -> None:
        """For an editor: takes up another version of the map, at the cost of what differs. The camera stays."""
        self.island.set_theme(arena.theme)
        self.island.set_tiles(arena.width, arena.height, arena.tiles)
        self._lamps.set(arena.lights)
        self._decals.set(arena.decals)
        *base, tint = themes.DAYLIGHT[arena.theme]
        self._daylight = *(own * byte / 255 for own, byte in zip(base, from_hex(arena.ambient), strict=True)), tint

    def clear(self) -> None:
        """Takes away what a fight leaves behind: particles, scorch marks and fog."""
        self.particles.clear()
        self._scorches.clear()
        self.fog.off()

    def advance(self, seconds: float) -> None:
        """Moves the background, the lava and the particles on."""
        self.time_s += seconds
        if not self.calm:
            self.scenery_s += seconds
        self.particles.advance(self.time_s)

    @property
    def text_scale(self) -> float:
        """How much larger than it is asked for text comes out, since it keeps its size as a match's camera zooms."""
        return self.camera.view_tiles / (self.camera.lettering_view_tiles or self.camera.view_tiles)

    def scorch(self, x: float, y: float, radius: float) -> None:
        """Burns a mark into the ground, which glows for a moment and fades slowly."""
        self._scorches.add(x, y, radius, self.time_s)

    def draw(self, front: float | None = None) -> None:
        """`front` is how far the island has shrunk, from `Shrinking.front`; with None it is whole."""
        front = NO_FRONT if front is None else front
        projection = self._begin(front)
        view = projection.box()
        surroundings = _surroundings(view)
        self.island.list_cells(view)
        self.baked.mend(surroundings, front)
        self.lights.render(view, shadows=self.high_quality)
        self._background.draw(projection, under_island=True)
        self.underlay.draw(projection)
        self.island.draw_ground(projection)
        self._decals.draw(surroundings)
        self._scorches.draw()
        self.marks.draw(projection)
        self.island.draw_walls(projection)
        self._lamps.draw(surroundings)
        if self.high_quality and not self.calm:
            self.island.draw_embers(projection)
        self.particles.draw()
        self.shapes.draw(projection)
        self.overlay.draw(projection)

    def draw_background(self) -> None:
        """The background alone, for menus."""
        self._background.draw(self._begin(NO_FRONT), under_island=False)

    def _begin(self, front: float) -> Projection:
        camera, island = self.camera, self.island
        projection = camera.projection()
        place = camera.x, camera.y, island.width, island.height
        crumbling = front, CRACK_TILES, LAVA_TILES
        look = self.time_s, projection.unit_px, camera.view_tiles, self.scenery_s, 0
        self._frame.set(*projection.to_clip(), *self._daylight, *place, *crumbling, *look)
        island.bind()
        return projection


def _surroundings(view: Box) -> Box:
    """All that the light map covers, out to whole blocks. So what is worked out for it lasts while the camera moves."""
    (left, top, width, height), margin, block = view, lights.MARGIN_TILES, _BLOCK_TILES
    right, bottom = math.ceil((left + width + margin) / block), math.ceil((top + height + margin) / block)
    left, top = (left - margin) // block, (top - margin) // block
    return Box(left * block, top * block, (right - left) * block, (bottom - top) * block)
