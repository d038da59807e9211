"""The editor in a real window, worked by keyboard and mouse."""

import numpy as np

from maps import file
from maps.tiles import Tile

# A new map is 32×28, and fills the room between the panels with tiles of 20 pixels.
MAP_LEFT_PX, MAP_TOP_PX, TILE_PX = 244, 110, 20
PLAYTEST_BUTTON = 1115, 24


def pixel_of(x, y):
    return MAP_LEFT_PX + x * TILE_PX + TILE_PX // 2, MAP_TOP_PX + y * TILE_PX + TILE_PX // 2


def test_draw_with_symmetry_undo_save_reopen_playtest_and_return(desktop):
    path = desktop.home / "maps" / "brook.toml"

    def stroke(start, end):
        desktop.xdo("mousemove", *pixel_of(*start), "mousedown", 1, "mousemove", *pixel_of(*end), "mouseup", 1)

    def saved(tile):
        return {(x, y) for y, x in np.argwhere(file.load(path).grid == tile).tolist()}

    def editor_is_showing():
        return desktop.shows_main_button(PLAYTEST_BUTTON)

    def is_ice_on_screen(x, y):
        red, _, blue = desktop.screenshot().getpixel(pixel_of(x, y))[:3]
        return blue > 170 and blue > red + 50

    game = desktop.start("edit")
    desktop.wait_for(editor_is_showing)
    desktop.xdo("key", "2")
    stroke((11, 10), (12, 10))
    stroke((14, 5), (14, 7))
    desktop.xdo("key", "ctrl+z", "ctrl+s", "type", "Brook")
    desktop.xdo("key", "Return")
    desktop.wait_for(path.exists)
    walls = {(x, y) for x in (11, 12, 19, 20) for y in (10, 17)}
    assert (saved(Tile.WALL), file.load(path).name) == (walls, "Brook")

    # A new map, then the first card of the Open dialog, which is the one just saved.
    desktop.xdo("key", "ctrl+n", "Return", "ctrl+o", "Return", "4")
    stroke((13, 12), (13, 12))
    desktop.wait_for(lambda: is_ice_on_screen(18, 15))
    stroke((6, 12), (6, 12))

    desktop.xdo("key", "F5")
    desktop.wait_for(lambda: not editor_is_showing())
    desktop.wait_for(lambda: health_bars_are_showing(desktop.screenshot()))
    assert saved(Tile.ICE) == set()
    desktop.xdo("key", "Escape")
    desktop.wait_for(editor_is_showing)
    assert is_ice_on_screen(18, 15)

    desktop.xdo("key", "ctrl+z", "ctrl+s")
    assert desktop.wait_for(lambda: saved(Tile.ICE)) == {(x, y) for x in (13, 18) for y in (12, 15)}
    assert saved(Tile.WALL) == walls
    assert game.poll() is None


def health_bars_are_showing(screenshot):
    """More of their green than one wizard's bar has."""
    return (np.asarray(screenshot)[..., :3] == (118, 232, 118)).all(axis=2).sum() > 250
