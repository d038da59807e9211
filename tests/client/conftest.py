import os
import sys

if sys.platform == "linux":  # Elsewhere, a hidden window stands in.
    os.environ["ARCADE_HEADLESS"] = "True"  # arcade reads this once, as it is imported.

import arcade
import numpy as np
import pytest

from client.render.camera import DEFAULT_VIEW_TILES
from client.settings import Settings
from client.window import GameWindow
from shared.base.errors import UserError
from tests.client.pads import Pad


class User:
    """Works the current screen with the events that a real window sends, and draws no frame in between."""

    def __init__(self, window):
        self.window = window

    def send(self, event, *args):
        self.window.dispatch_event(event, *args)
        self.window.dispatch_events()

    def spot(self, label, across=0.5, down=0.5):
        screen = self.window.current_view
        screen.ui.run(screen.build)
        return screen.ui.to_window(*screen.ui.rect_of(label).place(0, 0, across, down).centre)

    def click_at(self, x, y):
        self.send("on_mouse_press", x, y, arcade.MOUSE_BUTTON_LEFT, 0)
        self.send("on_mouse_release", x, y, arcade.MOUSE_BUTTON_LEFT, 0)

    def click(self, label, across=0.5):
        self.click_at(*self.spot(label, across))

    def drag(self, start, end):
        self.send("on_mouse_press", *start, arcade.MOUSE_BUTTON_LEFT, 0)
        self.send("on_mouse_drag", *end, end[0] - start[0], end[1] - start[1], arcade.MOUSE_BUTTON_LEFT, 0)
        self.send("on_mouse_release", *end, arcade.MOUSE_BUTTON_LEFT, 0)

    def press(self, symbol, modifiers=0):
        self.send("on_key_press", symbol, modifiers)
        # For these keys, pyglet's text motion has the number of the key.
        if symbol in (arcade.key.LEFT, arcade.key.RIGHT, arcade.key.UP, arcade.key.DOWN, arcade.key.BACKSPACE):
            self.send("on_text_motion_select" if modifiers & arcade.key.MOD_SHIFT else "on_text_motion", symbol)
        if symbol == arcade.key.ENTER:
            self.send("on_text", "\r")
        self.send("on_key_release", symbol, modifiers)

    def type(self, text):
        for char in text:
            self.send("on_key_press", ord(char.lower()), 0)
            self.send("on_text", char)
            self.send("on_key_release", ord(char.lower()), 0)


@pytest.fixture(scope="session")
def window(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPELLBRINK_HOME", str(tmp_path_factory.mktemp("home")))
        try:
            window = GameWindow(visible=False)
        except UserError as error:
            if sys.platform == "linux":  # There, scripts/test installs a software rasteriser.
                raise
            pytest.skip(str(error))
    yield window
    window.close()


@pytest.fixture
def user(window):
    yield User(window)
    window.hide_view()
    window.apply(Settings())


@pytest.fixture
def plug_in(window):
    """Gives a new stand-in pad each time that it is called."""
    gamepads = window.gamepads
    yield lambda make="Pad": Pad(gamepads, make)
    for pad in gamepads.connected.copy():
        gamepads.on_disconnect(pad.controller)
    gamepads.last_used = None
    gamepads.seat_afresh()


@pytest.fixture
def stage(window):
    """The window's stage, with its clock and its zoom as they start."""
    stage = window.stage
    stage.particles.clear()
    stage.advance(-stage.time_s)
    stage.camera.view_tiles = DEFAULT_VIEW_TILES
    return stage


@pytest.fixture
def picture(window):
    """Runs a drawing function and returns the pixels, as [y, x, channel] from the top left."""

    def take(draw):
        class Drawing(arcade.View):
            def on_draw(self):
                draw()

        window.show_view(Drawing(window))
        pixels = np.asarray(window.capture()).astype(int)
        window.hide_view()
        return pixels

    return take
