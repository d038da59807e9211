"""Pictures of the maps on offer. Each is asked for when it is first wanted, and painted off the main thread."""

import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
from PIL import Image, ImageEnhance, ImageFilter

from client.play.game import Game
from client.render.pictures import Picture
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps import picture
from maps.model import Arena
from maps.tiles import Tile
from shared.wire.messages import AskPreview, MapPreview, Message

_SIDE_PX = 448
_ASK_AGAIN_S = 3
_MOST_KEPT = 32
_PAINTER = ThreadPoolExecutor(1, "map pictures")


class MapPictures:
    def __init__(self, game: Game, send: Callable[[Message], None]) -> None:
        self._game, self._send = game, send
        self._asked_s: dict[str, float] = {}
        self._paintings: dict[str, tuple[MapPreview, Future[Picture]]] = {}

    def draw(self, ui: Ui, rect: Rect, name: str) -> None:
        if not ui.drawing:
            return
        if painted := self.picture_of(name, ui.window.stage.time_s):
            ui.picture(rect, painted)
        else:
            ui.icon(rect.place(rect.width / 2, rect.height / 2), "map", theme.DISABLED)
        if (preview := self._game.previews.get(name)) and preview.is_example:
            ui.icon(rect.place(rect.height * 0.4, rect.height * 0.4), "twists/random_spells")

    def picture_of(self, name: str, now_s: float) -> Picture | None:
        preview, known = self._game.previews.get(name), self._paintings.get(name)
        if preview is None and now_s >= self._asked_s.get(name, -math.inf) + _ASK_AGAIN_S:
            self._asked_s[name] = now_s
            self._send(AskPreview(map=name))
        elif preview and (known is None or (known[0] is not preview and known[0] != preview)):
            self._paintings[name] = known = preview, painting_of(_arena_of(preview))
            if len(self._paintings) > _MOST_KEPT:
                del self._paintings[next(iter(self._paintings))]
        return known[1].result() if known and known[1].done() else None


def painting_of(arena: Arena) -> Future[Picture]:
    return _PAINTER.submit(_paint, arena)


def _arena_of(preview: MapPreview) -> Arena:
    drawn = preview.model_dump(exclude={"type", "map", "is_example"})
    return Arena.model_validate(drawn | {"height": len(preview.tiles) // preview.width})


def _paint(arena: Arena) -> Picture:
    """The void is clear, and the lava glows into it."""
    tile_px = min(picture.fitting_tile_px(arena, _SIDE_PX), 16)
    island = ImageEnhance.Color(picture.render(arena, tile_px)).enhance(1.25).convert("RGBA")
    tiles = np.pad(arena.grid, 1).repeat(tile_px, axis=0).repeat(tile_px, axis=1)
    island.putalpha(Image.fromarray(((tiles != Tile.VOID) * 255).astype(np.uint8)))
    glow = Image.new("RGBA", island.size, (255, 110, 30))
    glow.putalpha(
        Image.fromarray(((tiles == Tile.LAVA) * 220).astype(np.uint8)).filter(ImageFilter.GaussianBlur(tile_px * 0.6))
    )
    return Picture(Image.alpha_composite(glow, island))
