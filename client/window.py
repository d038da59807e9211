"""The game's one window. It owns the GPU resources, so that changing screens builds none."""

from pathlib import Path

import arcade
from PIL import Image

from client.render.lettering import Lettering
from client.render.shapes import Shapes
from client.render.stage import Stage

MINIMUM_SIZE = 1024, 600


class GameWindow(arcade.Window):
    def __init__(self, width: int = 1280, height: int = 720, *, visible: bool = True, vsync: bool = True) -> None:
        # Shapes smooth their own edges, and multisampling triples the cost of a frame on a software rasteriser.
        super().__init__(width, height, "Spellbrink", resizable=True, antialiasing=False, visible=visible, vsync=vsync)
        self.set_minimum_size(*MINIMUM_SIZE)
        lettering = Lettering(self.ctx)
        self.stage = Stage(self, lettering)
        self.ui_shapes = Shapes(self.ctx, lettering)

    def capture(self) -> Image.Image:
        """Draws the current screen into a picture. A hidden or covered window's own pixels are undefined."""
        size = self.get_framebuffer_size()
        target = self.ctx.framebuffer(color_attachments=[self.ctx.texture(size)])
        with target.activate():
            (self.current_view or self).on_draw()
            pixels = target.read(components=4)
        return Image.frombytes("RGBA", size, pixels).convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def save_screenshot(self, path: Path | str) -> None:
        self.capture().save(path, "PNG")
