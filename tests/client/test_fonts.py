"""These need a font for Chinese, Japanese and Korean, and one for emoji, as every desktop has."""

import pytest

from client.render import font

BOX = "\U0010fffd"


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("char", ["魔", "ま", "마", "🧙", "🔥"])
def test_a_character_that_the_bundled_font_lacks_comes_from_the_system(char, bold):
    ink = font.ink(char, 20, bold, 0)
    assert ink.mask != font.ink(BOX, 20, bold, 0).mask
    assert ink.mask.getextrema()[1] > 150
    assert 12 < ink.mask.height < 30
    assert font.width(char, 20, bold) == pytest.approx(22, abs=7)


@pytest.mark.parametrize("stroke_px", [0, 2])
def test_a_line_in_several_fonts_is_drawn_as_wide_as_it_is_measured(stroke_px):
    line = "Zoé 魔法使い🔥H"
    ink = font.ink(line, 20, False, stroke_px)
    assert ink.left + ink.mask.getbbox()[2] == pytest.approx(font.width(line, 20, False) + stroke_px, abs=3)


def test_an_emoji_s_modifiers_leave_no_box():
    assert font.ink("👍🏽\ufe0f", 20, False, 0) == font.ink("👍", 20, False, 0)
    assert font.width("\ufe0f", 20, False) == 0
