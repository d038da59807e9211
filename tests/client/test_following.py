"""The camera: its bounds, and where it goes once a player has died."""

from types import SimpleNamespace

import pytest

from client.match.bounds import BESIDE_TILES, OVER_TILES, UNDER_TILES
from client.match.following import CLEAR_TILES, Following
from maps import catalog
from maps.tiles import Tile
from shared.sim.terrain import ALL_GONE, Terrain
from shared.sim.units import TICK_S, TOP_SPEED_TILES_PER_S


def test_a_key_held_through_death_frees_the_camera_only_when_it_is_pressed_again(stage):
    following, terrain = Following(stage.camera), Terrain(catalog.playable(catalog.DEFAULT))
    me, other = SimpleNamespace(x=10, y=1), SimpleNamespace(x=15, y=15)

    def frame(wizards, move):
        following.update(terrain, [me] * (0 in wizards), wizards, (1, 0), move, 0.1)

    frame({0: me, 1: other}, (0, -1))
    frame({1: other}, (0, -1))
    assert (following.free, following.watched) == (False, 1)
    frame({1: other}, (0, 0))
    frame({1: other}, (0, -1))
    assert following.free


def view_of(camera, terrain, x, y, aim=(0, 0)):
    """The left, top, right and bottom of what is seen above the spell bar."""
    me = SimpleNamespace(x=x, y=y)
    Following(camera).update(terrain, [me], {0: me}, aim, (0, 0), 0.1)
    (width, height), top = camera.size_tiles, camera.y - camera.size_tiles[1] / 2
    assert height > CLEAR_TILES
    return camera.x - width / 2, top, camera.x + width / 2, top + CLEAR_TILES


@pytest.mark.parametrize("progress", [0, ALL_GONE // 3])
@pytest.mark.parametrize("name", ["crypt", "brink", "caldera"])
def test_no_backdrop_is_shown_while_some_of_the_island_is_cut_off(stage, name, progress):
    terrain = Terrain(catalog.playable(name))
    terrain.shrink_to(progress)
    standing = [
        divmod(index, terrain.width)[::-1]
        for index, tile in enumerate(terrain.tiles)
        if tile not in (Tile.VOID, Tile.LAVA)
    ]
    xs, ys = zip(*standing, strict=True)
    ends = (min(xs) - BESIDE_TILES, max(xs) + 1 + BESIDE_TILES), (min(ys) - OVER_TILES, max(ys) + 1 + UNDER_TILES)
    floor = [(x + 0.5, y + 0.5) for x, y in standing if terrain.at(x, y) == Tile.FLOOR]
    for x, y in (pick(floor, key=lambda spot: spot[axis]) for pick in (min, max) for axis in (0, 1)):
        for aim in ((20, 20), (-20, -20)):
            view = view_of(stage.camera, terrain, x, y, aim)
            for (low, high), (first, last) in zip(ends, (view[::2], view[1::2]), strict=True):
                spare = low - first, last - high
                assert min(spare) > -0.1 or max(spare) < 0.1


def test_a_wizard_thrown_far_off_the_island_stays_in_view(stage):
    left, top, right, bottom = view_of(stage.camera, Terrain(catalog.playable("crypt")), -10, 45)
    assert left + 1 < -10 < right
    assert top < 45 < bottom - 1


def test_a_wizard_thrown_off_the_top_at_full_speed_keeps_its_hat_on_screen(stage):
    camera, terrain = stage.camera, Terrain(catalog.playable("brink"))
    following, me = Following(camera), SimpleNamespace(x=20, y=10)
    for _ in range(40):
        following.update(terrain, [me], {0: me}, (0, 0), (0, 0), TICK_S)
        assert me.y - (camera.y - camera.size_tiles[1] / 2) > OVER_TILES - 0.01
        me.y -= TOP_SPEED_TILES_PER_S * TICK_S
