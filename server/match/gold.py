"""Gold and purchases. A client only names a spell: the price and the checks are here."""

from collections.abc import Iterable

from server.match.seat import Seat
from shared.sim import shop
from shared.sim.spellbook import Spellbook


class NewcomersGold:
    """Whoever joins a match gets what its poorest player has earned.

    A leaver still counts, with the gold for each later round, so that leaving and coming back never pays.
    """

    def __init__(self, book: Spellbook) -> None:
        self._book = book
        self._poorest_leaver: int | None = None

    def due(self, players: Iterable[Seat]) -> int:
        earnings = [seat.earned for seat in players if not seat.extra] + [self._poorest_leaver]
        return min((gold for gold in earnings if gold is not None), default=self._book.gold.to_start)

    def note_leaver(self, seat: Seat) -> None:
        if self._poorest_leaver is None or seat.earned < self._poorest_leaver:
            self._poorest_leaver = seat.earned

    def note_round(self) -> None:
        if self._poorest_leaver is not None:
            self._poorest_leaver += self._book.gold.a_round


def outfit(seat: Seat, book: Spellbook, gold: int | None) -> None:
    """The starting spells and this much gold, or with None, a spell in every slot."""
    spells = [book.spell(key) for key in (shop.SUGGESTED_SPELLS if gold is None else shop.STARTING_SPELLS)]
    seat.spells = list({spell.slot: spell for spell in spells}.values())
    seat.gold = seat.earned = gold or 0
    seat.earned_by_kills = 0


def buy(seat: Seat, book: Spellbook, key: str, *, free: bool) -> bool:
    offer = shop.offer(book, seat.spells, key, free=free)
    if offer is None or offer.price > seat.gold:
        return False
    seat.gold -= offer.price
    seat.spells = [spell for spell in seat.spells if spell is not offer.replaces] + [offer.spell]
    return True


def pay_for_kill(seat: Seat, book: Spellbook) -> None:
    gold = min(book.gold.a_kill, book.gold.most_for_kills - seat.earned_by_kills)
    seat.earned_by_kills += gold
    seat.earn(gold)


def pay_for_round(seat: Seat, book: Spellbook) -> None:
    seat.earned_by_kills = 0
    seat.earn(book.gold.a_round)
