"""The pane that tells of what is pointed at: a spell, a charm or a rival's build."""

from typing import NamedTuple

from client.characters.portraits import draw_portrait
from client.match.colours import ink_of, label_of, outfit_of
from client.match.demo.view import Demo
from client.match.hud.shop.charms import missing_for
from client.match.hud.shop.deals import Deal, Subject, deal_for
from client.match.hud.shop.shelves import SLOT_COLOURS
from client.match.looks import icon_of, look_of
from client.match.looks.emblems import RARITY_COLOURS, colour_of_charm, icon_of_charm
from client.match.player import Player
from client.play.game import Game
from client.render.colours import WHITE, Colour, mix
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.base.text import counted
from shared.sim.charms.charm import Charm
from shared.sim.charms.figures import charm_figures
from shared.sim.spell import Spell
from shared.wire.messages import Buy, KeepCharm, SeatState

_SEGMENTS = 10
_MOST_GAUGES = 4
_BUTTON_HEIGHT = 50
_RED, _BLUE, _GREEN, _VIOLET = (255, 108, 120), (96, 208, 255), (96, 232, 160), (200, 150, 255)


class _Gauge(NamedTuple):
    title: str
    colour: Colour
    full: float
    unit: str = ""


_GAUGES = {
    "motes": _Gauge("Motes", theme.ACCENT, 10),
    "sip_damage": _Gauge("Each sip", _RED, 5),
    "damage": _Gauge("Damage", _RED, 18),
    "push_tiles": _Gauge("Push", _BLUE, 10),
    "length_tiles": _Gauge("Length", theme.ACCENT, 5),
    "chill_s": _Gauge("Chill", _VIOLET, 5, " s"),
    "pull_tiles_per_s2": _Gauge("Pull", _BLUE, 45),
    "range_tiles": _Gauge("Range", theme.ACCENT, 20),
    "lasts_s": _Gauge("Lasts", _VIOLET, 10, " s"),
}
_RECHARGE = _Gauge("Recharge", _GREEN, 15, " s")


def build_details(ui: Ui, rect: Rect, player: Player, subject: Subject, demo: Demo | None, *, sells: bool) -> None:
    """With `sells`, it ends in a button."""
    inside = ui.panel(rect)
    if isinstance(subject, int):
        _draw_build(ui, inside, player.game, player.game.seats[subject])
        return
    button_height = _BUTTON_HEIGHT * sells
    stage_height = min(inside.width * 0.7, inside.height - 222 - button_height)
    stage, title, summary, figures, button = inside.rows(stage_height, 48, 46, None, button_height, gap=4)
    if demo:
        demo.build(ui, stage)
    ui.label(summary.inset(4, 0), subject.summary, wrap=True)
    if isinstance(subject, Spell):
        deal = deal_for(player, subject)
        kind = subject.slot.capitalize() + f" · level {deal.spell.level}" * (deal.spell.level > 1)
        _draw_title(
            ui, title, icon_of(subject), subject.name, look_of(subject).colour, kind, SLOT_COLOURS[subject.slot]
        )
        ui.steady("gauges", lambda: _draw_gauges(ui, figures.inset(4), deal), figures, deal)
        coin = "coin" if deal.can_buy and deal.offer and deal.offer.price else ""
        if sells and ui.button(
            button, deal.words, name="Buy", size=21, colour=theme.GO, enabled=deal.can_buy, icon=coin
        ):
            player.send(Buy(spell=subject.key))
        return
    rarity = subject.rarity.capitalize(), RARITY_COLOURS[subject.rarity]
    _draw_title(ui, title, icon_of_charm(subject), subject.name, colour_of_charm(subject), *rarity)
    _draw_charm_notes(ui, figures.inset(4), player, subject)
    is_offered = subject.code in player.seat.offer
    words = "Keep it, free" if is_offered else "You hold this"
    if sells and ui.button(button, words, name="Keep", size=21, colour=theme.GO, enabled=is_offered):
        player.send(KeepCharm(charm=subject.key))


def _draw_title(ui: Ui, rect: Rect, icon: str, name: str, colour: Colour, kind: str, kind_colour: Colour) -> None:
    picture, words, side = rect.columns(rect.height, None, ui.text_width(kind, 15, bold=True) + 4, gap=8)
    ui.icon(picture, icon)
    ui.title(words, name, size=31, colour=mix(colour, WHITE, 0.15))
    ui.label(side, kind, size=15, colour=kind_colour, bold=True)


def _draw_gauges(ui: Ui, rect: Rect, deal: Deal) -> None:
    """What the next level would change is drawn paler."""
    now, then = deal.spell, deal.offer.spell if deal.offer else deal.spell
    shown = [(field, gauge) for field, gauge in _GAUGES.items() if getattr(now, field, 0)][: _MOST_GAUGES - 1]
    rows = rect.rows(*[min(28, rect.height / _MOST_GAUGES)] * _MOST_GAUGES, gap=0)
    for (field, gauge), row in zip([*shown, ("cooldown_s", _RECHARGE)], rows, strict=False):
        shots = getattr(now, "shots", 1) if field in ("damage", "push_tiles") else 1
        values = [round(getattr(spell, field) * shots, 2) for spell in (now, then)]
        least, most = sorted(max(1, round(value / gauge.full * _SEGMENTS)) for value in values)
        title, bar, figure = row.columns(84, None, 96, gap=4)
        ui.label(title, gauge.title, size=15, colour=theme.MUTED, bold=True)
        for place, segment in enumerate(bar.place(bar.width, 16).columns(*[None] * _SEGMENTS, gap=2)):
            fill = gauge.colour if place < least else mix(gauge.colour, WHITE, 0.65) if place < most else theme.INK
            ui.box(segment, fill, radius=4)
        words = " → ".join(f"{value:g}" for value in dict.fromkeys(values)) + gauge.unit
        ui.label(figure, words, size=15, bold=True, align="right")


def _draw_charm_notes(ui: Ui, rect: Rect, player: Player, charm: Charm) -> None:
    figures, note = rect.rows(None, None, gap=0)
    ui.label(figures, " · ".join(charm_figures(charm)), size=15, colour=theme.ACCENT, bold=True, wrap=True)
    words = "Charms last the match, and they stack." + " Choose none, and you keep the first." * bool(player.seat.offer)
    lack = missing_for(player, charm)
    ui.label(note, f"{lack} spell." if lack else words, size=14, colour=theme.BAD if lack else theme.MUTED, wrap=True)


def _draw_build(ui: Ui, rect: Rect, game: Game, seat: SeatState) -> None:
    top, lists = rect.rows(rect.height * 0.4, None)
    portrait, words = top.columns(top.height * 0.68, None)
    name, *lines = words.place(words.width, 96).rows(44, 24, 24, gap=2)
    draw_portrait(ui, portrait, outfit_of(game, seat.id), feeling="smug", gaze=(0.6, 0.2), pedestal=True)
    ui.title(name, label_of(game, seat.id), size=31, colour=ink_of(game, seat.id))
    record = f"{counted(seat.kills, 'kill')}, {counted(seat.deaths, 'death')}", f"{seat.gold} gold in hand"
    for line, text in zip(lines, record[: 1 if game.room and game.room.free_spells else 2], strict=False):
        ui.label(line, text, colour=theme.MUTED)

    spells = [(icon_of(spell), spell.name + " ★" * (spell.level - 1)) for spell in game.spells_of(seat.id)]
    charms = [(icon_of_charm(charm), charm.name) for charm in game.charms_of(seat.id)]
    for column, heading, entries in zip(lists.columns(None, None), ("Spells", "Charms"), (spells, charms), strict=True):
        title, *rows = column.rows(26, *[min(48, (column.height - 26) / max(len(entries), 1))] * len(entries), gap=0)
        ui.label(
            title,
            heading if entries else f"No {heading.lower()}",
            colour=theme.ACCENT if entries else theme.DISABLED,
            bold=True,
        )
        for (icon, text), row in zip(entries, rows, strict=True):
            picture, words = row.columns(row.height - 2, None, gap=6)
            ui.icon(picture, icon)
            ui.label(words, text, size=16, bold=True)
