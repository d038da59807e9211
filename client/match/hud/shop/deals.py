"""What a shopper would get for a spell, and how to say so."""

from typing import NamedTuple

from client.match.player import Player
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim import shop
from shared.sim.charms.charm import Charm
from shared.sim.spell import LEVELS, Spell

Subject = Spell | Charm | int
"""What can be pointed at: a spell, a charm, or a seat by its id."""


class Deal(NamedTuple):
    spell: Spell
    """As it is held, or else at its first level."""
    is_held: bool
    offer: shop.Offer | None
    gold: int

    @property
    def can_buy(self) -> bool:
        return self.offer is not None and self.offer.price <= self.gold

    @property
    def words(self) -> str:
        if self.offer is None:
            return "At its best" if self.spell.level == LEVELS else "You carry this"
        price, old = self.offer.price, self.offer.replaces
        if price > self.gold:
            return f"Costs {price}: you need {price - self.gold} more"
        verb = "Upgrade" if self.is_held else f"Replace {old.name}" if old else "Buy" if price else "Take it"
        return f"{verb} for {price}" if price > 0 else f"{verb}, get {-price} back" if price else verb


def deal_for(player: Player, spell: Spell) -> Deal:
    game = player.game
    loadout = game.spells_of(player.id)
    held = next((mine for mine in loadout if mine.key == spell.key), None)
    offer = shop.offer(game.book, loadout, spell.key, free=bool(game.room and game.room.free_spells))
    return Deal(held or spell, held is not None, offer, player.seat.gold)


def draw_purse(ui: Ui, rect: Rect, gold: int) -> None:
    ui.box(rect, theme.WELL, theme.BORDER, radius=rect.height, line=2)
    coin, figure = rect.inset(4).columns(rect.height - 8, None, gap=0)
    ui.icon(coin, "coin")
    ui.label(figure.inset(4, 0), str(gold), size=rect.height * 0.6, colour=theme.ACCENT, bold=True, align="centre")
