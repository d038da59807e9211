"""The game's one window. It owns what outlasts a screen: the GPU resources, the sound, the settings and the gamepad."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import arcade
from PIL import Image

from client.audio.engine import Audio
from client.gamepad import Gamepad
from client.render.lettering import Lettering
from client.render.shapes import Shapes
from client.render.stage import Stage
from client.settings import Settings, load_settings, save_settings
from shared.base.errors import UserError

MINIMUM_SIZE = 1024, 600


class AwaitedKey(NamedTuple):
    name: str
    take: Callable[[int | str], None]
    """Is given a key's symbol, or a mouse button's name."""


class GameWindow(arcade.Window):
    def __init__(self, width: int = 1280, height: int = 720, *, visible: bool = True, vsync: bool = True) -> None:
        self.awaited_key: AwaitedKey | None = None
        """While it is set, the next key or click goes to it and to no screen."""
        self.settings, self.notice = load_settings()
        # Shapes smooth their own edges, and multisampling triples the cost of a frame on a software rasteriser.
        super().__init__(width, height, "Spellbrink", resizable=True, antialiasing=False, visible=visible, vsync=vsync)
        self.set_minimum_size(*MINIMUM_SIZE)
        lettering = Lettering(self.ctx)
        self.stage = Stage(self, lettering)
        self.ui_shapes = Shapes(self.ctx, lettering)
        self.gamepad = Gamepad(self._on_pad_button)
        self.audio = Audio()
        self._is_shown = visible
        self._size_as_window = width, height
        if visible:
            self.gamepad.watch()
        self.apply(self.settings)

    def apply(self, settings: Settings) -> None:
        self.settings = settings
        self.stage.set_quality(settings.quality)
        self.stage.calm = settings.reduced_motion
        self.audio.set_volumes(settings.music_volume * self._is_shown, settings.effects_volume * self._is_shown)
        if self._is_shown and settings.fullscreen != self.fullscreen:
            # Not from inside an event of the window that this replaces.
            arcade.schedule_once(lambda _: self._fill_screen(self.settings.fullscreen), 0)

    def _fill_screen(self, wanted: bool) -> None:
        """Left to itself, pyglet returns to the size that the window was made with."""
        if wanted and not self.fullscreen:
            self._size_as_window = self.get_size()
            self.set_fullscreen(True)
        elif self.fullscreen and not wanted:
            self.set_fullscreen(False, width=self._size_as_window[0], height=self._size_as_window[1])

    def save_settings(self) -> None:
        save_settings(self.settings)

    def remember(self, **changes: object) -> None:
        """For a change that is not worth a complaint if it cannot be saved."""
        self.apply(self.settings.changed(**changes))
        with contextlib.suppress(UserError):
            self.save_settings()

    def take_notice(self) -> str:
        notice, self.notice = self.notice, ""
        return notice

    def offer_key(self, symbol_or_button: int | str) -> bool:
        """Says whether it was awaited."""
        awaited, self.awaited_key = self.awaited_key, None
        if awaited:
            awaited.take(symbol_or_button)
        return awaited is not None

    def on_update(self, delta_time: float) -> None:
        if playlist := getattr(self.current_view, "playlist", None):
            self.audio.play_music(playlist)
        self.audio.update(delta_time)

    def close(self) -> None:
        self.audio.close()
        super().close()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.F11:
            self.remember(fullscreen=not self.fullscreen)

    def _on_pad_button(self, button: str, down: bool) -> None:
        if handler := getattr(self.current_view, "on_pad_button", None):
            handler(button, down)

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
