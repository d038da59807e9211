"""The twists, and the two rules that can be switched off."""

import math

from client.match.hud.room.setup import Setup
from client.match.hud.twists import icon_of_twist
from client.ui.kit import Ui
from client.ui.layout import Rect

_RULES = {
    "charms": ("gem", "In a mode with a shop, everyone keeps one of three charms before each round but the first."),
    "ghosts": ("spells/phase", "People who are out of a round haunt it, and blow puffs of wind."),
}


def build_twist_picker(ui: Ui, rect: Rect, setup: Setup) -> None:
    twists, settings = setup.game.choices.twists, setup.settings
    body, lines = ui.section(rect, "Twists"), math.ceil((len(twists) + len(_RULES)) / 2)
    height = min(44, (body.height + 4) / lines - 4)
    cells = [cell for row in body.rows(*[height] * lines, gap=4) for cell in row.columns(None, None, gap=5)]
    for twist, cell in zip(twists, cells, strict=False):
        is_on, may = twist.key in settings.twists, setup.may_change("twists")
        if ui.toggle(cell, twist.title, is_on, enabled=may, tooltip=twist.rules, icon=icon_of_twist(twist)) != is_on:
            wanted = set(settings.twists) ^ {twist.key}
            setup.change(twists=tuple(it.key for it in twists if it.key in wanted))
    for (field, (icon, sentence)), cell in zip(_RULES.items(), cells[len(twists) :], strict=False):
        is_on = getattr(settings, field)
        if (
            ui.toggle(cell, field.capitalize(), is_on, enabled=setup.may_change(field), tooltip=sentence, icon=icon)
            != is_on
        ):
            setup.change(**{field: not is_on})
