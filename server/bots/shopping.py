"""A rival buys to its taste. Any other bot shops at random, so that `simulate` can compare the spells."""

from random import Random

from server.match.match import Match
from server.match.seat import Seat
from server.rivals.rival import Rival
from shared.sim import shop
from shared.sim.spell import SLOTS


def go_shopping(match: Match, seat: Seat, rival: Rival | None, rng: Random) -> None:
    if rival:
        _shop_to_taste(match, seat, rival)
    else:
        _shop_at_random(match, seat, rng)


def _shop_to_taste(match: Match, seat: Seat, rival: Rival) -> None:
    while key := rival.next_purchase(match.book, seat.spells, seat.gold, free=match.free_spells):
        if not match.buy(seat, key):
            break
    if seat.offer:
        match.keep_charm(seat, (rival.favourites_among(seat.offer) or seat.offer)[0].key)


def _shop_at_random(match: Match, seat: Seat, rng: Random) -> None:
    book = match.book
    if match.free_spells:
        for slot in SLOTS:
            if keys := [key for key, spell in book.by_key.items() if spell.slot == slot]:
                match.buy(seat, rng.choice(keys))
        return
    _spend_gold(match, seat, rng)
    choose_charm(match, seat, rng)


def choose_charm(match: Match, seat: Seat, rng: Random) -> None:
    """At random, among those that work with its spells."""
    if seat.offer:
        suitable = [charm for charm in seat.offer if charm.suits(seat.spells)]
        match.keep_charm(seat, rng.choice(suitable or seat.offer).key)


def _spend_gold(match: Match, seat: Seat, rng: Random) -> None:
    book = match.book
    if all(spell.key in shop.STARTING_SPELLS and spell.level == 1 for spell in seat.spells):
        bolts = [key for key, spell in book.by_key.items() if spell.slot == "bolt" and spell.free]
        if bolts and (key := rng.choice(bolts)) not in shop.STARTING_SPELLS:
            match.buy(seat, key)
    while True:
        offers = [shop.offer(book, seat.spells, key, free=False) for key in book.by_key]
        wanted = [offer for offer in offers if offer and offer.price <= seat.gold and _is_a_gain(offer)]
        if not wanted or not match.buy(seat, rng.choice(wanted).spell.key):
            return


def _is_a_gain(offer: shop.Offer) -> bool:
    """It never gives up what it has paid for."""
    old = offer.replaces
    return (
        old is None
        or old.key == offer.spell.key
        or (old.key in shop.STARTING_SPELLS and old.level == 1 and offer.price > 0)
    )
