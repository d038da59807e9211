"""The game's one window. It owns what outlasts a screen: the GPU resources, sound, settings, files and gamepads."""

import contextlib
import functools
import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import arcade
import pyglet
from PIL import Image
from pyglet.image import ImageData

from client.audio.engine import Audio
from client.frames import Frames
from client.gamepad import Gamepad, Gamepads
from client.record.keeper import RecordKeeper
from client.render.gpu import ASSETS, begin_blending
from client.render.inset import Inset
from client.render.layer import Layer
from client.render.lettering import Lettering
from client.render.stage import Stage
from client.replays.shelf import Shelf
from client.settings import Settings, load_settings, save_settings
from client.system.graphics import explaining_no_graphics
from shared.base.errors import UserError

if sys.platform == "win32":
    from client.system.windows import SystemWindow
elif sys.platform == "darwin":
    from client.system.macos import SystemWindow
elif TYPE_CHECKING or not arcade.headless:
    from client.system.x11 import SystemWindow
else:
    from client.system.plain import PlainWindow as SystemWindow

MINIMUM_SIZE = 1024, 600

_TITLE = "Spellbrink"


def fitted(size: tuple[int, int], magnification: float, room: tuple[int, int]) -> tuple[int, int]:
    """The size as magnified, or as much of that as there is room for, in the same proportions."""
    factor = min(magnification, room[0] / size[0], room[1] / size[1])
    return round(size[0] * factor), round(size[1] * factor)


class AwaitedKey(NamedTuple):
    name: str
    take: Callable[[int | str], None]
    """Is given a key's symbol, or a mouse button's name."""


class GameWindow(SystemWindow):
    def __init__(self, width: int = 1280, height: int = 720, *, visible: bool = True, vsync: bool = True) -> None:
        self.awaited_key: AwaitedKey | None = None
        """While it is set, the next key or click goes to it and to no screen."""
        self._failure: BaseException | None = None
        with explaining_no_graphics():
            if visible:
                screen = pyglet.display.get_display().get_default_screen()
                width, height = fitted((width, height), self.magnification(screen), self.room_on(screen))
            # Shapes smooth their own edges, and multisampling triples the cost of a frame on a software rasteriser.
            super().__init__(width, height, _TITLE, resizable=True, antialiasing=False, visible=visible, vsync=vsync)
        self.set_minimum_size(min(MINIMUM_SIZE[0], width), min(MINIMUM_SIZE[1], height))
        self.layout = self.read_layout()
        self.settings, self.notice = load_settings(self.layout, self.place_of_code)
        self.record = RecordKeeper()
        self.replays = Shelf()
        self.notice = f"{self.notice}\n{self.record.notice}".strip()
        begin_blending(self.ctx)
        lettering = self._lettering = Lettering(self.ctx)
        self.stage = Stage(self, lettering)
        self.ui_shapes = Layer(self.ctx, lettering)
        self.gamepads = Gamepads(self._on_pad_button)
        self.audio = Audio()
        self._is_shown = visible
        if visible:
            self.gamepads.watch()
            self._show_icon()
        self.apply(self.settings)

    @functools.cached_property
    def inset(self) -> Inset:
        return Inset(self.ctx, self._lettering)

    def _show_icon(self) -> None:
        with Image.open(ASSETS / "icon.png") as icon:
            pictures = [icon.resize((side, side), Image.Resampling.LANCZOS) for side in self.ICON_SIDES_PX]
        self.set_icon(*(ImageData(it.width, it.height, "RGBA", it.tobytes(), -4 * it.width) for it in pictures))

    def play(self) -> None:
        """Runs until the game ends. However it ends, the screen is told, and so can keep what is not saved."""
        gc.freeze()  # What is loaded by now stays for good, and looking through it would cost a frame 80 ms.
        try:
            Frames(self).run()
        finally:
            self.close()
        if self._failure:
            raise self._failure

    def dispatch_event(self, *event: Any) -> None:
        """On Windows and macOS events come through C, which would swallow an error. So `play` raises it instead."""
        try:
            super().dispatch_event(*event)
        except BaseException as error:
            if not pyglet.app.event_loop.is_running:
                raise
            self._failure = self._failure or error
            arcade.exit()

    def apply(self, settings: Settings) -> None:
        self.settings = settings
        self.stage.set_quality(settings.quality)
        self.stage.calm = settings.reduced_motion
        self.audio.set_volumes(settings.music_volume * self._is_shown, settings.effects_volume * self._is_shown)
        if self._is_shown and settings.fullscreen != self.fullscreen:
            # Not from inside an event of the window that this replaces.
            arcade.schedule_once(self._follow_fullscreen_setting, 0)

    def _follow_fullscreen_setting(self, _: float) -> None:
        self.set_fullscreen(self.settings.fullscreen)
        self._show_icon()  # On Linux, that made a new window.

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
        if not self.closed:
            self.hide_view()
            self.audio.close()
            self.record.close()
            super().close()

    def follow_layout(self) -> None:
        """The user may switch layouts at any time, and pyglet does not report it."""
        self.layout = self.read_layout()

    def on_activate(self) -> None:
        self.follow_layout()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.F11:
            self.remember(fullscreen=not self.fullscreen)

    def _on_pad_button(self, pad: Gamepad, button: str, down: bool) -> None:
        if down:
            self.gamepads.last_used = pad
        if handler := getattr(self.current_view, "on_pad_button", None):
            handler(pad, button, down)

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
