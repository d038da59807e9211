"""The charms in the shop: the hand to keep one from, and those that a shopper holds."""

import math

from arcade import key

from client.match.hud.shop.deals import Subject
from client.match.hud.shop.shelves import draw_shelf_head
from client.match.looks.emblems import RARITY_COLOURS, draw_charm, icon_of_charm
from client.match.player import Player
from client.render.colours import mix
from client.ui import theme
from client.ui.events import KeyPressed
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim.charms.charm import Charm
from shared.wire.messages import KeepCharm

_KEYS = key.KEY_1, key.KEY_2, key.KEY_3
_COLOUR = RARITY_COLOURS["mythic"]


def hand_of(player: Player) -> list[Charm]:
    return [player.game.book.charms[code] for code in player.seat.offer]


def missing_for(player: Player, charm: Charm) -> str:
    """Such as "Needs a guard", if the charm works with none of the player's spells. Otherwise it is empty."""
    return "" if charm.suits(player.game.spells_of(player.id)) else f"Needs a {' or '.join(charm.slots or ())}"


def build_charm_shelf(ui: Ui, rect: Rect, player: Player, chosen: Subject | None) -> dict[str, Subject]:
    """The shelf stays after a charm is kept, or the spells would move up under a double click."""
    goods = draw_shelf_head(ui, rect, "Keep one" if player.seat.offer else "Charms", _COLOUR).inset(0, 10)
    if player.seat.offer:
        pulse = 0 if ui.window.stage.calm else math.sin(ui.window.stage.time_s * 4) / 2 + 0.5
        ui.box(rect, None, mix(_COLOUR, theme.TEXT, pulse), radius=14, line=2)
        return build_hand(ui, goods, player, chosen, named=True)
    held = player.game.charms_of(player.id)
    width = min(goods.height + 10, goods.width / max(len(held), 1))
    for charm, cell in zip(held, goods.columns(*[width] * len(held), gap=0), strict=True):
        ui.clickable(cell, charm.name)
        draw_charm(ui.shapes, *cell.centre, min(cell.width, cell.height) * (0.5 if chosen is charm else 0.45), charm)
    return {charm.name: charm for charm in held}


def build_hand(ui: Ui, rect: Rect, player: Player, chosen: Subject | None, *, named: bool) -> dict[str, Subject]:
    hand, subjects = hand_of(player), dict[str, Subject]()
    for place, (charm, card) in enumerate(zip(hand, rect.columns(*[None] * len(hand), gap=8), strict=True)):
        name = player.own_name(f"Keep {charm.name}")
        subjects[name] = charm
        clicked, touch = ui.clickable(card, name)
        if clicked or (player.number == 0 and _takes_key(ui, place)):
            player.send(KeepCharm(charm=charm.key))
        colour, is_lit = RARITY_COLOURS[charm.rarity], touch.hovered or chosen is charm
        fill = mix(theme.WELL, colour, 0.42 if is_lit else 0.24)
        ui.box(card, fill, theme.TEXT if is_lit else colour, line=3 if is_lit else 2, shade=0.25)
        if not named:
            ui.icon(card.inset(3), icon_of_charm(charm))
            continue
        picture, words = card.inset(6, 4).columns(min(card.height - 8, 52), None, gap=4)
        title, note = words.place(words.width, 42).rows(22, 20, gap=0)
        cap, rarity = note.columns(17, None, gap=5)
        ui.icon(picture, icon_of_charm(charm))
        ui.label(title, charm.name, size=16, bold=True)
        ui.keycap(cap.place(17, 17), str(place + 1), dark=True)
        lack = missing_for(player, charm)
        ui.label(
            rarity,
            "No use yet" if lack else charm.rarity.capitalize(),
            size=13,
            colour=theme.BAD if lack else colour,
            bold=True,
        )
    return subjects


def _takes_key(ui: Ui, place: int) -> bool:
    event = ui.input.event
    is_its_key = isinstance(event, KeyPressed) and event.symbol in _KEYS[place : place + 1]
    if is_its_key and ui.input.live and ui.focused != "Say":
        ui.input.take()
        return True
    return False
