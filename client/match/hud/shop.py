"""The shop: a column of cards for each slot."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from client.match.colours import name_of_round
from client.match.controls import Controls
from client.match.hud.charms import STRIP_HEIGHT, draw_strip
from client.match.hud.spell_bar import draw_medallion
from client.match.hud.twists import draw_twists_in_shop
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

_CARDS_A_COLUMN = 5
_SUMMARY_SIZE = 12


@dataclass
class ShopPage:
    """A host's book may have more spells in a slot than a column shows."""

    number: int = 0


def draw_shop(
    ui: Ui,
    game: Game,
    room: RoomState,
    seat: SeatState,
    controls: Controls,
    send: Callable[[Message], None],
    page: ShopPage,
) -> bool:
    """Says whether the player has had enough of it."""
    header, body, footer = ui.panel(ui.area.place(1264, 708), padding=12).rows(theme.ROW_HEIGHT, None, 18, gap=6)
    if seat.offer or seat.charms:
        strip, body = body.rows(STRIP_HEIGHT, None, gap=6)
        draw_strip(ui, strip, game, seat, send)
    loadout = game.spells_of(seat.id)
    advice = None if room.free_spells else shop.suggestion(game.book, loadout, seat.gold)
    shelves = [[spell for spell in game.book.by_key.values() if spell.slot == slot] for slot in SLOTS]
    pages = math.ceil(max(map(len, shelves)) / _CARDS_A_COLUMN)
    note = _explanation(game, room)
    for slot, shelf, column in zip(SLOTS, shelves, body.columns(*[None] * len(SLOTS), gap=6), strict=True):
        title, *cards = column.rows(18, *[None] * _CARDS_A_COLUMN, gap=5)
        ui.label(title, f"{slot.capitalize()} · {controls.label(slot)}", size=14, colour=theme.MUTED, bold=True)
        shown = shelf[page.number * _CARDS_A_COLUMN :] or shelf
        for spell, card in zip(shown, cards, strict=False):
            held = next((mine for mine in loadout if mine.key == spell.key), None)
            offer = shop.offer(game.book, loadout, spell.key, free=room.free_spells)
            clicked, is_pointed_at = _card(
                ui, card, held or spell, offer, seat.gold, held=held is not None, advised=offer == advice
            )
            if clicked:
                send(Buy(spell=spell.key))
            if is_pointed_at:
                note = f"{spell.name}: {' · '.join(figures(held or spell, offer.spell if offer else held or spell))}"
    ui.label(footer, note, size=14, colour=theme.MUTED, align="centre")

    title, twists, more, purse, button = header.columns(None, 180 * bool(room.twists), 200 * (pages > 1), 140, 220)
    draw_twists_in_shop(ui, twists, game)
    if pages > 1 and ui.button(more, f"More spells ({page.number + 1} of {pages})", name="More spells", size=15):
        page.number = (page.number + 1) % pages
    words = "Pick your spells" if room.free_spells else "Shop"
    if room.phase == "shop":
        left_s = game.seconds_left
        when = "when you are ready" if left_s is None else f"in {math.ceil(left_s)}"
        words = f"{name_of_round(room)} starts {when}"
    ui.label(title, words, size=theme.HEADING_SIZE, bold=True)
    if not room.free_spells:
        ui.label(purse, f"{seat.gold} gold", size=theme.HEADING_SIZE, colour=theme.ACCENT, bold=True, align="right")
    if room.phase != "shop":
        return ui.button(button, f"Done ({controls.label('shop')})", name="Done", primary=True)
    label = "Waiting for the others" if seat.ready else f"Ready ({controls.label('ready')})"
    if ui.button(button, label, name="Ready", primary=not seat.ready, size=15 if seat.ready else theme.TEXT_SIZE):
        send(SetReady(ready=not seat.ready))
    return False


def _explanation(game: Game, room: RoomState) -> str:
    gold = game.book.gold
    if room.free_spells:
        return "Spells are free here: try them all. You carry one from each column."
    kills = f", and a kill {gold.a_kill}" if gold.a_kill else ""
    return (
        "You carry one spell from each column. Click to buy, and again to upgrade. Swapping refunds all that you paid. "
        f"A round brings {gold.a_round} gold{kills}."
    )


def _card(
    ui: Ui, rect: Rect, spell: Spell, offer: shop.Offer | None, gold: int, *, held: bool, advised: bool
) -> tuple[bool, bool]:
    """Says whether it was clicked, and whether it is pointed at."""
    affordable = offer is not None and offer.price <= gold
    top, sentence = rect.inset(7, 5).rows(34, None, gap=2)
    is_cut = ui.text_height(spell.summary, sentence.width, _SUMMARY_SIZE) > sentence.height
    clicked, touch = ui.clickable(rect, spell.name, enabled=affordable, tooltip=spell.summary * is_cut)
    colour = look_of(spell).colour
    fill = mix(colour, INK, 0.74) if held else theme.CONTROL if affordable else mix(theme.CONTROL, INK, 0.55)
    if touch.hovered and affordable:
        fill = mix(fill, theme.TEXT, 0.05 if touch.held else 0.14)
    advised = advised and offer is not None
    ui.box(rect, fill, theme.ACCENT if advised else colour if held else theme.BORDER, line=2 if held or advised else 1)

    icon, words = top.columns(34, None, gap=7)
    name, price = words.rows(19, None, gap=0)
    ink = theme.TEXT if affordable or held else theme.MUTED
    draw_medallion(ui, *icon.centre, 16, spell)
    ui.label(name, spell.name, size=16, bold=True, colour=ink)
    ui.label(
        price, _price(spell, offer, held=held), size=12, bold=True, colour=theme.ACCENT if affordable else theme.MUTED
    )
    ui.label(sentence, spell.summary, size=_SUMMARY_SIZE, wrap=True, colour=ink)
    if advised:
        tag = rect.place(78, 16, across=0.92, down=0).moved(0, -9)
        ui.box(tag, theme.ACCENT, radius=8)
        ui.label(tag, "Suggested", size=11, colour=theme.ON_ACCENT, bold=True, align="centre")
    return clicked, touch.hovered or (touch.focused and ui.input.focus_shown)


def _price(spell: Spell, offer: shop.Offer | None, *, held: bool) -> str:
    if offer is None:
        return "Top level" if spell.level == LEVELS else "Carried"
    if held:
        return f"Level {offer.spell.level}: {offer.price} gold"
    if offer.price < 0:
        return f"Swap: {-offer.price} back"
    return f"{'Swap' if offer.replaces else 'Buy'}: {f'{offer.price} gold' if offer.price else 'free'}"
