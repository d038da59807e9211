"""The dialog that rolls a map from a seed, with a live preview."""

import secrets
from collections.abc import Callable

from client.editor.dialogs.form import whole_number
from client.editor.dialogs.preview import Preview
from client.editor.workbench import Workbench
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps.generating import MAX_SIZE, MIN_SIZE, STYLES, generate, pieces
from maps.model import Arena
from shared.base.errors import UserError
from shared.base.text import capitalised, plain

_SEED_DIGITS = 18
_BLURBS = {
    "island": "Open ground with a rim of lava, lakes, ice and scattered cover.",
    "dungeon": "Rooms around a hall, joined by corridors and by bridges over lava.",
    "chunks": "Ready-made pieces, joined at their doors. Your own go in {folder}",
}


class Generate:
    def __init__(self, bench: Workbench, open_map: Callable[[Arena], None]) -> None:
        self._bench, self._open_map = bench, open_map
        self._style = STYLES[0]
        self._size = TextField(max_length=3)
        self._seed = TextField(_fresh_seed(), max_length=_SEED_DIGITS)
        self._requested: tuple[str, str, str] | None = None
        self.preview: Preview[Arena] = Preview(lambda arena: arena)

    def open(self) -> None:
        self._bench.dialog = self

    def __call__(self, ui: Ui) -> None:
        self.preview.collect()
        with ui.dialog("Generate a map", 940, 500) as dialog:
            window, side = dialog.body.columns(500, None, gap=24)
            self.preview.draw(ui, window)
            *rows, words, answers = side.rows(*[theme.ROW_HEIGHT] * 4, None, theme.ROW_HEIGHT)
            self._settings(ui, *rows)
            self._describe(ui, words.inset(0, 8))
            yes, no = answers.columns(None, None)
            arena = None if self.preview.busy else self.preview.made
            accepted = ui.button(yes, "Edit this map", primary=True, enabled=arena is not None)
            if ui.button(no, "Cancel") or dialog.dismissed:
                self._bench.dialog = None
        if accepted and arena is not None:
            self._open_map(arena)

    def _settings(self, ui: Ui, style: Rect, size: Rect, seed: Rect, roll: Rect) -> None:
        self._style = ui.choice(style, "Style", STYLES, self._style, show=str.capitalize)
        for row, label, name, field in (
            (size, "Size", "For eight wizards", self._size),
            (seed, "Seed", "Any number", self._seed),
        ):
            words, box = row.columns(140, None)
            ui.label(words.inset(theme.PADDING, 0), label)
            if ui.focused != name:
                field.select_all()
            ui.text_field(box, name, field)
        if ui.button(roll, "Roll again"):
            self._seed.text = _fresh_seed()
        wanted = self._style, self._size.text, self._seed.text
        if wanted != self._requested:
            self._requested = wanted
            self.preview.request(lambda: _generated(*wanted))

    def _describe(self, ui: Ui, room: Rect) -> None:
        name, figures, blurb = room.rows(30, 22, None, gap=6)
        if self.preview.error is not None:
            ui.label(room, plain(capitalised(str(self.preview.error))), size=15, colour=theme.BAD, wrap=True)
        elif (arena := self.preview.made) is not None:
            ui.label(name, arena.name, size=theme.HEADING_SIZE, bold=True)
            ui.label(figures, f"{arena.width} × {arena.height} · {len(arena.spawns)} spawns", size=15)
            text = _BLURBS[self._style].format(folder=pieces.own_folder())
            ui.label(blurb, plain(text), size=15, colour=theme.MUTED, wrap=True)


def _fresh_seed() -> str:
    return str(secrets.randbelow(1_000_000))


def _generated(style: str, size: str, seed: str) -> Arena:
    side = whole_number(TextField(size), "size", MIN_SIZE, MAX_SIZE) if size.strip() else None
    if not seed.strip().removeprefix("-").isdecimal():
        raise UserError("the seed must be a whole number")
    return generate(style, int(seed), side, pieces.own() if style == "chunks" else ())
