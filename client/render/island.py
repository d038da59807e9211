"""The tiles: cliffs, lava, ground and walls.

The shaders read the tiles and their distances from two textures and compare each distance with the front, so crumbling
costs nothing here. This side only lists the cells in view, again whenever the view or a tile changes.
"""

from collections.abc import Sequence

import arcade
import numpy as np
from arcade.gl import BufferDescription
from numpy.typing import NDArray

from client.render.camera import Projection
from client.render.gpu import TEXTURE_UNITS, load_program, load_texture, refill
from maps.model import MAX_SIDE
from maps.tiles import Tile

_MARGIN_TILES = 2  # Walls lean, and cliffs hang, into view from outside it.
_SIDES_FROM_PX = 6  # On smaller tiles, sides and shadows are too thin to see.
_SHADOWS, _SIDES, _TOPS = range(3)  # As in walls.vert.glsl.

# A complex64 is two floats, x then y, just as the buffer holds them, so a mask picks whole cells in one step.
_EVERY_CELL = (np.arange(MAX_SIDE) + 1j * np.arange(MAX_SIDE)[:, None]).astype(np.complex64)


class _Cells:
    """A list of cells on the GPU, each drawn as one instance."""

    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._buffer = ctx.buffer(reserve=8 * 2048, usage="dynamic")
        self._geometry = ctx.geometry([BufferDescription(self._buffer, "2f", ["in_cell"], instanced=True)])
        self._count = 0

    def choose(self, chosen: NDArray[np.bool_], left: int, top: int) -> None:
        height, width = chosen.shape
        cells = _EVERY_CELL[top : top + height, left : left + width][chosen]
        self._count = len(cells)
        if self._count:
            refill(self._buffer, cells.tobytes())

    def draw(self, program: arcade.gl.Program, quads: int = 1) -> None:
        if self._count:
            mode, vertices = (arcade.gl.TRIANGLE_STRIP, 4) if quads == 1 else (arcade.gl.TRIANGLES, 6 * quads)
            self._geometry.render(program, mode=mode, vertices=vertices, instances=self._count)


class Island:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self.width = self.height = 0
        self.theme = 0
        """The row of the sprite sheet."""
        self._tiles = np.zeros((0, 0), np.uint8)
        self._listed: tuple[int, int, int, int] | None = None

        exact = ctx.NEAREST, ctx.NEAREST
        self._tile_texture = ctx.texture((MAX_SIDE, MAX_SIDE), components=1, filter=exact)
        self._distance_texture = ctx.texture((MAX_SIDE, MAX_SIDE), components=1, dtype="f4", filter=exact)
        self._lava_noise = load_texture(ctx, "lava.png")
        self._sheet = load_texture(ctx, "tiles.png")
        self._sheet.build_mipmaps(max_level=5)
        self._sheet.filter = ctx.LINEAR_MIPMAP_NEAREST, ctx.LINEAR

        self._land, self._walls = _Cells(ctx), _Cells(ctx)
        self._cliff_program = load_program(ctx, "cliffs")
        self._lava_program = load_program(ctx, "lava")
        self._ground_program = load_program(ctx, "ground")
        self._wall_program = load_program(ctx, "walls")

    def set_tiles(self, width: int, height: int, tiles: bytes | bytearray) -> None:
        """One `Tile` a byte, row after row, as they are before any shrinking."""
        self._tiles = np.frombuffer(tiles, np.uint8).reshape(height, width).copy()
        self.width, self.height = width, height
        self._tile_texture.write(bytes(tiles), viewport=(0, 0, width, height))
        self._listed = None

    def set_tile(self, x: int, y: int, tile: Tile) -> None:
        """For many tiles at once `set_tiles` is cheaper, even on the largest map."""
        if 0 <= x < self.width and 0 <= y < self.height:
            self._tiles[y, x] = tile
            self._tile_texture.write(bytes([tile]), viewport=(x, y, 1, 1))
            self._listed = None

    def set_distances(self, distances: Sequence[float]) -> None:
        """From `maps.shrinking`, after `set_tiles` has set the size."""
        self._distance_texture.write(np.array(distances, np.float32).tobytes(), viewport=(self.width, self.height))

    def prepare(self, projection: Projection) -> None:
        """Binds the textures and lists the cells in view, before any pass of a frame."""
        self._tile_texture.use(TEXTURE_UNITS["tiles"])
        self._distance_texture.use(TEXTURE_UNITS["distances"])
        self._sheet.use(TEXTURE_UNITS["sheet"])
        self._lava_noise.use(TEXTURE_UNITS["lava_noise"])

        left, top, right, bottom = (max(edge, 0) for edge in projection.cells(_MARGIN_TILES))
        if self._listed != (left, top, right, bottom):
            self._listed = left, top, right, bottom
            in_view = self._tiles[top:bottom, left:right]
            self._land.choose(in_view != Tile.VOID, left, top)
            self._walls.choose((in_view == Tile.WALL) | (in_view == Tile.BRITTLE), left, top)

    def draw_ground(self, projection: Projection) -> None:
        if projection.unit_px >= _SIDES_FROM_PX:
            self._land.draw(self._cliff_program)
        self._land.draw(self._lava_program)
        self._land.draw(self._ground_program)

    def draw_walls(self, projection: Projection) -> None:
        """All walls are equally high, so no side can hide a top, and drawing by layers needs no depth buffer."""
        for layer in (_SHADOWS, _SIDES, _TOPS) if projection.unit_px >= _SIDES_FROM_PX else (_TOPS,):
            self._wall_program["layer"] = layer
            self._walls.draw(self._wall_program, quads=1 if layer == _TOPS else 2)
