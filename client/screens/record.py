"""The player's record, as a dialog over the main menu."""

import math
from collections import Counter

from client.characters.hats import HAT_OF
from client.characters.outfit import Outfit
from client.characters.portraits import draw_head, draw_locked_hat
from client.match.hud.spell_bar import draw_medallion
from client.record.deeds import DEEDS, Deed
from client.record.keeper import RecordKeeper
from client.record.medal import draw_medal
from client.record.record import Record
from client.screens.wardrobe import own_outfit, pick_hat
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.base.text import counted
from shared.sim import spellbook

_FAVOURITES = 5


def draw_record(ui: Ui, keeper: RecordKeeper) -> bool:
    """Says whether it has been closed."""
    record = keeper.record
    with ui.dialog("Your record", 1160, 590) as dialog:
        body, wardrobe, footer = dialog.body.rows(None, 76, theme.ROW_HEIGHT)
        worn = own_outfit(ui.window)
        if hat := pick_hat(ui, wardrobe, worn, record):
            ui.window.remember(hat=hat)
        left, right = body.columns(300, None, gap=24)
        figures, spells = left.rows(160, None, gap=10)
        _draw_figures(ui, figures, record)
        _draw_favourites(ui, spells, record)
        heading, deeds = right.rows(22, None, gap=8)
        earned = sum(deed.key in record.deeds for deed in DEEDS)
        ui.label(heading, f"Deeds: {earned} of {len(DEEDS)}", size=15, colour=theme.MUTED)
        for deed, cell in zip(DEEDS, deeds.grid(math.ceil(len(DEEDS) / 2), 2, gap=8), strict=False):
            _draw_deed(ui, cell, deed, record, worn)
        note, done = footer.columns(None, 200)
        trouble = keeper.trouble or keeper.notice
        words = trouble or "It is kept on this machine only. Warm-ups, practice and playtests do not count."
        ui.label(note, words, size=theme.SMALL_SIZE, colour=theme.BAD if trouble else theme.MUTED, wrap=True)
        return ui.button(done, "Done", primary=True) or dialog.dismissed


def _draw_figures(ui: Ui, rect: Rect, record: Record) -> None:
    figures = {
        "Matches": record.count("matches"),
        "Wins": record.count("wins"),
        "Kills": record.count("kills"),
        "Best wave cleared": record.best("waves_cleared"),
    }
    for (name, figure), cell in zip(figures.items(), rect.grid(2, 2, gap=8), strict=True):
        ui.box(cell, theme.WELL)
        number, words = cell.inset(6).rows(None, 20, gap=0)
        ui.label(number, f"{figure:,}", size=32, colour=theme.ACCENT, bold=True, align="centre")
        ui.label(words, name, size=theme.SMALL_SIZE, colour=theme.MUTED, align="centre")


def _draw_favourites(ui: Ui, rect: Rect, record: Record) -> None:
    """By the time spent recharging each, or the bolt would always come first."""
    book = spellbook.standard().by_key
    use_s = Counter({key: casts * book[key].cooldown_s for key, casts in record.casts.items() if key in book})
    heading, *rows = rect.rows(22, *[None] * _FAVOURITES, gap=6)
    ui.label(heading, "Favourite spells" if use_s else "No favourite spells yet", size=15, colour=theme.MUTED)
    for (key, _), row in zip(use_s.most_common(_FAVOURITES), rows, strict=False):
        ui.box(row, theme.WELL)
        icon, name, casts = row.inset(8, 0).columns(40, None, 110)
        draw_medallion(ui, *icon.centre, 19, book[key])
        ui.label(name, book[key].name, bold=True)
        ui.label(casts, counted(record.casts[key], "cast"), size=theme.SMALL_SIZE, colour=theme.MUTED, align="right")


def _draw_deed(ui: Ui, rect: Rect, deed: Deed, record: Record, worn: Outfit) -> None:
    day = record.deeds.get(deed.key)
    ui.box(rect, theme.CONTROL if day else theme.WELL)
    medal, words, prize = rect.inset(8, 6).columns(48, None, 50, gap=8)
    draw_medal(ui, medal, is_earned=day is not None)
    if (hat := HAT_OF.get(deed.key)) and day:
        draw_head(ui, prize, worn._replace(hat=hat))
    elif hat:
        draw_locked_hat(ui, prize, hat)
    top, task = words.rows(26, None, gap=0)
    title, state = top.columns(None, 96)
    ui.label(title, deed.title, colour=theme.ACCENT if day else theme.TEXT, bold=True)
    ui.label(task, deed.task, size=theme.SMALL_SIZE, colour=theme.MUTED)
    so_far = f"{min(deed.progress(record), deed.goal)} of {deed.goal}" if deed.goal > 2 else ""
    ui.label(state, str(day or so_far), size=13, colour=theme.MUTED, align="right")
