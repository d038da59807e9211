"""The shop: a column of cards for each slot."""

import math
from collections.abc import Callable

from client.match.controls import Controls
from client.match.hud.spell_bar import draw_medallion
from client.match.looks import look_of
from client.play.game import Game
from client.render.colours import INK, mix
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim import shop
from shared.sim.figures import figures
from shared.sim.spell import LEVELS, SLOTS, Spell
from shared.wire.messages import Buy, Message, RoomState, SeatState, SetReady


def draw_shop(
    ui: Ui, game: Game, room: RoomState, seat: SeatState, controls: Controls, send: Callable[[Message], None]
) -> bool:
    """Says whether the player has had enough of it."""
    header, body = ui.panel(ui.area.place(1256, 696), padding=16).rows(theme.ROW_HEIGHT, None)
    loadout = game.spells_of(seat.id)
    advice = None if room.free_spells else shop.suggestion(game.book, loadout, seat.gold)
    shelves = [[spell for spell in game.book.by_key.values() if spell.slot == slot] for slot in SLOTS]
    depth = max(4, *map(len, shelves))
    for slot, shelf, column in zip(SLOTS, shelves, body.columns(*[None] * len(SLOTS), gap=8), strict=True):
        title, *cards = column.rows(22, *[None] * depth, gap=6)
        ui.label(title, f"{slot.capitalize()} · {controls.label(slot)}", size=14, colour=theme.MUTED, bold=True)
        for spell, card in zip(shelf, cards, strict=False):
            held = next((mine for mine in loadout if mine.key == spell.key), None)
            offer = shop.offer(game.book, loadout, spell.key, free=room.free_spells)
            if _card(ui, card, held or spell, offer, seat.gold, held=held is not None, advised=offer == advice):
                send(Buy(spell=spell.key))
        if slot == SLOTS[0] and len(shelf) == 1:
            _explain(ui, cards[1]._replace(height=column.bottom - cards[1].top), game, room)

    title, purse, button = header.columns(None, 300, 220)
    words = "Pick your spells" if room.free_spells else "Shop"
    if room.phase == "shop":
        left_s = game.seconds_left
        when = "when you are ready" if left_s is None else f"in {math.ceil(left_s)}"
        words = f"Round {room.round} of {room.rounds} starts {when}"
    ui.label(title, words, size=theme.HEADING_SIZE, bold=True)
    if not room.free_spells:
        ui.label(purse, f"{seat.gold} gold", size=theme.HEADING_SIZE, colour=theme.ACCENT, bold=True, align="right")
    if room.phase != "shop":
        return ui.button(button, f"Done ({controls.label('shop')})", name="Done", primary=True)
    label = "Waiting for the others" if seat.ready else f"Ready ({controls.label('ready')})"
    if ui.button(button, label, name="Ready", primary=not seat.ready, size=15 if seat.ready else theme.TEXT_SIZE):
        send(SetReady(ready=not seat.ready))
    return False


def _explain(ui: Ui, rect: Rect, game: Game, room: RoomState) -> None:
    gold = game.book.gold
    words = "Spells are free here: try them all. You carry one from each column."
    if not room.free_spells:
        words = (
            "You carry one spell from each column. Click a card to buy it, and again to upgrade it. Swapping refunds "
            f"all that you paid. A round brings {gold.a_round} gold, and a kill {gold.a_kill}."
        )
    ui.label(rect.inset(6, 14), words, size=14, colour=theme.MUTED, wrap=True)


def _card(ui: Ui, rect: Rect, spell: Spell, offer: shop.Offer | None, gold: int, *, held: bool, advised: bool) -> bool:
    affordable = offer is not None and offer.price <= gold
    clicked, touch = ui.clickable(rect, spell.name, enabled=affordable, tooltip=spell.summary * (rect.height < 130))
    colour = look_of(spell).colour
    fill = mix(colour, INK, 0.74) if held else theme.CONTROL if affordable else mix(theme.CONTROL, INK, 0.55)
    if touch.hovered and affordable:
        fill = mix(fill, theme.TEXT, 0.05 if touch.held else 0.14)
    advised = advised and offer is not None
    ui.box(rect, fill, theme.ACCENT if advised else colour if held else theme.BORDER, line=2 if held or advised else 1)

    top, sentence, numbers = rect.inset(8, 7).rows(38, None, 30, gap=3)
    icon, words = top.columns(38, None, gap=7)
    name, price = words.rows(20, None, gap=0)
    draw_medallion(ui, *icon.centre, 18, spell)
    ui.label(name, spell.name, size=16, bold=True, colour=theme.TEXT if affordable or held else theme.MUTED)
    ui.label(
        price, _price(spell, offer, held=held), size=12, bold=True, colour=theme.ACCENT if affordable else theme.MUTED
    )
    ui.label(sentence, spell.summary, size=12, wrap=True, colour=theme.TEXT if affordable or held else theme.MUTED)
    every = figures(spell, offer.spell if offer else spell)
    on_top = 2 if len(every) > 2 and ui.text_width(" · ".join(every[:2]), 11) < numbers.width else 1
    for line, phrases in zip(numbers.rows(None, None, gap=0), (every[:on_top], every[on_top:]), strict=True):
        ui.label(line, " · ".join(phrases), size=11, colour=mix(colour, theme.TEXT, 0.4))
    if advised:
        tag = rect.place(78, 16, across=0.92, down=0).moved(0, -7)
        ui.box(tag, theme.ACCENT, radius=8)
        ui.label(tag, "Suggested", size=11, colour=theme.ON_ACCENT, bold=True, align="centre")
    return clicked


def _price(spell: Spell, offer: shop.Offer | None, *, held: bool) -> str:
    if offer is None:
        return "Top level" if spell.level == LEVELS else "Carried"
    if held:
        return f"Level {offer.spell.level}: {offer.price} gold"
    if offer.price < 0:
        return f"Swap: {-offer.price} back"
    return f"{'Swap' if offer.replaces else 'Buy'}: {f'{offer.price} gold' if offer.price else 'free'}"
