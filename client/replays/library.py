"""The list of replays, newest first, with the choices about recording."""

from collections.abc import Callable
from pathlib import Path

from arcade import key

from client.match.hud.banner import clock
from client.palette import palette
from client.replays.entries import Details, Entries
from client.replays.shelf import MOST_BYTES
from client.replays.viewer import watch
from client.system.folders import show_folder
from client.ui import theme
from client.ui.backdrop import draw_backdrop
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.pages import Pages
from client.ui.screen import Screen
from client.window import GameWindow
from maps.picture import COLOURS
from maps.tiles import Tile
from shared.base.errors import UserError
from shared.base.text import capitalised, plain
from shared.replay.reader import Replay
from shared.replay.summary import Summary

_ACROSS, _DOWN = 4, 2
_ANSWERS = "Delete", "Cancel"


class LibraryScreen(Screen):
    def __init__(self, window: GameWindow, back: Callable[[str], None]) -> None:
        super().__init__(window)
        self.notice = ""
        self._back = back
        self._entries = Entries(window.replays.folder.path, window.replays.folder.ledger)
        self._pages = Pages()
        self._to_delete: Path | None = None
        self.ui.focus(self._entries.paths[0].name if self._entries.paths else "Back")

    def build(self, ui: Ui) -> None:
        draw_backdrop(ui)
        top, cards, bottom = ui.area.place(1248, 700).rows(56, None, theme.ROW_HEIGHT)
        title, pages, folder = top.columns(None, 290, 200)
        ui.title(title, "Replays")
        cells = cards.grid(_DOWN, _ACROSS)
        paths = list(self._pages.shown(self._entries.paths, len(cells)))
        for path, details, cell in zip(paths, self._entries.details_of(paths), cells, strict=False):
            self._build_card(ui, cell, path, details)
        if not paths:
            words = "No replays yet. Play a match, or put a friend's file in the folder."
            ui.label(ui.panel(cards.place(720, 110)), words, size=20, align="centre")
        self._pages.build_buttons(ui, pages.place(pages.width, theme.ROW_HEIGHT), "Newer", "Older", width=90)
        if ui.button(folder.place(folder.width, theme.ROW_HEIGHT), "Show the folder", colour=theme.SKY):
            self.notice = show_folder(self.window.replays.folder.path)
        self._build_choices(ui, bottom)

        if self.notice and ui.ask("Replays", self.notice):
            self.notice = ""
        elif self._to_delete and (
            answer := ui.ask("Delete it?", f"{self._to_delete.name} will be gone for good.", _ANSWERS)
        ):
            path, self._to_delete = self._to_delete, None
            if answer == "Delete":
                self._try(lambda: self._entries.delete(path))

    def on_key(self, symbol: int, modifiers: int) -> None:
        if symbol == key.ESCAPE:
            self._back("")
        elif symbol in (key.PAGEUP, key.PAGEDOWN):
            self._pages.turn(1 if symbol == key.PAGEDOWN else -1)

    def on_scroll(self, x: float, y: float, notches_right: float, notches_up: float) -> None:
        self._pages.turn(-notches_up)

    def _build_card(self, ui: Ui, rect: Rect, path: Path, details: Details | None) -> None:
        face, buttons = ui.panel(rect, padding=9).rows(None, 34, gap=6)
        is_chosen, _ = ui.card(face, path.name)
        picture, words = face.inset(6).rows(None, 66, gap=2)
        ui.box(picture, COLOURS[Tile.VOID], radius=6)
        if details and details.picture and details.summary:
            ui.picture(picture.inset(2), details.picture)
            self._draw_words(ui, words.inset(4, 0), details.summary)
        else:
            trouble = details.trouble if details else ""
            ui.label(picture.inset(10), capitalised(trouble), size=15, colour=theme.BAD, wrap=True)
            ui.label(words.inset(4, 0), plain(path.name), size=15, colour=theme.MUTED, wrap=True)
        if is_chosen:
            self._try(lambda: watch(self.window, Replay(path), self._return))

        keep, delete = buttons.columns(None, 96, gap=6)
        keeping = details.keeping if details else None
        if ui.button(
            keep,
            {"kept": "Kept", "foreign": "Never pruned"}.get(keeping or "", "Keep"),
            name=f"Keep {path.name}",
            colour=theme.GOOD if keeping == "kept" else None,
            icon="star" if keeping == "kept" else "",
            enabled=keeping in ("own", "kept"),
            size=15,
        ):
            self._try(lambda: self._entries.keep(path, keeping == "own"))
        if ui.button(delete, "Delete", name=f"Delete {path.name}", size=15):
            self._to_delete = path

    def _draw_words(self, ui: Ui, rect: Rect, summary: Summary) -> None:
        heading, result, date = rect.rows(24, 22, None, gap=0)
        name, mode = heading.columns(None, 96)
        ui.label(name, summary.map, size=20, colour=theme.ACCENT, bold=True)
        ui.label(mode, summary.mode, size=14, colour=theme.MUTED, align="right")
        colours = palette(colour_blind=self.window.settings.colour_blind)
        colour = theme.TEXT if summary.color is None else colours[summary.color]
        ui.label(result, summary.result, size=16, colour=colour, bold=True, outline=theme.INK)
        began = summary.began.astimezone()
        ui.label(date, f"{began.day} {began:%B %Y, %H:%M}", size=14, colour=theme.MUTED)
        ui.label(date, clock(int(summary.seconds)), size=14, colour=theme.MUTED, align="right")

    def _build_choices(self, ui: Ui, rect: Rect) -> None:
        back, record, last_kill, note = rect.columns(140, 270, 290, None)
        if ui.button(back, "Back"):
            self._back("")
        settings = self.window.settings
        wanted = {
            "record_matches": ui.toggle(record, "Record my matches", settings.record_matches),
            "show_last_kill": ui.toggle(last_kill, "Show the last kill again", settings.show_last_kill),
        }
        if any(getattr(settings, name) != value for name, value in wanted.items()):
            self.window.remember(**wanted)
        words = f"Past {MOST_BYTES // 10**6} MB the oldest go, unless you keep them."
        ui.label(note, words, size=15, colour=theme.MUTED, align="right", outline=theme.INK)

    def _return(self, reason: str) -> None:
        self.notice = reason
        self.window.show_view(self)

    def _try(self, action: Callable[[], object]) -> None:
        try:
            action()
        except UserError as error:
            self.notice = plain(str(error))
