"""Someone at the editor, for the tests that use its real screen."""

import arcade
import numpy as np
import pytest

from client.editor import shortcuts
from client.editor.screen import EditorScreen
from maps import catalog
from maps.model import Arena
from maps.tiles import Tile

LEFT, RIGHT = arcade.MOUSE_BUTTON_LEFT, arcade.MOUSE_BUTTON_RIGHT
FIELD = Arena(name="Field", width=20, height=16, tiles=bytes([Tile.FLOOR]) * 320, spawns=((0, 15), (19, 15)))


class Maker:
    """Someone at the editor, who aims at tiles."""

    def __init__(self, user):
        self.user, self.click, self.type = user, user.click, user.type
        self.left = False

    def start(self, name):
        self.screen = EditorScreen(self.user.window, name, lambda: setattr(self, "left", True))
        self.bench = self.screen.bench
        self.user.window.show_view(self.screen)

    @property
    def arena(self):
        return self.bench.history.shown

    def where(self, tile):
        return {(x, y) for y, x in np.argwhere(self.arena.grid == tile).tolist()}

    def keys(self, *chords):
        for chord in chords:
            self.user.press(*shortcuts.chord(chord))

    def at(self, x, y):
        return self.bench.viewport.camera.to_screen(x + 0.5, y + 0.5)

    def stroke(self, *spots, button=LEFT, modifiers=0, release=True):
        self.user.send("on_mouse_press", *self.at(*spots[0]), button, modifiers)
        for spot in spots[1:]:
            self.user.send("on_mouse_drag", *self.at(*spot), 0, 0, button, modifiers)
        if release:
            self.user.send("on_mouse_release", *self.at(*spots[-1]), button, modifiers)

    def dialog(self):
        self.screen.ui.run(self.screen.build)
        return self.screen.ui.input.open_dialog


@pytest.fixture
def maker(user, tmp_path, monkeypatch):
    monkeypatch.setenv("SPELLBRINK_HOME", str(tmp_path))
    catalog.keep_copy(FIELD)
    maker = Maker(user)
    maker.start("field")
    maker.click("No symmetry")
    yield maker
    maker.bench.document.discard_autosave()


def slide(maker, label, *shares, release=True):
    maker.user.send("on_mouse_press", *maker.user.spot(label, shares[0]), LEFT, 0)
    for share in shares[1:]:
        maker.user.send("on_mouse_drag", *maker.user.spot(label, share), 0, 0, LEFT, 0)
    if release:
        maker.user.send("on_mouse_release", *maker.user.spot(label, shares[-1]), LEFT, 0)
        maker.dialog()
