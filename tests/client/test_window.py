from itertools import pairwise
from random import Random

import pytest

from client.frames import Pace
from client.window import fitted


@pytest.mark.parametrize(
    ("magnification", "room", "size"),
    [(1, (1904, 1001), (1280, 720)), (1.5, (1898, 952), (1692, 952)), (2, (3814, 2000), (2560, 1440))],
)
def test_the_window_is_magnified_as_far_as_the_desktop_has_room(magnification, room, size):
    assert fitted((1280, 720), magnification, room) == size


def test_the_viewport_follows_a_change_of_pixel_density(window, user, monkeypatch):
    with monkeypatch.context() as retina:
        retina.setattr(window, "get_pixel_ratio", lambda: 2)
        user.send("on_scale", 2, 144)
    in_pixels = window.ctx.screen.viewport
    user.send("on_scale", 1, 72)
    assert in_pixels == (0, 0, 2 * window.width, 2 * window.height)


@pytest.mark.parametrize("rate_hz", [59.94, 144, 240])
def test_frames_keep_the_screen_s_rate_though_the_timer_is_always_late(rate_hz):
    pace, rng, starts = Pace(rate_hz), Random(1), [100.0]
    for _ in range(1000):
        starts.append(pace.next_due(starts[-1]) + rng.uniform(0, 0.001))
    assert 1000 / (starts[-1] - starts[0]) == pytest.approx(rate_hz, rel=0.01)
    assert all(after - before == pytest.approx(1 / rate_hz, abs=0.0011) for before, after in pairwise(starts))


def test_with_vsync_the_timer_never_holds_a_frame_back():
    pace = Pace(144)
    assert all(pace.next_due(100 + frame / 144) < 100 + (frame + 1) / 144 for frame in range(1000))


def test_frames_do_not_hurry_after_a_stall():
    pace = Pace(60)
    pace.next_due(100)
    assert pace.next_due(101) == pytest.approx(101 + 1 / 60, abs=0.001)
