"""Lights, themes and decals in the editor."""

import numpy as np

from maps.features import Decal, Light
from tests.client.map_maker import FIELD, RIGHT, maker, slide

__all__ = ["maker"]


def test_lights_are_placed_dragged_and_deleted_with_their_twins(maker):
    maker.click("Mirror across")
    maker.keys("T")
    maker.stroke((3, 4))
    maker.stroke((3, 4), (5, 6))
    assert maker.arena.lights == (Light(5, 6), Light(14, 6))
    maker.stroke((14, 6), button=RIGHT)
    assert maker.arena.lights == ()


def test_a_slider_tunes_the_last_light_and_its_twins_as_one_step_and_the_next_is_like_it(maker):
    maker.click("Mirror across")
    maker.keys("T")
    maker.stroke((2, 2))
    maker.stroke((3, 8), (4, 8))
    placed = maker.arena
    slide(maker, "Radius", 0.1, 0.5, 0.999)
    assert [light.radius for light in maker.arena.lights] == [8, 8, 24, 24]
    maker.keys("Ctrl+Z")
    assert maker.arena == placed
    maker.keys("Ctrl+Y")
    maker.stroke((6, 12))
    assert maker.arena.lights[-1] == Light(13, 12, radius=24)


def test_the_next_light_can_be_tuned_without_changing_the_last(maker):
    maker.keys("T")
    maker.stroke((2, 2))
    maker.click("Next light")
    slide(maker, "Hue", 0)
    slide(maker, "Richness", 0.999)
    maker.stroke((8, 8))
    assert maker.arena.lights == (Light(2, 2), Light(8, 8, "ff0000"))


def test_ambient_light_shows_while_its_slider_is_still_held(maker):
    def brightness():
        return np.asarray(maker.user.window.capture())[300:400, 400:500].mean()

    maker.keys("A")
    bright = brightness()
    slide(maker, "Ambient level", 0.9, 0.1, release=False)
    assert brightness() < bright / 2
    assert not maker.bench.history.can_undo


def test_a_hue_chosen_for_white_ambient_light_is_kept_until_it_has_some_richness(maker):
    maker.keys("A")
    slide(maker, "Ambient hue", 0.66)
    slide(maker, "Ambient richness", 0.999)
    red, green, blue = bytes.fromhex(maker.arena.ambient)
    assert max(red, green) < 40 < blue


def test_choosing_a_theme_can_be_undone(maker):
    maker.keys("A")
    maker.click("Glacier")
    assert maker.arena.theme == "glacier"
    maker.keys("Ctrl+Z")
    assert maker.arena == FIELD


def test_decals_go_on_ground_one_to_a_tile_and_the_right_button_takes_them_off(maker):
    maker.stroke((3, 1))
    maker.keys("D")
    maker.stroke((1, 1), (5, 1))
    maker.click("Moss")
    maker.stroke((2, 1))
    maker.stroke((5, 1), button=RIGHT)
    assert set(maker.arena.decals) == {Decal(1, 1, "crack"), Decal(2, 1, "moss"), Decal(4, 1, "crack")}


def test_lights_and_decals_are_flipped_and_copied_with_their_tiles(maker):
    maker.bench.history.commit("Dress", FIELD.changed(lights=[Light(1, 2, "ff0000")], decals=[Decal(2, 2, "rune")]))
    maker.keys("X", "M")
    maker.stroke((16, 1), (18, 3))
    maker.keys("Ctrl+C", "Ctrl+V")
    maker.stroke((8, 8))
    assert maker.arena.lights == (Light(18, 2, "ff0000"), Light(9, 8, "ff0000"))
    assert maker.arena.decals == (Decal(17, 2, "rune"), Decal(8, 8, "rune"))
