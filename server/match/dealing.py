"""Deals each player a hand of charms to keep one from, until they hold as many as the mode says are due.

Whoever was playing when the shop opened gets that shop's hand at odds that go by their place. Hands that make up for
missed shops hold the commonest charms, so leaving and coming back gains nothing.
"""

from collections.abc import Callable, Sequence
from random import Random

from server.match.round import Round
from server.match.rules import Rules
from server.match.seat import Seat
from shared.sim.charms.charm import RARITIES, Charm

HAND_SIZE = 3
_LOOK_EVERY_TICKS = 6
_CATCHING_UP_ODDS = (1.0, 0.0, 0.0)

Odds = tuple[float, ...]
"""A weight for each rarity."""


class Dealer(Rules):
    def __init__(self, round_: Round, charms_due: Callable[[Seat], int]) -> None:
        super().__init__(round_)
        self._charms_due = charms_due
        self._book = round_.island.book
        self._odds = {seat: self._odds_by_place(seat) for seat in round_.seating.players}

    def begin(self) -> None:
        self._look()

    def before_step(self) -> None:
        if self.round.world.tick % _LOOK_EVERY_TICKS == 0:
            self._look()

    def _look(self) -> None:
        """Once the shop has closed, anyone with a wizard who has not chosen keeps the first of their hand."""
        round_ = self.round
        for seat in round_.seating.players:
            while self._has_a_hand(seat) and round_.phase != "shop" and seat.id in round_.world.wizards:
                keep(round_, seat, seat.offer[0].key)

    def _has_a_hand(self, seat: Seat) -> bool:
        """Deals one, if one is due."""
        owed = min(self._charms_due(seat), self._book.dealing.most_held) - len(seat.charms)
        if owed > 0 and not seat.offer:
            odds = self._odds.get(seat, _CATCHING_UP_ODDS) if owed == 1 else _CATCHING_UP_ODDS
            left = [charm for charm in self._book.charms if charm.dealt and charm not in seat.charms]
            hand = _draw(left, odds, self.round.rng)
            seat.offer = sorted(hand, key=lambda charm: (not charm.suits(seat.spells), -RARITIES.index(charm.rarity)))
        return bool(seat.offer)

    def _odds_by_place(self, seat: Seat) -> Odds:
        scores, dealing = self.round.scores, self._book.dealing
        dealt_in = [other for other in self.round.seating.players if self._charms_due(other)]
        others = {other.team: scores.of_side(other) for other in dealt_in if other.team != seat.team}
        behind = sum(points > scores.of_side(seat) for points in others.values()) / max(1, len(others))
        return tuple(a + (b - a) * behind for a, b in zip(dealing.leading, dealing.trailing, strict=True))


def keep(round_: Round, seat: Seat, key: str) -> None:
    """A key that is not in the seat's hand is ignored."""
    if charm := next((charm for charm in seat.offer if charm.key == key), None):
        seat.charms, seat.offer = [*seat.charms, charm], []
        round_.island.dress(seat)


def _draw(left: Sequence[Charm], odds: Odds, rng: Random) -> list[Charm]:
    """When the rarities that have any odds run out, it takes the commonest that is left."""
    piles = [[charm for charm in left if charm.rarity == rarity] for rarity in RARITIES]
    hand = []
    for _ in range(min(HAND_SIZE, len(left))):
        weights = [weight * bool(pile) for weight, pile in zip(odds, piles, strict=True)]
        pile = rng.choices(piles, weights)[0] if any(weights) else next(pile for pile in piles if pile)
        hand.append(pile.pop(rng.randrange(len(pile))))
    return hand
