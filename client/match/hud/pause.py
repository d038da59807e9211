"""The menu that Escape opens."""

from collections.abc import Callable, Mapping

from client.ui import theme
from client.ui.kit import Ui


def draw_pause_menu(ui: Ui, entries: Mapping[str, Callable[[], object]], *, really_paused: bool) -> None:
    """Escape chooses the first entry."""
    height = len(entries) * (theme.ROW_HEIGHT + theme.GAP) - theme.GAP
    with ui.dialog("Paused" if really_paused else "The match goes on", 380, height, name="Paused") as dialog:
        rows = dialog.body.rows(*[theme.ROW_HEIGHT] * len(entries))
        for index, (label, action) in enumerate(entries.items()):
            if ui.button(rows[index], label, primary=index == 0) or (dialog.dismissed and index == 0):
                action()
