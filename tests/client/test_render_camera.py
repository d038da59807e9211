from types import SimpleNamespace

import pytest

from client.render.camera import Camera


def surface(width, height, density=1):
    return SimpleNamespace(
        get_size=lambda: (width, height), get_framebuffer_size=lambda: (width * density, height * density)
    )


@pytest.mark.parametrize("shape", [(1024, 600), (1280, 720), (1367, 769), (1440, 900, 2), (3840, 2160)])
def test_every_window_shows_the_same_height_of_the_world_around_the_camera(shape):
    camera = Camera(surface(*shape), 10.3, 7.7)
    width, height = shape[:2]
    assert camera.to_world(width / 2, height / 2) == pytest.approx((10.3, 7.7), abs=0.03)
    assert camera.to_world(0, 0)[1] - camera.to_world(0, height)[1] == pytest.approx(24, rel=0.02)


@pytest.mark.parametrize("view_tiles", [4, 24, 31.7, 300])
def test_to_screen_undoes_to_world_at_any_zoom(view_tiles):
    camera = Camera(surface(1440, 900, 2), 100.37, 55.11, view_tiles)
    assert camera.to_screen(*camera.to_world(123, 456)) == pytest.approx((123, 456))


def test_tile_edges_fall_on_whole_pixels():
    x, y = Camera(surface(1367, 769), 10.337, 7.713).to_screen(3, 19)
    assert (x, y) == (round(x), round(y))
