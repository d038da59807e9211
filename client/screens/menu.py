"""The main menu."""

import math
from collections.abc import Callable

from client import launch
from client.match.looks import LOOKS
from client.render.colours import INK
from client.screens.join import JoinScreen
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.screen import Screen
from client.window import GameWindow
from shared.wire.local import LocalPlan


class MenuScreen(Screen):
    def __init__(self, window: GameWindow, notice: str = "") -> None:
        super().__init__(window)
        self.notice = notice
        self.ui.focus("Play")

    def back(self, reason: str = "") -> None:
        self.window.show_view(MenuScreen(self.window, reason))

    def on_show_view(self) -> None:
        self.window.stage.camera.view_tiles = 24

    def build(self, ui: Ui) -> None:
        window = self.window
        entries: dict[str, Callable[[], object]] = {
            "Play": lambda: launch.play_local(window, LocalPlan(maps=launch.every_map()), self.back),
            "Join": lambda: window.show_view(JoinScreen(window, self.back)),
            "Quit": window.close,
        }
        height = len(entries) * (theme.ROW_HEIGHT + theme.GAP) - theme.GAP + 40
        title, buttons = ui.area.place(900, 210 + height).rows(200, None)
        self._draw_title(ui, title)
        rows = ui.panel(buttons.place(320, height), padding=20).rows(*[theme.ROW_HEIGHT] * len(entries))
        for rect, (label, action) in zip(rows, entries.items(), strict=True):
            if ui.button(rect, label, primary=label == "Play", size=19):
                action()
        if self.notice and ui.ask("Spellbrink", self.notice):
            self.notice = ""

    def _draw_title(self, ui: Ui, rect: Rect) -> None:
        name, tagline, icons = rect.rows(100, 26, None)
        ui.label(name, "SPELLBRINK", size=92, colour=theme.ACCENT, bold=True, align="centre", outline=INK)
        ui.label(tagline, "Knock them off before the island goes.", size=20, align="centre", outline=INK)
        middle_x, middle_y = icons.centre
        for index, look in enumerate(LOOKS.values()):
            x = middle_x + (index - (len(LOOKS) - 1) / 2) * 44
            y = middle_y + math.sin(self.window.stage.time_s * 1.6 + index * 0.55) * 4
            ui.shapes.circle(x, y, 19, theme.PANEL, outline=look.colour, outline_width=1.5)
            look.draw_icon(ui.shapes, x, y, 12)
