"""The light of the map's lamps and its lava, which walls block. It is worked out once, and then only mended.

The texture remembers which tiles and lights it was baked from. Whatever differs from those spoils its surroundings, and
spoilt tiles are baked again when they come into view, so a frame's work does not grow with the map.
"""

import arcade
import numpy as np
from arcade.gl import Framebuffer, enums

from client.render import sightlines
from client.render.gpu import PREMULTIPLIED, Shader, bind, make_target
from client.render.instances import Instances
from client.render.island import NO_FRONT, Island, cells, solid
from client.render.lamps import LAMP, LampRows, Lamps, reach_of, reaching
from client.render.light_map import BORDER_TILES, SIDE_TEXELS, TEXELS_A_TILE
from maps.editing.geometry import Box, bounds
from maps.features import Light
from maps.model import Arena
from maps.tiles import Tile

_LAVA_REACH_TILES = 4  # As in lava_glow.vert.glsl.
_LONGEST_REACH_TILES = 25  # The largest radius that a light may have, and the tile that it stands on.


class BakedLight:
    def __init__(
        self, ctx: arcade.ArcadeContext, island: Island, fixtures: Lamps, sight: sightlines.Sightlines
    ) -> None:
        self.tiles_baked = 0
        """The work done so far."""
        self._ctx, self._island, self._fixtures, self._sight = ctx, island, fixtures, sight
        self._target, self._kept = make_target(ctx, SIDE_TEXELS, "f2"), make_target(ctx, SIDE_TEXELS, "f2")
        self._kept_for: tuple[int, bytes, tuple[Light, ...]] | None = None
        self._tiles = np.zeros((0, 0), np.uint8)
        self._lamps: LampRows = np.zeros(0, LAMP)
        self._spoilt = np.zeros((0, 0), np.bool_)
        self._mended_for: tuple[Box, float, int] | None = None

        self._sources, self._shore = sightlines.sources(ctx), Instances(ctx, in_cell="2f")
        self._lamp_program = Shader(ctx, "baked_light", vertex="lights")
        self._lava_program = Shader(ctx, "lava_glow")

    def start(self, arena: Arena) -> None:
        """Bakes all of the arena that is on the island, and keeps a copy for its next round."""
        self._remember(NO_FRONT)
        if self._kept_for == (arena.width, arena.tiles, arena.lights):
            self._copy(self._kept, self._target)
        else:
            self._bake(self._island.box)
            self._copy(self._target, self._kept)
            self._kept_for = arena.width, arena.tiles, arena.lights

    def mend(self, view: Box, front: float) -> None:
        """Brings what is in view up to date, and binds the texture."""
        island = self._island
        if self._mended_for != (view, front, island.revision) and (shown := view.overlap(island.box)):
            if self._tiles.shape != island.tiles.shape:
                self._remember(front)
                self._spoil(island.box)
            self._compare_lamps(front)
            self._compare_tiles(self._on_map(shown.grown(_LONGEST_REACH_TILES)), front)
            if spoilt := bounds(self._spoilt[shown.slices], shown.left, shown.top):
                self._spoilt[spoilt.slices] = False
                self._bake(spoilt)
            self._mended_for = view, front, island.revision
        bind(self._target.color_attachments[0], "baked_map")

    def _remember(self, front: float) -> None:
        self._tiles = self._island.crumbled(self._island.box.slices, front).copy()
        self._lamps = self._fixtures.lit(front)
        self._spoilt = np.zeros(self._tiles.shape, np.bool_)

    def _compare_lamps(self, front: float) -> None:
        lamps = self._fixtures.lit(front)
        if lamps.tobytes() != self._lamps.tobytes():
            before, now = set(self._lamps.tolist()), set(lamps.tolist())
            # With no difference, it is the number of some equal lights that has changed.
            self._spoil(reach_of(np.array(list(before ^ now or now), LAMP)))
            self._lamps = lamps

    def _compare_tiles(self, box: Box, front: float) -> None:
        before, now = self._tiles[box.slices], self._island.crumbled(box.slices, front)
        if (changed := bounds(before != now, box.left, box.top)) is None:
            return
        if walls := bounds(solid(before) != solid(now), box.left, box.top):
            shadowed = reaching(self._lamps, walls.grown(1))
            if len(shadowed):
                self._spoil(reach_of(shadowed))
        self._spoil(changed.grown(_LAVA_REACH_TILES + 1))
        self._tiles[box.slices] = now

    def _spoil(self, box: Box) -> None:
        self._spoilt[self._on_map(box).slices] = True

    def _on_map(self, box: Box) -> Box:
        return box.overlap(self._island.box) or Box(0, 0, 0, 0)

    def _bake(self, box: Box) -> None:
        self.tiles_baked += box.width * box.height
        self._sources.fill(reaching(self._lamps, box.grown(1)))
        self._list_shore(self._on_map(box.grown(_LAVA_REACH_TILES + 1)))
        self._sight.cast(self._sources)

        # With the corners of its tiles, and one texel more, which the side of a wall takes its light from.
        left, top = ((edge + BORDER_TILES) * TEXELS_A_TILE - 1 for edge in (box.left, box.top))
        texels = left, top, box.width * TEXELS_A_TILE + 3, box.height * TEXELS_A_TILE + 3
        with self._target.activate():
            self._target.clear(viewport=texels)
            self._target.scissor = texels
            self._ctx.blend_func = enums.ONE, enums.ONE
            self._sources.draw(self._lamp_program)
            self._shore.draw(self._lava_program)
            self._ctx.blend_func = PREMULTIPLIED
            self._target.scissor = None

    def _list_shore(self, box: Box) -> None:
        """Only the lava beside land sheds light: the rest has nothing near it to shine on."""
        around = self._on_map(box.grown(1))
        tiles = self._tiles[around.slices]
        lava = tiles == Tile.LAVA.value
        land = ~lava & (tiles != Tile.VOID.value)
        beside_land = np.zeros_like(land)
        beside_land[1:] |= land[:-1]
        beside_land[:-1] |= land[1:]
        beside_land[:, 1:] |= land[:, :-1]
        beside_land[:, :-1] |= land[:, 1:]
        self._shore.fill(cells(lava & beside_land, around))

    def _copy(self, source: Framebuffer, target: Framebuffer) -> None:
        # The copy obeys the scissor box in force, and leaves its two framebuffers bound.
        with target.activate():
            self._ctx.copy_framebuffer(source, target, depth=False)
