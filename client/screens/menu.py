"""The main menu."""

from collections.abc import Callable

import arcade

from client import launch
from client.editor.screen import EditorScreen
from client.practice.coach import practice_plan
from client.render.camera import DEFAULT_VIEW_TILES
from client.replays.library import LibraryScreen
from client.screens.gauntlet import GauntletDialog
from client.screens.host import HostScreen
from client.screens.join import JoinScreen
from client.screens.menu_wizards import draw_menu_wizards
from client.screens.record import draw_record
from client.screens.settings import SettingsDialog
from client.ui import theme
from client.ui.backdrop import draw_backdrop
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.screen import Screen
from client.window import GameWindow

_ICONS = {
    "Gauntlet": "modes/gauntlet",
    "Join": "door",
    "Host": "modes/teams",
    "Replays": "spells/rewind",
    "Editor": "map",
    "Practice": "target",
    "Record": "medal",
    "Settings": "cog",
}


class MenuScreen(Screen):
    def __init__(self, window: GameWindow, notice: str = "") -> None:
        super().__init__(window)
        self.notice = notice or window.take_notice()
        self._dialog: Callable[[Ui], bool] | None = None
        """Builds the one that is open, and says whether it has been closed."""
        self._is_in_settings = False
        self.ui.focus("Play")

    def back(self, reason: str = "") -> None:
        self.window.show_view(MenuScreen(self.window, reason))

    def on_show_view(self) -> None:
        self.window.stage.camera.view_tiles = DEFAULT_VIEW_TILES

    def on_hide_view(self) -> None:
        if self._dialog and self._is_in_settings:
            self.window.remember()

    def build(self, ui: Ui) -> None:
        window = self.window
        lines: list[dict[str, Callable[[], object]]] = [
            {"Play": lambda: launch.play_local(window, launch.usual_plan(window), self.back)},
            {"Gauntlet": lambda: self._open(GauntletDialog(window, self.back).build)},
            {"Join": lambda: window.show_view(JoinScreen(window, self.back))},
            {"Host": lambda: window.show_view(HostScreen(window, self.back))},
            {"Replays": lambda: window.show_view(LibraryScreen(window, self.back))},
            {"Editor": lambda: window.show_view(EditorScreen(window, None, self.back)), "Practice": self._practise},
            {
                "Record": self._open_record,
                "Settings": lambda: self._open(SettingsDialog(window).build, is_settings=True),
            },
            {"Quit": arcade.exit},
        ]
        draw_backdrop(ui, veil=0.62)
        draw_menu_wizards(ui, is_eager=ui.focus_of(0) == "Play")
        name, tagline, _, buttons, offer = ui.area.place(700, 690).rows(126, 28, 4, None, 62, gap=6)
        ui.title(name.moved(0, -10), "Spellbrink", size=100, align="centre")
        ui.label(tagline, "Knock them off before the island goes.", size=20, align="centre", outline=theme.INK)
        rows = buttons.place(330, buttons.height).rows(76, *[None] * (len(lines) - 1), gap=9)
        for row, entries in zip(rows, lines, strict=True):
            for rect, (label, action) in zip(row.columns(*[None] * len(entries)), entries.items(), strict=True):
                size = 38 if label == "Play" else 22 if len(entries) == 1 else 19
                if ui.button(rect, label, primary=label == "Play", size=size, icon=_ICONS.get(label, "")):
                    action()
        if window.settings.offer_practice:
            self._offer_practice(ui, offer.place(640, 56, down=1))

        if self.notice and ui.ask("Spellbrink", self.notice):
            self.notice = ""
        elif self._dialog and self._dialog(ui):
            self._dialog = None

    def _offer_practice(self, ui: Ui, rect: Rect) -> None:
        words, learn, skip = ui.panel(rect, padding=8).columns(None, 120, 76, gap=8)
        title, sentence = words.inset(8, 0).rows(None, None, gap=0)
        ui.label(title, "First time here?", colour=theme.ACCENT, bold=True)
        ui.label(sentence, "Learn to move, push and blink in about a minute.", size=15)
        if ui.button(learn, "Show me", colour=theme.GO):
            self._practise()
        if ui.button(skip, "Skip"):
            self.window.remember(offer_practice=False)

    def _practise(self) -> None:
        self.window.remember(offer_practice=False)
        launch.play_local(self.window, practice_plan(), self.back)

    def _open(self, dialog: Callable[[Ui], bool], *, is_settings: bool = False) -> None:
        self._dialog, self._is_in_settings = dialog, is_settings

    def _open_record(self) -> None:
        self.window.record.refresh()
        self._open(lambda ui: draw_record(ui, self.window.record))
