"""All the hats, to choose one from. A locked one is a shadow that says how it is earned."""

from client.characters import hats
from client.characters.outfit import Outfit
from client.characters.portraits import draw_head, draw_locked_hat
from client.palette import palette
from client.record.record import Record
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.window import GameWindow
from shared.wire.costume import HATS, Hat


def own_hat(window: GameWindow) -> Hat | None:
    """The one in the settings, unless it is still locked."""
    return window.settings.hat if window.settings.hat in hats.unlocked(window.record.record) else None


def own_outfit(window: GameWindow) -> Outfit:
    """What the player has not chosen is what the first to come to a room is given."""
    settings = window.settings
    return Outfit(palette(colour_blind=settings.colour_blind)[settings.color or 0], own_hat(window) or HATS[0])


def pick_hat(ui: Ui, rect: Rect, worn: Outfit, record: Record) -> Hat | None:
    """Gives the one that was clicked, if it may be worn."""
    cells = dict(zip(HATS, rect.columns(*[None] * len(HATS), gap=5), strict=True))
    unlocked, picked = hats.unlocked(record), None
    for hat, cell in cells.items():
        title = hats.title_of(hat)
        tooltip = title if hat in unlocked else f"{title} is locked. {hats.DEED_OF[hat].task}"
        if ui.card(cell, title, chosen=hat == worn.hat, tooltip=tooltip)[0] and hat in unlocked:
            picked = hat
    for hat, cell in cells.items():
        if hat in unlocked:
            draw_head(ui, cell.inset(4), worn._replace(hat=hat), feeling="happy" if hat == worn.hat else "calm")
        else:
            draw_locked_hat(ui, cell.inset(4), hat)
    for hat in cells.keys() - unlocked:
        ui.icon(cells[hat].inset(0, 9).place(20, 20, down=1), "lock")
    return picked
