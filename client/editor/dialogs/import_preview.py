"""The dialog that shows what the importer makes of a file, and imports it again whenever a choice changes."""

import math
from collections.abc import Callable
from pathlib import Path

from client.editor.dialogs.preview import Preview
from client.editor.workbench import Workbench
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.scroll_list import ListState
from maps.checks import problems
from maps.importing import import_map, options_for
from maps.importing.choices import AREAS, EMPTY, Area, Choices, Part, Sort
from maps.importing.draft import Imported, Parts, UndecidedError, without_option
from maps.importing.kinds import Kind
from maps.model import Arena
from shared.base.errors import UserError
from shared.base.text import capitalised, counted, plain

_PARTS_A_PAGE = 6
_ROW_HEIGHT = 38
_NOTES_HEIGHT = 140
_TABS = {Sort.LAYER: "Layers", Sort.COLOUR: "Colours", Sort.TILE: "Tiles"}
_LABELS = {Sort.LAYER: "“{}”", Sort.COLOUR: "#{}", Sort.TILE: "Tile {}", Sort.EMPTY: "Where it is empty"}


class ImportPreview:
    def __init__(
        self, bench: Workbench, path: Path, open_map: Callable[[Arena], None], go_back: Callable[[], None]
    ) -> None:
        self._bench, self._path, self._open_map, self._go_back = bench, path, open_map, go_back
        self._kinds: dict[Part, Kind] = {}
        self._tile_size = TextField(max_length=8)
        self._area: Area | None = None
        self._found_px: float | None = None
        """The scale that was guessed with no kinds chosen. Choosing one must not change it."""
        self._requested: object = None
        self._parts: Parts = {}
        self._shown: Imported | UserError | None = None
        self._lines: list[str] = []
        self._notes = ListState()
        self._tab: Sort | None = None
        self._page = 0
        self.preview: Preview[Imported] = Preview(lambda imported: imported.arena)
        self._import_if_changed()

    def __call__(self, ui: Ui) -> None:
        self._collect()
        with ui.dialog("Import a map", 1040, 590) as dialog:
            top, notes, last_row = dialog.body.rows(None, _NOTES_HEIGHT, theme.ROW_HEIGHT)
            window, side = top.columns(None, 500, gap=20)
            self.preview.draw(ui, window)
            parts, scale = side.rows(None, _ROW_HEIGHT)
            self._part_rows(ui, parts)
            self._scale_row(ui, scale)
            self._import_if_changed()
            if (error := self.preview.error) is None:
                ui.scroll_list(notes, "Notes", self._lines, self._notes)
            else:
                text = (
                    f"{error.cause}. The choices above can mend that."
                    if isinstance(error, UndecidedError)
                    else str(error)
                )
                text = text.removeprefix(f"{self._path}: ")
                ui.label(notes.inset(0, 8), plain(capitalised(text)), colour=theme.BAD, wrap=True)
            name, yes, back, no = last_row.columns(None, 170, 150, 120)
            ui.label(name, plain(self._path.name), colour=theme.MUTED)
            imported = None if self.preview.busy else self.preview.made
            accepted = ui.button(yes, "Edit this map", primary=True, enabled=imported is not None)
            if ui.button(back, "Another file"):
                self._go_back()
            if ui.button(no, "Cancel") or dialog.dismissed:
                self._bench.dialog = None
        if accepted and imported is not None:
            self._open_map(imported.arena)

    def _import_if_changed(self) -> None:
        wanted = kinds, typed, area = dict(self._kinds), self._tile_size.text.strip(), self._area
        if wanted != self._requested:
            self._requested = wanted
            found_px = self._found_px if kinds and area is None else None
            # One choice can take away what another was for, as when a colour is only in a layer that is now skipped.
            self.preview.request(
                lambda: import_map(self._path, Choices(kinds, _tile_px(typed) or found_px, area, must_apply=False))
            )

    def _collect(self) -> None:
        self.preview.collect()
        result = self.preview.made or self.preview.error
        if result is self._shown:
            return
        self._shown = result
        if isinstance(result, Imported | UndecidedError):
            self._parts |= result.parts  # Rows keep the places that they first had.
        if isinstance(result, Imported):
            arena = result.arena
            if not self._kinds and not self._tile_size.text.strip():
                self._found_px = result.tile_px
            to_do = [f"To do: {problem.message}" for problem in problems(arena)]
            scale = f" at {result.tile_px:g} px a tile" if result.tile_px else ""
            things = f"{counted(len(arena.spawns), 'spawn')} and {counted(len(arena.lights), 'light')}"
            summary = f"{arena.width} × {arena.height}{scale}, with {things}" + ". It can be played." * (not to_do)
            self._lines = [summary, *to_do, *(capitalised(without_option(note)) for note in result.notes)]

    def _part_rows(self, ui: Ui, room: Rect) -> None:
        heading, *rows = room.rows(32, *[_ROW_HEIGHT] * _PARTS_A_PAGE, gap=8)
        sorts = [sort for sort in _TABS if any(part.sort is sort for part in self._parts)]
        self._tab = self._tab or next(iter(sorts), None)
        *tabs, _, back, figure, on = heading.columns(110, 110, None, 44, 80, 44)
        for rect, sort in zip(tabs, sorts, strict=False):
            if ui.button(rect, _TABS[sort], primary=sort is self._tab):
                self._tab, self._page = sort, 0
        listed = [part for part in self._parts if part.sort is self._tab] + [EMPTY] * (EMPTY in self._parts)
        if (pages := math.ceil(len(listed) / _PARTS_A_PAGE)) > 1:
            self._page -= ui.button(back, "◀", name="Previous page", enabled=self._page > 0)
            self._page += ui.button(on, "▶", name="Next page", enabled=self._page < pages - 1)
            ui.label(figure, f"{self._page + 1} of {pages}", size=15, align="centre")
        for row, part in zip(rows, listed[self._page * _PARTS_A_PAGE :], strict=False):
            if part.sort is Sort.COLOUR:
                swatch, row = row.columns(_ROW_HEIGHT, None)
                red, green, blue = bytes.fromhex(part.name)
                ui.box(swatch, (red, green, blue), theme.BORDER)
            self._part_row(ui, row, part)

    def _part_row(self, ui: Ui, row: Rect, part: Part) -> None:
        found = self._parts[part]
        is_refused = isinstance(self.preview.error, UndecidedError)
        unchosen = f"{found.capitalize()}, as found" if found else "Choose…" if is_refused else "As found"
        options = [None, *(kind for kind in Kind if part != EMPTY or kind.tile is not None)]
        label = _LABELS[part.sort].format(plain(part.name[:60]))
        kind = ui.choice(
            row, label, options, self._kinds.get(part), show=lambda kind: kind.capitalize() if kind else unchosen
        )
        if kind is None:
            self._kinds.pop(part, None)
        else:
            self._kinds[part] = kind

    def _scale_row(self, ui: Ui, row: Rect) -> None:
        words, field, area = row.columns(116, 100, None)
        if "--tile-size" in options_for(self._path):
            ui.label(words, "Pixels a tile", colour=theme.MUTED)
            if ui.focused != "As found":
                self._tile_size.select_all()
            ui.text_field(field, "As found", self._tile_size)
        if "--area" in options_for(self._path):
            self._area = ui.choice(
                area, "Area", [None, *AREAS], self._area, show=lambda it: (it or "as found").capitalize()
            )


def _tile_px(typed: str) -> float | None:
    try:
        return float(typed.lower().removesuffix("px").replace(",", ".")) if typed else None
    except ValueError as error:
        raise UserError("the pixels to a tile must be a number") from error
