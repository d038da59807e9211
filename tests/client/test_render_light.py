import gc
import random
from typing import get_args

import numpy as np
import pytest

from client.render.decals import MOST_SCORCHES, SCORCH_LIFE_S
from maps import catalog
from maps.features import Decal, DecalKind, Light, Theme
from maps.model import Arena
from maps.shrinking import LAVA_TILES, shrinking
from maps.tiles import Tile
from shared.sim.terrain import Terrain

LAMP = Light(28, 32, "ffffff", 10)
WALL = {(32, y): Tile.WALL for y in range(26, 39)}


def hall(tiles=(), side=64, ambient="000000", **fields):
    grid = np.full((side, side), Tile.FLOOR, np.uint8)
    for (x, y), tile in dict(tiles).items():
        grid[y, x] = tile
    return Arena(width=side, height=side, tiles=grid.tobytes(), ambient=ambient, **fields)


@pytest.fixture(autouse=True)
def plain_settings(stage):
    yield
    stage.calm = False
    stage.set_quality("auto")
    stage.clear()


@pytest.fixture
def look(stage, picture):
    """Takes a picture, and gives a function for the mean colour of a tile in it, or of a smaller box."""

    def take(front=None):
        pixels, view = picture(lambda: stage.draw(front)), stage.camera.projection()

        def colour(x, y, width=1, height=1):
            across = slice(*(round(view.origin_x_px + at * view.unit_px) for at in (x, x + width)))
            down = slice(*(round(view.origin_y_px + at * view.unit_px) for at in (y, y + height)))
            return pixels[down, across].mean(axis=(0, 1))

        colour.pixels = pixels
        return colour

    return take


def test_the_far_side_of_a_wall_is_dark(stage, look):
    stage.show(hall(WALL, lights=[LAMP]))
    colour = look()
    assert colour(31, 32).min() > 50
    assert colour(23, 32).min() > 30
    assert colour(33.2, 32).max() == 0


def test_a_wall_is_lit_only_on_the_side_that_faces_the_light(stage, look):
    def south_face(*lights):
        stage.show(hall({(x, 26): Tile.WALL for x in range(26, 39)}, lights=lights))
        return look()(32, 26.6, 1, 0.35).sum()

    unlit = south_face()
    assert south_face(Light(32, 23)) == unlit
    assert south_face(Light(32, 29)) > 3 * unlit


def test_a_red_and_a_blue_light_blend(stage, look):
    stage.show(hall(lights=[Light(28, 32, "ff0000"), Light(36, 32, "0000ff")]))
    colour = look()
    red, green, blue = colour(32, 32)
    assert green == 0
    assert min(red, blue) > 40
    assert colour(25, 32)[2] == colour(39, 32)[0] == 0


def test_light_has_no_steps_at_the_edges_of_tiles(stage, look):
    stage.show(hall(ambient="ffffff"))
    sprites = look()
    stage.show(hall(lights=[LAMP]))
    lit = look()
    strips = [(x, 32.2, 0.1, 0.6) for x in np.arange(30, 37, 0.1)]
    shares = np.array([lit(*strip)[2] / sprites(*strip)[2] for strip in strips])
    assert abs(np.diff(shares)).max() < np.ptp(shares) / 15


def test_lava_glows_on_the_ground_but_not_through_a_wall(stage, look):
    stage.show(hall(WALL | {(31, y): Tile.LAVA for y in range(30, 35)}))
    colour = look()
    assert colour(30, 32)[0] > 40 > colour(30, 32)[2]
    assert colour(33.2, 32).max() == colour(25, 32).max() == 0


def test_a_broken_wall_lets_light_through_and_rebakes_only_its_surroundings(stage, look):
    stage.show(hall(WALL, lights=[LAMP, Light(50, 24, radius=5)]))
    look()
    before = stage.baked.tiles_baked
    stage.island.set_tile(32, 32, Tile.FLOOR)
    assert look()(33, 32).min() > 25
    assert stage.baked.tiles_baked - before <= (2 * LAMP.radius + 1) ** 2


def test_a_frame_in_which_nothing_changes_bakes_nothing(stage, look):
    stage.show(hall(WALL, lights=[LAMP]))
    before = stage.baked.tiles_baked
    for stage.camera.x in (32, 40):
        look(front=100.0 - stage.camera.x)
    assert stage.baked.tiles_baked == before


def test_mended_light_is_the_same_as_light_baked_afresh(stage, look):
    rng = random.Random(1)

    def scatter(count):
        return {(rng.randrange(96), rng.randrange(96)): rng.choice(list(Tile)) for _ in range(count)}

    tiles = scatter(700)
    lights = [Light(x, y, rng.randbytes(3).hex(), rng.uniform(3, 24), 0.4) for x, y in scatter(25)]
    stage.show(hall(tiles, 96, lights=lights))
    for stage.camera.x, stage.camera.y in (20, 20), (75, 70), (48, 48), (20, 70), (48, 48):
        for (x, y), tile in scatter(8).items():
            stage.island.set_tile(x, y, tile)
            tiles[x, y] = tile
        mended = look().pixels
    stage.show(hall(tiles, 96, lights=lights))
    assert (look().pixels == mended).all()


def test_an_edited_light_is_baked_again(stage, look):
    stage.show(hall(lights=[LAMP]))
    look()
    stage.revise(hall(lights=[Light(40, 32, "00ff00", 4)]))
    colour = look()
    assert colour(26, 32).max() == 0
    assert colour(42, 32)[1] > 25


def test_a_wall_that_melts_stops_casting_its_shadow(stage, look):
    arena = hall(
        {(40, y): Tile.WALL for y in range(29, 36)} | {(41, 32): Tile.VOID}, lights=[Light(41, 32, "0000ff", 14)]
    )
    stage.show(arena)
    assert look()(36, 32)[2] == 0
    assert look(front=7.5)(36, 32)[2] > 40


def test_a_light_goes_out_when_its_tile_falls(stage, look):
    arena = hall(lights=[Light(41, 32, "0000ff", 14)])
    stage.show(arena)
    falls_at = shrinking(arena).distances[32 * 64 + 41] - LAVA_TILES
    assert look(falls_at + 0.01)(34, 32)[2] > 25
    assert look(falls_at - 0.01)(34, 32)[2] == 0


def test_a_new_round_starts_as_the_first_did_and_bakes_nothing(stage, look):
    arena = catalog.playable("brink")
    stage.show(arena)
    first = look().pixels
    stage.island.set_tile(12, 10, Tile.FLOOR)
    stage.scorch(16, 13, 2)
    stage.fog.see_from([(8, 8)])
    look(front=3.0)
    before = stage.baked.tiles_baked
    stage.show(arena)
    assert (look().pixels == first).all()
    assert stage.baked.tiles_baked == before


def test_a_joiner_sees_the_light_through_a_wall_that_is_already_broken(stage, look):
    stage.show(hall(WALL, lights=[LAMP]), hall(WALL | {(32, 32): Tile.FLOOR}).tiles)
    assert look()(33, 32).min() > 25


def test_lights_and_decals_beyond_the_edge_of_the_map_show_nothing(stage, look):
    stage.show(hall(side=8))
    bare = look().pixels
    stage.show(hall(side=8, lights=[Light(9, 4), Light(255, 255)], decals=[Decal(9, 4, "rune")]))
    assert (look().pixels == bare).all()


@pytest.mark.parametrize(("quality", "blocked"), [("high", True), ("low", False)])
def test_walls_block_a_spells_light_at_high_quality(stage, look, quality, blocked):
    stage.set_quality(quality)
    stage.show(hall(WALL))
    stage.lights.add(31, 32.5, 6, (255, 0, 0))
    colour = look()
    assert colour(30, 32)[0] > 50
    assert (colour(33.2, 32)[0] == 0) == blocked


def test_every_theme_is_readable_with_no_lights_and_unlike_the_others(stage, look):
    floors = []
    for theme in get_args(Theme):
        stage.show(hall({(30, 32): Tile.WALL, (34, 32): Tile.ICE}, ambient="ffffff", theme=theme))
        colour = look()
        floor, wall, ice = colour(29, 34, 6, 6), colour(30.2, 31.9, 0.5, 0.5), colour(34, 32)
        assert floor.mean() > 70
        assert wall.mean() > floor.mean() + 20
        assert ice[2] - ice[0] > floor[2] - floor[0] + 40
        floors.append(floor)
    apart = np.linalg.norm(np.array(floors)[:, None] - floors, axis=2)
    assert apart[np.triu_indices(len(floors), 1)].min() > 20


@pytest.mark.parametrize("kind", get_args(DecalKind))
def test_a_decal_shows_on_ground_and_never_on_lava(stage, look, kind):
    pool = {(33, y): Tile.LAVA for y in range(30, 35)}
    stage.show(hall(pool, ambient="ffffff"))
    bare = look()
    stage.show(hall(pool, ambient="ffffff", decals=[Decal(32, 32, kind), Decal(33, 33, kind)]))
    marked = look()
    assert (marked.pixels != bare.pixels).any(axis=2).sum() > 60
    assert (marked(33, 30, 1, 5) == bare(33, 30, 1, 5)).all()


def test_a_scorch_mark_darkens_the_ground_and_fades(stage, look):
    stage.calm = True
    stage.show(hall({(33, 32): Tile.LAVA}, ambient="ffffff"))
    bare = look()
    stage.scorch(32.5, 32.5, 2)
    stage.advance(2)
    burnt = look()
    assert burnt(32, 32).sum() < 0.6 * bare(32, 32).sum()
    assert (burnt(33, 32) == bare(33, 32)).all()
    stage.advance(SCORCH_LIFE_S)
    assert (look().pixels == bare.pixels).all()


def test_past_their_number_new_scorch_marks_replace_the_oldest(stage, look):
    stage.show(hall(ambient="ffffff"))
    bare = look()
    for x in 25.5, *[38.5] * MOST_SCORCHES:
        stage.scorch(x, 32.5, 1)
    assert (look()(25, 32) == bare(25, 32)).all()


def test_fog_dims_and_greys_just_what_no_eye_has_in_sight(stage, look):
    arena = hall(WALL | {(25, 28): Tile.BRITTLE, (40, 35): Tile.WALL}, ambient="ffc080")
    eyes, terrain = [(28.5, 30.5), (36.5, 42.5)], Terrain(arena)
    stage.show(arena)
    clear = look()
    stage.fog.see_from(eyes)
    foggy = look()
    judged = {True: 0, False: 0}
    for x, y in np.mgrid[14:50, 22:42].reshape(2, -1).T.tolist():
        around = [(x + right, y + down) for right in (-0.6, 0, 0.5, 1, 1.6) for down in (-0.6, 0, 0.5, 1, 1.6)]
        verdicts = [{terrain.in_sight(*eye, *spot) for spot in around} for eye in eyes]
        if {True} in verdicts:
            assert foggy(x, y) == pytest.approx(clear(x, y), abs=2)
            judged[True] += 1
        elif verdicts == [{False}, {False}]:
            assert foggy(x, y).sum() < 0.6 * clear(x, y).sum()
            assert np.ptp(foggy(x, y)) < 0.4 * np.ptp(clear(x, y))
            judged[False] += 1
    assert min(judged.values()) > 10
    stage.fog.off()
    assert (look().pixels == clear.pixels).all()


@pytest.mark.parametrize("calm", [True, False])
def test_with_reduced_motion_the_scenery_stands_still(stage, look, calm):
    stage.calm = calm
    stage.set_quality("high")
    stage.show(catalog.playable("caldera"))
    before = look().pixels
    stage.advance(1)
    assert (look().pixels == before).all() == calm


def test_gl_objects_stay_flat_over_many_rounds(window, stage, look):
    def alive_after_each_arena():
        for name in "brink", "caldera", "maelstrom":
            stage.show(catalog.playable(name))
            stage.scorch(16, 16, 1)
            stage.fog.see_from([(16, 16)])
            look(front=8.0)
        gc.collect()
        window.ctx.gc()
        kinds = "texture", "framebuffer", "buffer", "program", "vertex_array"
        return [made - freed for made, freed in (getattr(window.ctx.stats, kind) for kind in kinds)]

    assert alive_after_each_arena() == alive_after_each_arena()
