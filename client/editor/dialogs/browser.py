"""The dialog that opens a map: a page of thumbnails, and a field for any other file."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from client.editor import icons
from client.editor.workbench import Workbench, capitalised
from client.render.pictures import Picture
from client.ui import theme
from client.ui.editing import TextField
from client.ui.events import Scrolled
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps import catalog, file, picture
from maps.model import Arena
from maps.tiles import Tile
from shared.base.errors import UserError
from shared.base.text import plain

_COLUMNS, _MOST_ROWS = 4, 2
_CARD_HEIGHT = 227
_THUMBNAIL_PX = 320


def thumbnail(arena: Arena) -> Picture:
    return Picture(picture.render(arena, picture.fitting_tile_px(arena, _THUMBNAIL_PX)))


class _Card(NamedTuple):
    name: str
    detail: str
    picture: Picture | None


class Browser:
    def __init__(self, bench: Workbench, open_map: Callable[[Path], None]) -> None:
        self._bench = bench
        self._open_map = open_map
        self._paths = [*catalog.own_maps(), *map(catalog.locate, catalog.bundled_names())]
        self._rows = min(math.ceil(len(self._paths) / _COLUMNS), _MOST_ROWS)
        self._cards: dict[Path, _Card] = {}
        self._page = 0.0
        self._typed = TextField(max_length=1000)
        self._error = ""

    def __call__(self, ui: Ui) -> None:
        with ui.dialog("Open a map", 940, self._rows * _CARD_HEIGHT + 94) as dialog:
            cards, remarks, last_row = dialog.body.rows(None, 40, theme.ROW_HEIGHT)
            chosen = self._page_of_cards(ui, cards)
            message, pages = remarks.columns(None, 210)
            text = self._error or f"Bundled maps open as copies. Yours are in {catalog.own_folder()}"
            colour = theme.BAD if self._error else theme.MUTED
            ui.label(message, plain(text), size=theme.SMALL_SIZE, colour=colour, wrap=True)
            self._pager(ui, pages.inset(0, 3))
            field, yes, no = last_row.columns(None, 120, 120)
            entered = ui.text_field(field, "Or the path of a file", self._typed)
            typed = self._typed.text.strip().strip('"')
            entered |= ui.button(yes, "Open", primary=True, enabled=bool(typed))
            if ui.button(no, "Cancel") or dialog.dismissed:
                self._bench.dialog = None
        try:
            if chosen or (entered and typed):
                self._open_map(chosen or catalog.locate(typed))
        except UserError as error:
            self._error = capitalised(str(error))

    def _page_of_cards(self, ui: Ui, room: Rect) -> Path | None:
        rects = [rect for row in room.rows(*[None] * self._rows) for rect in row.columns(*[None] * _COLUMNS)]
        chosen = None
        for rect, path in zip(rects, self._paths[round(self._page) * len(rects) :], strict=False):
            if path not in self._cards:
                self._cards[path] = _card(path)
            card = self._cards[path]
            clicked, touch = ui.clickable(rect, path.stem)
            chosen = path if clicked else chosen
            lit = touch.hovered or (touch.focused and ui.input.focus_shown)
            ui.box(rect, theme.CONTROL_HOVERED if lit else theme.CONTROL, theme.ACCENT if lit else None)
            window, name, detail = rect.inset(8).rows(None, 24, 18, gap=2)
            ui.box(window, picture.COLOURS[Tile.VOID], radius=5)
            if card.picture is None:
                icons.draw(ui.shapes, icons.WARNING, *window.centre, theme.BAD, scale=2.5)
            else:
                ui.picture(window.inset(2), card.picture)
            ui.label(name, card.name, size=16, bold=True)
            ui.label(detail, card.detail, size=13, colour=theme.MUTED)
        return chosen

    def _pager(self, ui: Ui, room: Rect) -> None:
        last = math.ceil(len(self._paths) / (_COLUMNS * self._rows)) - 1
        if not last:
            return
        page = round(self._page)
        back, figure, on = room.columns(50, None, 50)
        ui.label(figure, f"{page + 1} of {last + 1}", size=15, align="centre")
        if ui.button(back, "◀", name="Previous page", enabled=page > 0):
            self._page = page - 1
        if ui.button(on, "▶", name="Next page", enabled=page < last):
            self._page = page + 1
        if isinstance(ui.input.event, Scrolled):
            self._page = min(max(self._page - ui.input.event.notches_up, 0), last)


def _card(path: Path) -> _Card:
    try:
        arena = file.load(path)
    except UserError:
        return _Card(plain(path.name), "Damaged: click to see why", None)
    where = "bundled" if catalog.is_bundled(path) else plain(path.name)
    return _Card(arena.name or "Untitled", f"{arena.width} × {arena.height} · {where}", thumbnail(arena))
