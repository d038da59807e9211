"""The wizards' drawings: their colours, hats, eyes and shadows, at any size."""

import itertools
import math
from typing import get_args

import numpy as np
import pytest
from PIL import Image

from client.characters import arena, poses
from client.characters.figure import Finish, draw_bust, draw_figure
from client.characters.outfit import Outfit
from client.characters.stance import Feeling, Pose, Stance
from client.render.camera import Projection
from client.render.cutouts import PICTURE, TABLE
from scripts.art.cutouts import baking
from shared.sim.units import WIZARD_RADIUS
from shared.wire.costume import HATS

GREEN = (0, 255, 0)
BACKDROP = (255, 0, 255)


@pytest.fixture
def drawn(window, picture):
    """Gives the pixels of what a function queues, over a colour that no wizard has."""

    def draw(queue):
        def on_backdrop():
            window.ctx.active_framebuffer.clear(color=BACKDROP)
            queue(window.ui_shapes)
            window.ui_shapes.draw(Projection(0, 0, 1, 1280, 720))

        return picture(on_backdrop)

    return draw


@pytest.fixture
def each_drawn(drawn):
    """One square of 140 pixels for each thing. `queue` is given the shapes, the square's middle and the thing."""

    def draw(things, queue):
        corners = [(place % 9 * 140, place // 9 * 140) for place in range(len(things))]
        pixels = drawn(
            lambda it: [queue(it, x + 70, y + 70, thing) for (x, y), thing in zip(corners, things, strict=True)]
        )
        return [pixels[y : y + 140, x : x + 140] for x, y in corners]

    return draw


def covered(pixels):
    return (pixels != BACKDROP).any(axis=-1)


def matching(pixels, colour):
    return (abs(pixels - colour) < 12).all(axis=-1)


def least_difference(masks):
    return min((one != other).sum() for one, other in itertools.combinations(masks, 2))


def test_the_bundled_cutouts_are_what_the_drawings_make():
    table, picture = baking.bake()
    assert TABLE.read_text() == table
    with Image.open(PICTURE) as bundled:
        assert abs(np.asarray(bundled).astype(int) - np.asarray(picture)).max() <= 1


def test_every_hat_wears_the_players_colour_and_has_an_outline_of_its_own(each_drawn):
    heads = each_drawn(HATS, lambda it, x, y, hat: draw_bust(it, x, y + 25, 1, Outfit(GREEN, hat), Stance()))
    hats = [head[:80] for head in heads]
    assert min(matching(hat, GREEN).sum() for hat in hats) > 150
    assert least_difference([covered(hat) for hat in hats]) > 300


def test_every_pose_and_every_feeling_looks_different(each_drawn):
    outfit = Outfit(GREEN)
    figures = each_drawn(
        get_args(Pose), lambda it, x, y, pose: draw_figure(it, x, y + 50, 100, outfit, poses.stance(pose))
    )
    faces = each_drawn(get_args(Feeling), lambda it, x, y, mood: draw_bust(it, x, y, 1, outfit, Stance(feeling=mood)))
    assert least_difference([covered(figure) for figure in figures]) > 300
    assert least_difference([face[58:85].min(axis=-1) > 200 for face in faces]) > 30


def test_a_bent_hat_is_not_cut_off(each_drawn):
    """Bending only turns each ring round the brow, so a hat keeps its area."""

    def bent(shapes, x, y, trail):
        draw_bust(shapes, x, y + 25, 1, Outfit(GREEN, "stovepipe"), Stance(trail=trail))

    straight, *others = (matching(head, GREEN).sum() for head in each_drawn((0, -0.65, 0.65), bent))
    assert others == pytest.approx([straight] * 2, rel=0.06)


@pytest.mark.parametrize("height", [50, 600])
def test_an_edge_is_a_pixel_wide_at_any_size(drawn, height):
    pixels = drawn(lambda it: draw_figure(it, 640, 700, height, Outfit(GREEN), Stance(), Finish(lambda _: (0, 0, 0))))
    row = pixels[700 - round(0.39 * height), :640, 0]
    assert row.min() == 0
    assert ((row > 0) & (row < 255)).sum() <= 1


def test_a_flash_whitens_all_but_the_outline_and_the_face(each_drawn):
    plain, flashing = each_drawn(
        (0, 1),
        lambda it, x, y, white: draw_figure(it, x, y + 50, 100, Outfit(GREEN), Stance(), Finish(whiteness=white)),
    )
    assert matching(flashing, (255, 255, 255))[matching(plain, GREEN)].all()
    assert matching(flashing, (28, 18, 56)).sum() == pytest.approx(matching(plain, (28, 18, 56)).sum(), rel=0.15)


@pytest.mark.parametrize("size", [0.6, 1, 2])
def test_the_shadow_is_exactly_the_hitbox(window, picture, size):
    def draw():
        window.ctx.active_framebuffer.clear(color=BACKDROP)
        arena.draw_shadow(window.ui_shapes, 3, 3, size, GREEN, is_mine=False)
        window.ui_shapes.draw(Projection(0, 0, 100, 1280, 720))

    ys, xs = np.nonzero(covered(picture(draw)))
    assert (xs.mean(), ys.mean()) == pytest.approx((299.5, 299.5), abs=0.1)
    assert math.sqrt(len(xs) / math.pi) == pytest.approx(100 * WIZARD_RADIUS * size, abs=0.6)


def test_the_pupils_go_the_way_of_the_gaze(each_drawn):
    gazes = [(math.cos(eighth * math.tau / 8), math.sin(eighth * math.tau / 8)) for eighth in range(8)]

    def look(shapes, x, y, gaze):
        draw_bust(shapes, x, y, 2, Outfit(GREEN, "moon"), poses.stance("idle", gaze=gaze))

    for (right, down), head in zip(gazes, each_drawn(gazes, look), strict=True):
        ys, xs = np.nonzero(matching(head[45:100], (255, 255, 255)))
        # The whites are left on the far side of the box round them.
        away = (xs.min() + xs.max()) / 2 - xs.mean(), (ys.min() + ys.max()) / 2 - ys.mean()
        assert (away[0] * right + away[1] * down) / math.hypot(*away) > 0.85
