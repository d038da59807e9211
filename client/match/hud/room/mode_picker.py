"""The modes as cards, and the numbers that go with them."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar, get_args

from client.match.hud.room.setup import Setup
from client.render.colours import WHITE
from client.render.icons import icon_or
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.base.text import counted
from shared.wire.messages import BotLevel, ModeInfo

Option = TypeVar("Option")

_ROUNDS = 1, 3, 5, 7, 9, 11, 15, 21
_MOST_IN_A_ROW = 4


def icon_of_mode(key: str) -> str:
    return icon_or(f"modes/{key}", "modes/custom")


def build_mode_picker(ui: Ui, rect: Rect, setup: Setup) -> None:
    game, settings = setup.game, setup.settings
    cards, sentence, numbers = ui.section(rect, "Mode").rows(None, 40, 68, gap=4)
    modes = [mode for mode in game.choices.modes if any(mode.key in suited for suited in game.choices.maps.values())]
    chosen = game.choices.mode_on(settings.map, settings.mode)
    told = chosen
    for mode, card in zip(modes, _cells(cards, len(modes)), strict=False):
        is_chosen = mode.key == settings.mode
        clicked, touch = ui.card(card, f"Mode {mode.title}", chosen=is_chosen, enabled=setup.may_change("mode"))
        if clicked:
            setup.change(mode=mode.key)
        if not is_chosen and (touch.hovered or (touch.focused and ui.input.focus_shown)):
            told = mode
        picture, title = card.inset(4, 5).rows(None, 18, gap=0)
        if is_chosen:
            ui.shapes.glow(*picture.centre, picture.height, theme.ACCENT, 0.45)
        ui.icon(
            picture.place(96, min(picture.height, 96)),
            icon_of_mode(mode.key),
            WHITE if is_chosen or setup.is_open else theme.MUTED,
        )
        ui.label(title, (chosen if is_chosen and chosen else mode).title, size=14, bold=True, align="centre")
    if told:
        ui.label(
            sentence.inset(4, 1),
            told.rules,
            size=14,
            colour=theme.TEXT if told is chosen else theme.MUTED,
            align="centre",
            wrap=True,
        )
    if chosen:
        _build_numbers(ui, numbers, setup, chosen)


def _cells(rect: Rect, count: int) -> list[Rect]:
    """In rows that are as even as can be, and each fills the width."""
    rows = max(math.ceil(count / _MOST_IN_A_ROW), 1)
    lengths = [count // rows + (row < count % rows) for row in range(rows)]
    lines = zip(rect.rows(*[None] * rows, gap=5), lengths, strict=True)
    return [cell for line, length in lines for cell in line.columns(*[None] * length, gap=5)]


def _build_numbers(ui: Ui, rect: Rect, setup: Setup, mode: ModeInfo) -> None:
    def offer(
        cell: Rect, label: str, field: str, options: Sequence[Option], now: Option, show: Callable[[Option], str]
    ) -> None:
        may = setup.may_change(field) and len(options) > 1
        if (wanted := ui.choice(cell, label, options, now, show=show, enabled=may, labelled=False)) != now:
            setup.change(**{field: wanted})

    settings, counts = setup.settings, mode.team_counts
    rounds, teams, bots, level = rect.grid(2, 2, gap=4)
    if mode.has_rounds:
        lengths = sorted({*_ROUNDS, setup.room.settings.rounds})  # A host may have set any number.
        offer(rounds, "Rounds", "rounds", lengths, settings.rounds, lambda count: counted(count, "round"))
    else:
        offer(rounds, "Rounds", "rounds", (), settings.rounds, lambda _: "No rounds")
    team_count = settings.teams if settings.teams in counts else counts[0]
    offer(teams, "Teams", "teams", counts, team_count, lambda count: f"{count} teams" if count else "No teams")
    fills = [0, *range(2, setup.game.choices.most_bots + 1)]
    offer(bots, "Bots", "bots", fills, settings.bots, lambda count: f"Bots fill to {count}" if count > 1 else "No bots")
    offer(level, "Bot level", "bot_level", get_args(BotLevel), settings.bot_level, lambda it: f"{it.capitalize()} bots")
