"""The main menu's way into today's Gauntlet, alone or with friends."""

from client import launch
from client.screens.host import HostScreen
from client.ui import theme
from client.ui.kit import Ui
from client.window import GameWindow
from maps import catalog
from shared.base import days

_RULES = (
    "Ten waves of rivals, with a giant in the fifth and the last. You have three lives, and a shop and a charm between "
    "waves. Everyone gets the same run today, and there is a new one at midnight UTC."
)


class GauntletDialog:
    def __init__(self, window: GameWindow, back: launch.Back) -> None:
        self._window, self._back = window, back
        self._day = days.today()
        self._map_name = launch.gauntlet_island(self._day)
        self._island = catalog.playable(self._map_name)

    def build(self, ui: Ui) -> bool:
        """Says whether it has been closed."""
        window = self._window
        with ui.dialog("Gauntlet", 600, 220) as dialog:
            today, rules, best, buttons = dialog.body.rows(30, None, 26, theme.ROW_HEIGHT)
            ui.label(today, f"Today's run, {self._day}, is on {self._island.name}", size=20, bold=True)
            ui.label(rules, _RULES, size=16, wrap=True)
            cleared = window.record.record.best("waves_cleared")
            ui.label(best, f"Your best so far: wave {cleared} cleared" if cleared else "", colour=theme.ACCENT)
            alone, together, back = buttons.columns(None, None, 110)
            if ui.button(alone, "Alone", primary=True):
                launch.play_local(window, launch.chosen_plan("gauntlet", self._map_name), self._back)
            if ui.button(together, "With friends", tooltip="Host it for up to three friends."):
                window.show_view(HostScreen(window, self._back, "gauntlet", self._island))
            return ui.button(back, "Back") or dialog.dismissed
