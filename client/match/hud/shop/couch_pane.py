"""One shopper's own corner, when several shop at one screen."""

from client.characters.portraits import draw_head
from client.match.colours import ink_of, outfit_of
from client.match.hud.ready import draw_ready_button
from client.match.hud.scores import draw_icon_row
from client.match.hud.shop.charms import build_hand, missing_for
from client.match.hud.shop.deals import Subject, deal_for, draw_purse
from client.match.hud.shop.standings import icons_of_build
from client.match.looks import icon_of
from client.match.looks.emblems import icon_of_charm
from client.match.player import Player
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim.spell import Spell
from shared.wire.messages import RoomState

PANE_HEIGHT = 160


def build_pane(ui: Ui, rect: Rect, room: RoomState, player: Player, subject: Subject | None) -> dict[str, Subject]:
    game, seat = player.game, player.seat
    ui.plate(rect, theme.PANEL, player.colour)
    top, middle, bottom = rect.inset(10, 8).rows(32, None, 42, gap=3)
    head, name, purse = top.columns(34, None, 76, gap=5)
    draw_head(ui, head, outfit_of(game, player.id), feeling="happy" if seat.ready else "calm")
    ui.label(name, seat.name, size=18, colour=ink_of(game, player.id), bold=True)
    if not room.free_spells:
        draw_purse(ui, purse, seat.gold)
    _draw_pointed(ui, middle, player, subject)

    own, button = bottom.columns(None, 128 * (room.phase == "shop"), gap=8)
    if room.phase == "shop":
        draw_ready_button(ui, button, player, name=player.own_name("Ready"))
    if seat.offer:
        return build_hand(ui, own.place(min(own.width, 170), own.height, 0), player, subject, named=False)
    draw_icon_row(ui, own, icons_of_build(game, player.id), 30)
    return {}


def _draw_pointed(ui: Ui, rect: Rect, player: Player, subject: Subject | None) -> None:
    if subject is None or isinstance(subject, int):
        advice = "Keep one of these charms, and choose" if player.seat.offer else "Choose"
        ui.label(rect.inset(4, 8), f"{advice} your spells above.", size=15, colour=theme.MUTED, wrap=True)
        return
    if isinstance(subject, Spell):
        deal = deal_for(player, subject)
        icon, terms, is_good = icon_of(subject), deal.words, deal.can_buy
    else:
        lack = missing_for(player, subject)
        icon, terms, is_good = icon_of_charm(subject), lack or subject.rarity.capitalize(), not lack
    top, summary = rect.rows(26, None, gap=0)
    picture, name, price = top.columns(26, ui.text_width(subject.name, 15, bold=True), None, gap=5)
    ui.icon(picture, icon)
    ui.label(name, subject.name, size=15, bold=True)
    ui.label(price, terms, size=13, colour=theme.GO if is_good else theme.MUTED, bold=True, align="right")
    ui.label(summary, subject.summary, size=13, wrap=True)
