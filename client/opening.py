"""Opens the window. arcade decides between a window and no display as it is imported, so this imports it late."""

from typing import TYPE_CHECKING

import pyglet

from client.audio.probing import quiet_probing
from client.system.graphics import explaining_no_graphics

if TYPE_CHECKING:
    from client.window import GameWindow


def open_window(*size: int, visible: bool) -> "GameWindow":
    pyglet.options.debug_gl = False  # Or it asks the driver for errors after every call.
    with explaining_no_graphics(), quiet_probing():
        import arcade  # noqa: F401 (it loads the system's OpenGL)
    from client.window import GameWindow

    return GameWindow(*size, visible=visible)
