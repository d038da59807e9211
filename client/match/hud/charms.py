"""Charms in the shop: the hand, and those that you hold."""

from collections.abc import Callable, Sequence

from arcade import key

from client.match.looks.emblems import RARITY_COLOURS, draw_charm
from client.play.game import Game
from client.render.colours import INK, mix
from client.ui import theme
from client.ui.events import KeyPressed
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim.charms.charm import Charm
from shared.sim.charms.figures import charm_figures
from shared.wire.messages import KeepCharm, Message, SeatState

STRIP_HEIGHT = 84
_KEYS = key.KEY_1, key.KEY_2, key.KEY_3


def draw_strip(ui: Ui, rect: Rect, game: Game, seat: SeatState, send: Callable[[Message], None]) -> None:
    """In the shop. It stays once you have chosen, so that no spell's card moves under a second click."""
    held, hand = game.charms_of(seat.id), [game.book.charms[code] for code in seat.offer]
    ui.box(rect, theme.WELL, theme.ACCENT if hand else theme.BORDER)
    words, cards = rect.inset(10, 5).columns(250, None)
    title, note, row = words.rows(24, 18, None, gap=0)
    ui.label(title, "Keep one charm, free" if hand else "Your charms", size=18, colour=theme.ACCENT, bold=True)
    advice = "If you don't, you keep the first." if hand else "They last the match, and they stack."
    ui.label(note, advice, size=12, colour=theme.MUTED)
    if not hand:
        _draw_held(ui, cards, held, named=True)
        return
    for place, (charm, card) in enumerate(zip(hand, cards.columns(*[None] * len(hand), gap=8), strict=True)):
        if _card(ui, card, charm, place, suits=charm.suits(game.spells_of(seat.id))):
            send(KeepCharm(charm=charm.key))
    _draw_held(ui, row, held, named=False)


def _card(ui: Ui, rect: Rect, charm: Charm, place: int, *, suits: bool) -> bool:
    clicked, touch = ui.clickable(rect, f"Keep {charm.name}", tooltip=" · ".join(charm_figures(charm)))
    colour = RARITY_COLOURS[charm.rarity]
    ui.box(rect, mix(colour, INK, 0.62 if touch.hovered else 0.8), colour, line=2)
    badge, words = rect.inset(8, 4).columns(50, None, gap=7)
    draw_charm(ui.shapes, *badge.centre, 24, charm)
    top, sentence = words.rows(18, None, gap=0)
    ui.label(top, f"{place + 1} · {charm.name}", size=15, bold=True)
    if suits:
        ui.label(top, charm.rarity.capitalize(), size=12, colour=colour, bold=True, align="right")
    else:
        ui.label(top, f"Needs a {' or '.join(charm.slots or ())}", size=12, colour=theme.BAD, bold=True, align="right")
    ui.label(sentence._replace(height=sentence.height + 3), charm.summary, size=12, wrap=True)

    event = ui.input.event
    is_its_key = isinstance(event, KeyPressed) and event.symbol in _KEYS[place : place + 1]
    if is_its_key and ui.input.live and ui.focused != "Say":
        ui.input.take()
        return True
    return clicked


def _draw_held(ui: Ui, rect: Rect, charms: Sequence[Charm], *, named: bool) -> None:
    width = min(110 if named else 32, rect.width / max(1, len(charms)))
    for charm, cell in zip(charms, rect.columns(*[width] * len(charms), gap=0), strict=True):
        ui.clickable(cell, charm.name, tooltip=f"{charm.name}: {charm.summary} {' · '.join(charm_figures(charm))}")
        badge, name = cell.rows(None, 18 * named, gap=0)
        draw_charm(ui.shapes, *badge.centre, min(badge.width, badge.height) * 0.44, charm)
        if named:
            ui.label(name, charm.name, size=13, bold=True, align="centre")
