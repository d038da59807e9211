"""The main menu."""

import math
from collections.abc import Callable

import arcade

from client import launch
from client.editor.screen import EditorScreen
from client.match.looks import LOOKS
from client.practice.coach import practice_plan
from client.render.camera import DEFAULT_VIEW_TILES
from client.render.colours import INK
from client.screens.gauntlet import GauntletDialog
from client.screens.host import HostScreen
from client.screens.join import JoinScreen
from client.screens.record import draw_record
from client.screens.settings import SettingsDialog
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.screen import Screen
from client.window import GameWindow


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
            {"Editor": lambda: window.show_view(EditorScreen(window, None, self.back)), "Practice": self._practise},
            {
                "Record": self._open_record,
                "Settings": lambda: self._open(SettingsDialog(window).build, is_settings=True),
            },
            {"Quit": arcade.exit},
        ]
        height = len(lines) * (theme.ROW_HEIGHT + theme.GAP) - theme.GAP + 40
        title, below = ui.area.place(1000, 210 + height).rows(200, None)
        self._draw_title(ui, title)
        _, buttons, beside = below.columns(None, 320, None, gap=24)
        for row, entries in zip(
            ui.panel(buttons, padding=20).rows(*[theme.ROW_HEIGHT] * len(lines)), lines, strict=True
        ):
            for rect, (label, action) in zip(row.columns(*[None] * len(entries)), entries.items(), strict=True):
                if ui.button(rect, label, primary=label == "Play", size=19):
                    action()
        if window.settings.offer_practice:
            self._offer_practice(ui, beside.place(270, 176, 0, 0))

        if self.notice and ui.ask("Spellbrink", self.notice):
            self.notice = ""
        elif self._dialog and self._dialog(ui):
            self._dialog = None

    def _offer_practice(self, ui: Ui, rect: Rect) -> None:
        title, words, buttons = ui.panel(rect, padding=16).rows(28, None, 40, gap=6)
        ui.label(title, "First time here?", size=20, colour=theme.ACCENT, bold=True)
        ui.label(words, "Learn to move, push and blink in about a minute.", size=15, wrap=True)
        learn, skip = buttons.columns(None, 80)
        if ui.button(learn, "Show me", primary=True):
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

    def _draw_title(self, ui: Ui, rect: Rect) -> None:
        name, tagline, icons = rect.rows(100, 26, None)
        ui.label(name, "SPELLBRINK", size=92, colour=theme.ACCENT, bold=True, align="centre", outline=INK)
        ui.label(tagline, "Knock them off before the island goes.", size=20, align="centre", outline=INK)
        middle_x, middle_y = icons.centre
        bob = 0 if self.window.settings.reduced_motion else 4
        step = min(44, 1180 / len(LOOKS))
        for index, spell in enumerate(LOOKS):
            x = middle_x + (index - (len(LOOKS) - 1) / 2) * step
            y = middle_y + math.sin(self.window.stage.time_s * 1.6 + index * 0.55) * bob
            ui.shapes.icon(f"spells/{spell}", x, y, step * 0.9)
