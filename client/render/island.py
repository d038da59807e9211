"""The tiles: cliffs, lava, ground and walls.

The shaders read the tiles and their distances from two textures and compare each distance with the front, so crumbling
costs nothing here. This side only lists the cells in view, again whenever the view or a tile changes.
"""

from collections.abc import Sequence
from typing import Any

import arcade
import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from client.render import themes
from client.render.camera import Projection
from client.render.gpu import Shader, bind, load_texture
from client.render.instances import Instances
from maps.editing.geometry import Box
from maps.features import Theme
from maps.model import MAX_SIDE
from maps.shrinking import LAVA_TILES
from maps.tiles import Tile

NO_FRONT = 1e9
"""The front of an island that is whole."""

Tiles = NDArray[np.uint8]

_MARGIN_TILES = 2  # Walls lean, and cliffs hang, into view from outside it.
_SIDES_FROM_PX = 6  # On smaller tiles, sides, shadows and embers are too thin to see.

# A complex64 is two floats, x then y, just as the buffer holds them, so a mask picks whole cells in one step.
_EVERY_CELL = (np.arange(MAX_SIDE) + 1j * np.arange(MAX_SIDE)[:, None]).astype(np.complex64)


def cells(chosen: NDArray[np.bool_], box: Box) -> NDArray[np.complex64]:
    """The positions of those tiles of a box that a mask chooses."""
    positions: NDArray[np.complex64] = _EVERY_CELL[box.slices][chosen]
    return positions


def solid(tiles: Tiles) -> NDArray[np.bool_]:
    return np.asarray((tiles == Tile.WALL.value) | (tiles == Tile.BRITTLE.value))


class Island:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        self.width = self.height = 0
        self.tiles: Tiles = np.zeros((0, 0), np.uint8)
        """Before any shrinking."""
        self.revision = 0
        """Grows with every change of the tiles or their distances."""
        self._distances = np.zeros((MAX_SIDE, MAX_SIDE), np.float32)
        self._seen: tuple[Box, int] | None = None
        self._listed: tuple[Box, int] | None = None

        exact = ctx.NEAREST, ctx.NEAREST
        self._tile_texture = ctx.texture((MAX_SIDE, MAX_SIDE), components=1, filter=exact)
        self._distance_texture = ctx.texture(
            (MAX_SIDE, MAX_SIDE), components=1, dtype="f4", filter=exact, data=self._distances.tobytes()
        )
        self._lava_noise = load_texture(ctx, "lava.png")
        self._high_quality = False
        self._theme: Theme | None = None
        with themes.open_sheet("stone") as sheet:
            self._sheet = ctx.texture(sheet.size, wrap_x=ctx.CLAMP_TO_EDGE, wrap_y=ctx.CLAMP_TO_EDGE)
        self.set_theme("stone")

        self._land, self._walls = Instances(ctx, in_cell="2f"), Instances(ctx, in_cell="2f")
        self._cliff_program = Shader(ctx, "cliffs")
        self._lava_programs = {fine: Shader(ctx, "lava", FINE=fine) for fine in (False, True)}
        self._ground_programs = [Shader(ctx, "ground", EDGE=edge) for edge in (False, True)]
        self._wall_shadow_program, self._wall_side_program = (Shader(ctx, "walls", SHADOWS=on) for on in (True, False))
        self._wall_top_program = Shader(ctx, "walls", TOPS=True)
        self._ember_program = Shader(ctx, "embers")

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def set_theme(self, theme: Theme) -> None:
        if theme != self._theme:
            self._theme = theme
            self._sheet.write(themes.pixels_of(theme))
            self._sheet.build_mipmaps(max_level=5)
            self._filter_sheet()

    def set_quality(self, *, high: bool) -> None:
        self._high_quality = high
        self._filter_sheet()

    def set_tiles(self, width: int, height: int, tiles: bytes | bytearray) -> None:
        """One `Tile` a byte, row after row, as they are before any shrinking."""
        self.tiles = np.frombuffer(tiles, np.uint8).reshape(height, width).copy()
        self.width, self.height = width, height
        self._tile_texture.write(bytes(tiles), viewport=(0, 0, width, height))
        self.revision += 1

    def set_tile(self, x: int, y: int, tile: Tile) -> None:
        """For many tiles at once `set_tiles` is cheaper, even on the largest map."""
        if 0 <= x < self.width and 0 <= y < self.height:
            self.tiles[y, x] = tile
            self._tile_texture.write(bytes([tile]), viewport=(x, y, 1, 1))
            self.revision += 1

    def set_distances(self, distances: Sequence[float]) -> None:
        """From `maps.shrinking`, after `set_tiles` has set the size."""
        grid = np.array(distances, np.float32).reshape(self.height, self.width)
        self._distances[self.box.slices] = grid
        self._distance_texture.write(grid.tobytes(), viewport=(self.width, self.height))
        self.revision += 1

    def crumbled(self, where: tuple[Any, Any], front: float) -> Tiles:
        """Some tiles as the front has left them, just as `tile_at` in tiles.glsl has them. `where` is a numpy index."""
        tiles: Tiles = self.tiles[where]
        if front == NO_FRONT:
            return tiles
        passed = self._distances[where] - np.float32(front)
        crumbled = np.where(passed > 0, np.uint8(Tile.LAVA), tiles)
        crumbled[(passed > LAVA_TILES) | (tiles == Tile.VOID.value)] = Tile.VOID
        return crumbled

    def bind(self) -> None:
        bind(self._tile_texture, "tiles")
        bind(self._distance_texture, "distances")
        bind(self._sheet, "sheet")
        bind(self._lava_noise, "lava_noise")

    def list_cells(self, view: Box) -> None:
        if self._seen == (view, self.revision):
            return
        self._seen = view, self.revision
        box = view.grown(_MARGIN_TILES).overlap(self.box) or Box(0, 0, 0, 0)
        if self._listed != (box, self.revision):
            self._listed = box, self.revision
            in_view = self.tiles[box.slices]
            self._land.fill(cells(in_view != Tile.VOID.value, box))
            self._walls.fill(cells(solid(in_view), box))

    def draw_ground(self, projection: Projection) -> None:
        if projection.unit_px >= _SIDES_FROM_PX:
            self._land.draw(self._cliff_program)
        self._land.draw(self._lava_programs[self._high_quality])
        gl.glDisable(gl.GL_BLEND)
        for program in self._ground_programs:
            self._land.draw(program)
        gl.glEnable(gl.GL_BLEND)

    def draw_walls(self, projection: Projection) -> None:
        """All walls are equally high, so no side can hide a top, and drawing by layers needs no depth buffer."""
        if projection.unit_px >= _SIDES_FROM_PX:
            self._walls.draw(self._wall_shadow_program, quads=2)
            self._walls.draw(self._wall_side_program, quads=2)
        self._walls.draw(self._wall_top_program)

    def draw_embers(self, projection: Projection) -> None:
        if projection.unit_px >= _SIDES_FROM_PX:
            self._land.draw(self._ember_program)

    def _filter_sheet(self) -> None:
        """Tiles lie on whole pixels, so even the cheapest filter does not shimmer as the camera moves."""
        ctx = self._ctx
        fine, cheap = (ctx.LINEAR_MIPMAP_LINEAR, ctx.LINEAR), (ctx.NEAREST_MIPMAP_NEAREST, ctx.NEAREST)
        self._sheet.filter = fine if self._high_quality else cheap
