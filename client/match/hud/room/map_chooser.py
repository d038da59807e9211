"""The dialog in which a room's leader picks one of their own maps, and sees it go to the server."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from client.match.hud.map_pictures import painting_of
from client.play.game import Game
from client.play.map_upload import MapUpload
from client.render.pictures import Picture
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.pages import Pages
from maps import catalog, file
from shared.base.errors import UserError
from shared.base.text import plain
from shared.wire.messages import Message

_COLUMNS, _ROWS = 4, 2
_SHARED = "Everyone in this room gets a copy, with its script. The server keeps it while the room is open."
_NONE_YET = "You have no maps of your own yet. Make one in the editor, or keep a copy of one from the pause menu."


class MapChooser:
    def __init__(self, game: Game, send: Callable[[Message], None], now: Callable[[], float]) -> None:
        self._game, self._send, self._now = game, send, now
        self._paths = catalog.own_maps()
        self._cards: dict[Path, tuple[str, Future[Picture] | None]] = {}
        self._pages = Pages()
        self._chosen: Path | None = None
        self._upload: MapUpload | None = None
        self._error = ""

    def build(self, ui: Ui) -> bool:
        """Says whether it is done with."""
        is_taken = self._follow_upload()
        rows = min(math.ceil(len(self._paths) / _COLUMNS), _ROWS)
        with ui.dialog("Bring a map of your own", 820, 176 * rows + 64) as dialog:
            cards, footer = dialog.body.rows(None, 56, gap=8)
            words, pager, close = footer.columns(None, 150, 120)
            self._build_cards(ui, cards, rows)
            colour = theme.BAD if self._error else theme.TEXT if self._upload else theme.MUTED
            ui.label(words, self._error or self._remark(), size=theme.SMALL_SIZE, colour=colour, wrap=True)
            self._pages.build_choice(ui, pager.inset(0, 8), "Page of your maps")
            return ui.button(close.inset(0, 6), "Close") or dialog.dismissed or is_taken

    def _remark(self) -> str:
        if self._upload is None:
            return _SHARED if self._paths else _NONE_YET
        share = self._upload.share_sent
        return f"Sending it… {share:.0%}" if share < 1 else "The server is checking it…"

    def _follow_upload(self) -> bool:
        ended = self._upload.advance(self._now()) if self._upload else None
        if ended and ended.error:
            self._fail(ended.error)
        return bool(ended and not ended.error)

    def _build_cards(self, ui: Ui, rect: Rect, rows: int) -> None:
        cells = rect.grid(rows, _COLUMNS, gap=6)
        for cell, path in zip(cells, self._pages.shown(self._paths, _COLUMNS * _ROWS), strict=False):
            if path not in self._cards:
                self._cards[path] = _card(path)
            name, painting = self._cards[path]
            if ui.card(cell, f"Bring {path.stem}", chosen=path == self._chosen, enabled=self._upload is None)[0]:
                self._begin(path)
            picture, title = cell.inset(6).rows(None, 26, gap=0)
            if painting and painting.done():
                ui.picture(picture, painting.result())
            else:
                ui.icon(picture.place(56, 56), "map", theme.DISABLED)
            ui.label(title, name, size=16, bold=True, align="centre")

    def _begin(self, path: Path) -> None:
        self._chosen, self._error = path, ""
        try:
            self._upload = MapUpload(file.load(path), self._game, self._send, self._now())
        except UserError as error:
            self._fail(str(error).removeprefix(f"{path}: "))

    def _fail(self, cause: str) -> None:
        self._upload, self._chosen, self._error = None, None, plain(f"It was not taken: {cause}")


def _card(path: Path) -> tuple[str, Future[Picture] | None]:
    try:
        arena = file.load(path)
    except UserError:
        return plain(path.name), None
    return arena.name or "Untitled", painting_of(arena)
