import math

import numpy as np
import pytest

from client.render import font
from client.render.camera import Projection
from client.render.colours import WHITE


@pytest.fixture
def drawn(window, picture):
    """What a function queues, on black, with a unit of one pixel."""

    def take(queue):
        def draw():
            window.ctx.active_framebuffer.clear(color=(0, 0, 0, 255))
            queue(window.ui_shapes)
            window.ui_shapes.draw(Projection(0, 0, 1, 1280, 720))

        return picture(draw)

    return take


@pytest.mark.parametrize(
    ("queue", "area"),
    [
        (lambda it: it.circle(200, 200, 100, WHITE), math.pi * 100**2),
        (lambda it: it.ring(200, 200, 100, 20, WHITE), math.pi * (100**2 - 80**2)),
        (lambda it: it.ngon(200, 200, 100, 6, WHITE, angle=1), 1.5 * math.sqrt(3) * 100**2),
        (lambda it: it.pie(200, 200, 100, 1, 5, WHITE), 2.5 * 100**2),
        (lambda it: it.arc(200, 200, 100, 20, 1, 2, WHITE), 100**2 - 80**2),
        (lambda it: it.rect(100, 100, 200, 50, WHITE, radius=10, angle=0.3), 10_000 - (4 - math.pi) * 100),
        (lambda it: it.line(100, 100, 400, 500, 10, WHITE), 5000 + math.pi * 25),
        (lambda it: it.triangle((100, 100), (300, 100), (150, 200), WHITE), 10_000),
        (lambda it: it.triangle((100, 100), (150, 200), (300, 100), WHITE), 10_000),
    ],
)
def test_a_shape_covers_its_area(drawn, queue, area):
    assert drawn(queue)[..., 0].sum() / 255 == pytest.approx(area, rel=0.01)


def test_angles_turn_clockwise_from_the_right(drawn):
    rows, columns = np.nonzero(drawn(lambda it: it.pie(200, 200, 100, 0, math.pi / 2, WHITE))[..., 0] > 128)
    assert min(rows) == min(columns) == 200


def test_later_shapes_cover_earlier_text_and_glows_add(drawn):
    def queue(shapes):
        shapes.text("Hidden", 200, 200, 30, WHITE)
        shapes.rect(100, 100, 200, 200, (0, 0, 200))
        shapes.glow(200, 200, 80, (255, 0, 0))

    pixels = drawn(queue)
    assert not pixels[..., 1].any()
    assert pixels[200, 200, 0] > 240
    assert pixels[200, 200, 2] == 200


def test_latin_greek_and_cyrillic_letters_have_glyphs(drawn):
    assert len({drawn(lambda it, char=char: it.text(char, 99, 99, 30, WHITE)).sum() for char in "éΩЖ\U0010ffff"}) == 4


def test_text_stays_right_and_gl_objects_stay_flat_after_more_text_than_the_atlas_holds(window, drawn):
    def sample(shapes):
        shapes.text("Moss", 200, 200, 30, WHITE)

    before = drawn(sample)
    textures_made = window.ctx.stats.texture[0]
    for number in range(40):
        window.ui_shapes.text(f"Wj {number:04}", 0, 0, 400, WHITE)
        window.ui_shapes.draw(Projection(0, 0, 1, 1280, 720))
    assert window.ctx.stats.texture[0] == textures_made
    assert before.any()
    assert (drawn(sample) == before).all()


def test_wrapped_text_fits_its_width_and_loses_nothing():
    text = "Lava rises soon\n" + "w" * 40 + " so walk inwards"
    lines = font.wrapped(text, 120, 17, False)
    assert all(font.width(line, 17, False) <= 120 for line in lines)
    assert "".join(lines).replace(" ", "") == "".join(text.split())
    assert "inwards" in lines[-1]


def test_text_that_is_too_long_ends_in_an_ellipsis():
    assert font.shortened("Wren", 120, 17, False) == "Wren"
    shortened = font.shortened("Wren the extremely long-winded", 120, 17, False)
    assert shortened.endswith("…")
    assert 100 < font.width(shortened, 17, False) <= 120
