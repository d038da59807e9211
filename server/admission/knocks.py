"""People who ask to be let into a game that is hosted from the menu, and the host's answers.

Nobody waits on a connection. Their game is refused, and asks again every few seconds for as long as they care to wait.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from shared.wire.local import Knock

MOST_WAITING = 8
MOST_FROM_ONE_ADDRESS = 3
GIVEN_UP_S = 5.0
TURNED_AWAY_S = 300.0
"""For the whole address, since a name or a key is changed in a moment."""

Verdict = Literal["waiting", "turned_away", "crowded"]


class _Waiting(NamedTuple):
    knock: Knock
    heard_at: float


class Knocks:
    def __init__(self, is_nearby: Callable[[str], bool]) -> None:
        self.is_nearby = is_nearby
        """Whether an origin is on the host's own network, and so need not knock."""
        self._waiting: dict[str, _Waiting] = {}
        self._let_in: set[str] = set()
        self._turned_away_until: dict[str, float] = {}

    def was_let_in(self, player: str) -> bool:
        return player in self._let_in

    def waiting(self, now: float) -> tuple[Knock, ...]:
        """Whoever came first is first."""
        self._waiting = {player: one for player, one in self._waiting.items() if now - one.heard_at < GIVEN_UP_S}
        return tuple(one.knock for one in self._waiting.values())

    def knock(self, knock: Knock, now: float) -> Verdict:
        if now < self._turned_away_until.get(knock.address, now):
            return "turned_away"
        others = self.waiting(now)
        if earlier := self._waiting.get(knock.player):
            knock = earlier.knock  # What the host is looking at must not change under the pointer.
        elif (
            len(others) >= MOST_WAITING or sum(one.address == knock.address for one in others) >= MOST_FROM_ONE_ADDRESS
        ):
            return "crowded"
        self._waiting[knock.player] = _Waiting(knock, now)
        return "waiting"

    def answer(self, player: str, now: float, *, let_in: bool) -> None:
        answered = self._waiting.pop(player, None)
        if answered and let_in:
            self._let_in.add(player)
        elif answered:
            address = answered.knock.address
            self._turned_away_until[address] = now + TURNED_AWAY_S
            self._waiting = {other: one for other, one in self._waiting.items() if one.knock.address != address}
