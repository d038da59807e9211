"""The grid: a shelf of spells for each slot."""

import functools
import math
from collections.abc import Sequence

from client.match.hud.shop.deals import Deal, Subject, deal_for
from client.match.looks import icon_of, look_of
from client.match.player import Player
from client.render.colours import WHITE, Colour, mix
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim import shop
from shared.sim.spell import LEVELS, SLOTS, Slot, Spell
from shared.wire.messages import Buy

SLOT_COLOURS: dict[Slot, Colour] = {
    "bolt": (255, 150, 64),
    "escape": (84, 236, 164),
    "strike": (255, 220, 96),
    "guard": (96, 184, 255),
    "control": (200, 136, 255),
    "heavy": (255, 104, 124),
}
_MOST_A_SHELF = 6
_SHELF: Colour = (34, 22, 78)
_OUT_OF_REACH: Colour = (132, 120, 160)


def draw_shelf_head(ui: Ui, rect: Rect, title: str, colour: Colour, key: str = "") -> Rect:
    """Draws a shelf, and returns the room for what is on it."""
    head, goods = rect.inset(10, 0).columns(92, None, gap=0)

    def draw() -> None:
        ui.box(rect, mix(_SHELF, colour, 0.11), theme.INK, radius=14, line=2, shade=0.16)
        ui.box(rect.inset(2, 10)._replace(width=6), colour, radius=3)
        name, cap = head.place(head.width, 50 if key else 24).rows(24, 22, gap=3)
        ui.label(name.inset(4, 0), title, size=18, colour=colour, bold=True, align="centre")
        if key:
            ui.keycap(cap.inset(6, 0), key)

    ui.steady(("shelf head", title), draw, rect, colour, key)
    return goods


class Shelves:
    def __init__(self) -> None:
        self._pages = dict.fromkeys(SLOTS, 0)
        """A host's book may have more spells in a slot than a shelf shows."""

    def build(
        self, ui: Ui, rects: Sequence[Rect], shoppers: Sequence[Player], actor: Player, chosen: Subject | None
    ) -> dict[str, Subject]:
        """Returns what each widget stands for. Prices differ between shoppers, so only one alone sees them here."""
        game, subjects, is_alone = actor.game, dict[str, Subject](), len(shoppers) == 1
        shelves = [[spell for spell in game.book.by_key.values() if spell.slot == slot] for slot in SLOTS]
        columns = min(max(map(len, shelves)), _MOST_A_SHELF)
        for slot, shelf, rect in zip(SLOTS, shelves, rects, strict=True):
            key = actor.controls.label(slot) if is_alone else ""
            goods = draw_shelf_head(ui, rect, slot.capitalize(), SLOT_COLOURS[slot], key)
            tiles, shown = _tiles_in(goods, columns, is_alone), []
            for spell, tile in zip(self._page_of(ui, slot, shelf, tiles), tiles, strict=False):
                subjects[spell.name] = spell
                clicked, touch = ui.clickable(tile, spell.name)
                if clicked and deal_for(actor, spell).can_buy and ui.actor == actor.number:
                    actor.send(Buy(spell=spell.key))
                shown.append((spell, tile, touch.hovered or (is_alone and chosen is spell)))
            draw = functools.partial(_draw_goods, ui, shown, shoppers, actor)
            ui.steady(("shelf", slot), draw, shown, game.room, game.palette, actor, *shoppers)
        return subjects

    def _page_of(self, ui: Ui, slot: Slot, shelf: list[Spell], tiles: list[Rect]) -> list[Spell]:
        if len(shelf) <= len(tiles):
            return shelf
        size = len(tiles) - 1
        pages = math.ceil(len(shelf) / size)
        if ui.button(tiles[-1], "More", name=f"More {slot}", size=15):
            self._pages[slot] = (self._pages[slot] + 1) % pages
        return shelf[self._pages[slot] * size :][:size]


@functools.lru_cache(maxsize=16)
def _tiles_in(goods: Rect, columns: int, is_alone: bool) -> list[Rect]:
    cells = goods.columns(*[None] * columns, gap=0)
    side = min(cells[0].width - 8, goods.height - (20 if is_alone else 14), 76)
    return [cell.place(side, side).moved(0, -3 * is_alone) for cell in cells]


def _draw_goods(ui: Ui, shown: list[tuple[Spell, Rect, bool]], shoppers: Sequence[Player], actor: Player) -> None:
    """Each spell has its tile, and whether it is lit."""
    game = actor.game
    is_free = bool(game.room and game.room.free_spells)
    advice = None if is_free else shop.suggestion(game.book, game.spells_of(actor.id), actor.seat.gold)
    for spell, tile, is_lit in shown:
        if len(shoppers) == 1:
            deal = deal_for(actor, spell)
            _draw_tile(ui, tile, spell, is_lit=is_lit, is_held=deal.is_held, is_dim=not (deal.can_buy or deal.is_held))
            _draw_price(ui, tile, deal, is_free=is_free, is_advised=advice is not None and deal.offer == advice)
        else:
            holders = [shopper for shopper in shoppers if deal_for(shopper, spell).is_held]
            _draw_tile(ui, tile, spell, is_lit=is_lit, is_held=bool(holders), is_dim=False)
            _draw_holders(ui, tile, holders)


def _draw_tile(ui: Ui, tile: Rect, spell: Spell, *, is_lit: bool, is_held: bool, is_dim: bool) -> None:
    colour = look_of(spell).colour
    if is_lit:
        tile = tile.inset(-4)
        ui.shapes.glow(*tile.centre, tile.width * 1.15, colour, 0.9)
    fill = mix(theme.WELL, colour, 0.5 if is_held else 0.08 if is_dim else 0.2)
    border = theme.TEXT if is_lit else mix(colour, WHITE, 0.4) if is_held else theme.INK
    ui.box(tile, fill, border, radius=15, line=3 if is_lit or is_held else 2, shade=0.25)
    ui.icon(
        tile.inset(tile.width * 0.1).moved(0, -2), icon_of(spell), _OUT_OF_REACH if is_dim and not is_lit else WHITE
    )


def _draw_price(ui: Ui, tile: Rect, deal: Deal, *, is_free: bool, is_advised: bool) -> None:
    if deal.is_held:
        ui.tick(tile.right - 3, tile.top + 5, 11)
    if is_advised:
        tag = tile.place(34, 16, 0, 0).moved(-8, -3)
        ui.box(tag, theme.GO, theme.INK, radius=8, line=2)
        ui.label(tag, "Tip", size=11, colour=theme.INK, bold=True, align="centre")
    if is_free:
        return
    pill = tile.place(52, 19, down=1).moved(0, 10)
    ui.box(pill, theme.INK, radius=10)
    if deal.is_held:
        for level, star in enumerate(pill.inset(2, 1).columns(*[None] * LEVELS, gap=0)):
            ui.icon(star, "star", theme.TEXT if level < deal.spell.level else theme.SELECTION)
    elif deal.offer and deal.offer.price:
        price, (coin, figure) = deal.offer.price, pill.inset(4, 1).columns(16, None, gap=0)
        ink = theme.GOOD if price < 0 else theme.ACCENT if deal.can_buy else theme.BAD
        ui.icon(coin, "coin", WHITE if deal.can_buy else _OUT_OF_REACH)
        ui.label(figure, f"+{-price}" if price < 0 else str(price), size=14, colour=ink, bold=True, align="centre")
    else:
        ui.label(pill, "Free", size=13, colour=theme.GOOD, bold=True, align="centre")


def _draw_holders(ui: Ui, tile: Rect, holders: Sequence[Player]) -> None:
    """A star in each one's colour, in the order of their seats."""
    for player in holders:
        spot = tile.inset(-2).place(18, 18, player.number / 3, 1).moved(0, 6)
        ui.icon(spot, "star", player.colour)
