"""The dialog that opens, renames, deletes and restores maps: a page of thumbnails, and a field for any other file."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from client.editor import icons
from client.editor.dialogs.form import Form
from client.editor.workbench import Workbench
from client.render.pictures import Picture
from client.ui import theme
from client.ui.editing import TextField
from client.ui.events import Scrolled
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.pages import Pages
from maps import catalog, file, picture
from maps.editing import own_maps
from maps.editing.own_maps import Move
from maps.model import MAX_NAME_LENGTH, Arena
from maps.tiles import Tile
from shared.base.errors import UserError
from shared.base.text import capitalised, plain

_COLUMNS, _MOST_ROWS = 4, 2
_CARD_HEIGHT = 232
_ACTIONS_HEIGHT = 30
_THUMBNAIL_PX = 320

Action = Callable[[], object]


def thumbnail(arena: Arena) -> Picture:
    return Picture(picture.render_within(arena, _THUMBNAIL_PX))


class _Card(NamedTuple):
    name: str
    detail: str
    picture: Picture | None


class Browser:
    def __init__(self, bench: Workbench, open_map: Callable[[Path], None]) -> None:
        self._bench = bench
        self._open_map = open_map
        self._cards: dict[Path, _Card] = {}
        self._pages = Pages()
        self._typed = TextField(max_length=1000)
        self._error = ""
        self._shows_deleted = False
        self._done: list[tuple[Move, str]] = []
        """What can be undone, each with the words that tell of it."""
        self._list_maps()
        self._rows = min(math.ceil(len(self._kept) / _COLUMNS), _MOST_ROWS)

    def open(self) -> None:
        self._bench.dialog = self

    def __call__(self, ui: Ui) -> None:
        with ui.dialog("Open a map", 940, self._rows * _CARD_HEIGHT + 94) as dialog:
            cards, remarks, last_row = dialog.body.rows(None, 40, theme.ROW_HEIGHT)
            action = self._page_of_cards(ui, cards)
            message, undo, deleted, pages = remarks.columns(None, 80, 130, 190)
            colour = theme.BAD if self._error else theme.TEXT if self._done else theme.MUTED
            ui.label(message, plain(self._error or self._remark()), size=theme.SMALL_SIZE, colour=colour, wrap=True)
            if self._done and ui.button(undo.inset(0, 3), "Undo", size=15):
                action = self._undo
            if self._deleted:
                label = "Back" if self._shows_deleted else f"Deleted ({len(self._deleted)})"
                if ui.button(deleted.inset(0, 3), label, name="Deleted maps", size=15):
                    self._shows_deleted, self._pages = not self._shows_deleted, Pages()
            self._pages.build_buttons(ui, pages.inset(0, 3), "◀", "▶", width=50)
            if isinstance(ui.input.event, Scrolled):
                self._pages.turn(-ui.input.event.notches_up)
            field, yes, no = last_row.columns(None, 120, 120)
            entered = ui.text_field(field, "Or the path of a file", self._typed)
            typed = self._typed.text.strip().strip('"')
            if (ui.button(yes, "Open", primary=True, enabled=bool(typed)) or entered) and typed:
                action = partial(self._open_typed, typed)
            if ui.button(no, "Cancel") or dialog.dismissed:
                self._bench.dialog = None
        try:
            if action:
                self._error = ""
                action()
        except UserError as error:
            self._error = capitalised(str(error))

    @property
    def _paths(self) -> list[Path]:
        return self._deleted if self._shows_deleted else self._kept

    def _list_maps(self) -> None:
        self._kept = [*catalog.own_maps(), *map(catalog.locate, catalog.bundled_names())]
        self._deleted = own_maps.deleted_maps()
        self._shows_deleted &= bool(self._deleted)

    def _remark(self) -> str:
        if self._shows_deleted:
            return f"Deleted and replaced maps stay in {own_maps.trash_folder()}"
        return self._done[-1][1] if self._done else f"Bundled maps open as copies. Yours are in {catalog.own_folder()}"

    def _page_of_cards(self, ui: Ui, room: Rect) -> Action | None:
        rects = room.grid(self._rows, _COLUMNS)
        action: Action | None = None
        for rect, path in zip(rects, self._pages.shown(self._paths, len(rects)), strict=False):
            if path not in self._cards:
                self._cards[path] = _card(path)
            card, actions = self._cards[path], self._actions(path)
            label = f"{path.stem} {path.parent.name}" if self._shows_deleted else path.stem
            face, buttons = rect.rows(None, _ACTIONS_HEIGHT, gap=4) if actions else (rect, rect)
            if ui.card(face, label)[0]:
                action = actions.get("Restore") or partial(self._open_map, path)
            window, name, detail = face.inset(8).rows(None, 24, 18, gap=2)
            ui.box(window, picture.COLOURS[Tile.VOID], radius=5)
            if card.picture is None:
                icons.draw(ui.shapes, icons.WARNING, *window.centre, theme.BAD, scale=2.5)
            else:
                ui.picture(window.inset(2), card.picture)
            ui.label(name, card.name, size=16, bold=True)
            ui.label(detail, card.detail, size=13, colour=theme.MUTED)
            for index, (verb, act) in enumerate(actions.items()):
                if ui.button(
                    buttons.columns(*[None] * len(actions), gap=4)[index], verb, name=f"{verb} {label}", size=14
                ):
                    action = act
        return action

    def _actions(self, path: Path) -> dict[str, Action]:
        if self._shows_deleted:
            return {"Restore": partial(self._restore, path)}
        if catalog.is_bundled(path):
            return {}
        return {"Rename": partial(self._ask_name, path), "Delete": partial(self._delete, path)}

    def _open_typed(self, typed: str) -> None:
        self._open_map(catalog.locate(typed))

    def _ask_name(self, path: Path) -> None:
        def rename(name: str) -> None:
            self._record(own_maps.rename(path, name), f"Renamed “{before}” to “{name}”.")

        before = file.load(path).name
        _Rename(self._bench, before, rename, self.open).open()

    def _delete(self, path: Path) -> None:
        self._record(own_maps.delete(path), f"Deleted {path.name}.")

    def _restore(self, path: Path) -> None:
        self._follow(own_maps.restore(path))
        self._done.clear()

    def _undo(self) -> None:
        self._follow(own_maps.undo(self._done[-1][0]))
        self._done.pop()

    def _record(self, move: Move, words: str) -> None:
        self._done.append((move, words))
        self._follow(move)

    def _follow(self, move: Move) -> None:
        self._cards.pop(move.target, None)
        self._list_maps()
        self._bench.document.follow(move)


class _Rename(Form):
    title, verb = "Rename the map", "Rename"
    body_height = theme.ROW_HEIGHT

    def __init__(self, bench: Workbench, name: str, rename: Callable[[str], None], go_back: Callable[[], None]) -> None:
        super().__init__(bench)
        self._name = TextField(name, max_length=MAX_NAME_LENGTH)
        self._rename, self._go_back = rename, go_back

    def build(self, ui: Ui, body: Rect) -> None:
        self.field(ui, body, "Name", self._name)

    def remark(self) -> str:
        return f"Its file will be {catalog.own_path(self._name.text).name}"

    def accept(self) -> None:
        if not plain(self._name.text):
            raise UserError("a map needs a name")
        self._rename(plain(self._name.text))
        self._go_back()

    def cancel(self) -> None:
        self._go_back()


def _card(path: Path) -> _Card:
    try:
        arena = file.load(path)
    except UserError:
        return _Card(plain(path.name), "Damaged: click to see why", None)
    where = "bundled" if catalog.is_bundled(path) else plain(path.name)
    return _Card(arena.name or "Untitled", f"{arena.width} × {arena.height} · {where}", thumbnail(arena))
