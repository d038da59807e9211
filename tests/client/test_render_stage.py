import numpy as np
import pytest

from client.render.colours import WIZARD_COLOURS
from client.render.particles import CAPACITY
from maps import catalog
from maps.model import Arena
from maps.shrinking import CRACK_TILES, LAVA_TILES, shrinking
from maps.tiles import Tile

GREEN = (0, 255, 0)


def floor(side):
    return Arena(width=side, height=side, tiles=bytes([Tile.FLOOR]) * side * side)


def area(stage, pixels, left, top, right, bottom):
    view = stage.camera.projection()
    across = slice(*(round(view.origin_x_px + x * view.unit_px) for x in (left, right)))
    down = slice(*(round(view.origin_y_px + y * view.unit_px) for y in (top, bottom)))
    return pixels[down, across]


def colour_of(stage, pixels, x, y):
    return area(stage, pixels, x, y, x + 1, y + 1).mean(axis=(0, 1))


def green_pixels(pixels):
    return (pixels[..., 1] - np.maximum(pixels[..., 0], pixels[..., 2]) > 90).sum()


@pytest.mark.parametrize(("channel", "heading"), [(0, (0, 1)), (1, (1, 0)), (2, (-1, 0))], ids=["red", "green", "blue"])
def test_red_drifts_down_green_right_and_blue_left(stage, picture, channel, heading):
    def shares():
        # A channel's share of the light is untouched by the gaps and the dark spots, which stay put.
        blocks = picture(stage.draw_background).reshape(18, 40, 32, 40, 3).sum(axis=(1, 3))
        return blocks[..., channel] / blocks.sum(axis=2)

    stage.camera.x = stage.camera.y = 0
    mismatch = dict.fromkeys([(0, 1), (0, -1), (1, 0), (-1, 0)], 0.0)
    before = shares()
    for _ in range(8):
        stage.advance(3.3)
        after = shares()
        for right, down in mismatch:
            moved = np.roll(before, (2 * down, 2 * right), axis=(0, 1))
            mismatch[right, down] += ((after - moved)[2:-2, 2:-2] ** 2).mean()
        before = after
    assert min(mismatch, key=mismatch.get) == heading


def test_the_background_is_darker_than_the_arena(stage, picture):
    stage.show(floor(64))
    for _ in range(4):
        stage.advance(37)
        assert picture(stage.draw_background).mean() < 0.75 * picture(stage.draw).mean()


def test_no_background_shows_between_tiles(stage, picture):
    stage.show(floor(256))
    stage.camera.x, stage.camera.y = 150.377, 131.519
    for stage.camera.view_tiles in (7.3, 24, 97.1):
        assert picture(stage.draw).sum(axis=2).min() > 60


@pytest.mark.parametrize(("x", "outwards"), [(14, -1), (50, 1)])
def test_walls_lean_away_from_the_middle_of_the_view(stage, picture, x, outwards):
    stage.show(floor(64))
    bare = picture(stage.draw)
    stage.island.set_tile(x, 32, Tile.WALL)
    brighter = picture(stage.draw).sum(axis=2) > bare.sum(axis=2) + 90
    top_x, _ = stage.camera.to_world(np.nonzero(brighter)[1].mean(), 0)
    assert 0.25 < (top_x - (x + 0.5)) * outwards < 0.8


def test_neighbouring_walls_join_without_a_line(stage, picture):
    stage.show(floor(64))
    for x in (31, 32):
        stage.island.set_tile(x, 32, Tile.WALL)
    across_the_joint = area(stage, picture(stage.draw), 31.5, 32, 32.5, 32.3).mean(axis=(0, 2))
    assert np.ptp(across_the_joint) < 12


def test_a_tile_cracks_then_melts_then_falls(stage, picture):
    arena = floor(21)
    stage.show(arena)
    distance = shrinking(arena).distances[10 * 21 + 4]

    def tile(front):
        return area(stage, picture(lambda: stage.draw(front)), 4, 10, 5, 11)

    def looks(front):
        inside_the_rim = tile(front)[6:-6, 6:-6]
        if np.median(inside_the_rim[..., 0]) > 4.5 * np.median(inside_the_rim[..., 2]):
            return "lava"
        return "cracked" if (inside_the_rim[..., 0] > 200).mean() > 0.03 else "sound"

    assert looks(None) == looks(distance + CRACK_TILES + 0.01) == "sound"
    assert looks(distance + CRACK_TILES - 0.01) == looks(distance + 0.01) == "cracked"
    assert looks(distance - 0.01) == looks(distance - LAVA_TILES + 0.01) == "lava"
    assert (tile(distance - LAVA_TILES - 0.5) <= area(stage, picture(stage.draw_background), 4, 10, 5, 11)).all()


def test_a_wall_melts_with_its_ground(stage, picture):
    stage.show(floor(21))
    without = picture(lambda: stage.draw(5.0))
    stage.island.set_tile(4, 10, Tile.WALL)
    assert (picture(lambda: stage.draw(5.0)) == without).all()


def test_shrinking_starts_from_the_map_as_drawn_and_leaves_nothing(stage, picture):
    arena = catalog.playable("brink")
    stage.show(arena)
    whole = area(stage, picture(stage.draw), 5, 5, 27, 21)
    assert (area(stage, picture(lambda: stage.draw(shrinking(arena).front(0))), 5, 5, 27, 21) == whole).all()
    assert (picture(lambda: stage.draw(shrinking(arena).front(1))) == picture(stage.draw_background)).all()


def test_a_small_map_shows_nothing_of_the_large_one_before_it(stage, picture):
    stage.show(floor(64))
    picture(stage.draw)
    stage.island.set_tiles(4, 4, bytes(16))
    assert (picture(stage.draw) == picture(stage.draw_background)).all()


def test_a_light_colours_the_ground_near_it_for_one_frame(stage, picture):
    stage.show(floor(64))
    unlit = picture(stage.draw)
    stage.lights.add(30.5, 28.5, 4, (255, 0, 0))
    gain = picture(stage.draw) - unlit
    assert colour_of(stage, gain, 30, 28)[0] > 50
    assert not gain[..., 1:].any()
    assert not colour_of(stage, gain, 38, 28).any()
    assert (picture(stage.draw) == unlit).all()


def test_particles_show_until_their_life_is_over(stage, picture):
    stage.show(floor(64))
    stage.particles.burst(32, 32, GREEN, 40, life_s=1)
    stage.advance(0.3)
    assert green_pixels(picture(stage.draw)) > 100
    stage.advance(0.71)
    assert green_pixels(picture(stage.draw)) == 0


def test_past_capacity_new_particles_replace_the_oldest(stage, picture):
    stage.show(floor(64))
    stage.particles.burst(22, 32, GREEN, 50, life_s=9)
    stage.advance(0.1)
    stage.particles.burst(42, 32, GREEN, CAPACITY + 5, life_s=9)
    stage.advance(0.1)
    pixels = picture(stage.draw)
    assert green_pixels(pixels[:, :640]) == 0
    assert green_pixels(pixels[:, 640:]) > 100


def test_sixteen_wizards_all_have_colours_of_their_own():
    colours = np.array(WIZARD_COLOURS)
    apart = np.linalg.norm(colours[:, None] - colours[None], axis=2)
    assert apart[np.triu_indices(16, 1)].min() > 55
