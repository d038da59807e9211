"""A vote in a public room, to remove someone or to end the match.

A vote goes by the player's key, so a second window or a full couch gains none. The voters are those who were there when
it was called, and were not idle.
"""

import math
from collections.abc import Collection

from server.hub.guest import Guest
from shared.wire.messages import MotionState

OPEN_FOR_S = 30


class Motion:
    def __init__(self, number: int, caller: Guest, subject: Guest | None, guests: Collection[Guest]) -> None:
        """Without a subject, it is to end the match."""
        self.number, self.caller, self.subject = number, caller, subject
        self.seconds_left: float = OPEN_FOR_S
        self._answers = {caller.player: True}
        self._voters = [
            guest
            for guest in guests
            if (guest is caller or not all(seat.is_idle for seat in guest.seats))
            and not (subject and guest.player == subject.player)
        ]

    @property
    def has_passed(self) -> bool:
        return self._count(True) >= self._needed

    @property
    def has_failed(self) -> bool:
        return self.seconds_left <= 0 or self._count(True) + self._count(None) < self._needed

    def answer(self, guest: Guest, *, yes: bool) -> None:
        if guest in self._voters:
            self._answers.setdefault(guest.player, yes)

    def forget(self, leaver: Guest) -> None:
        self._voters = [guest for guest in self._voters if guest is not leaver]

    def state(self) -> MotionState:
        return MotionState(
            self.number,
            self.caller.seat.name,
            self.subject.seat.name if self.subject else None,
            self._count(True),
            self._needed,
            tuple(guest.seat.id for guest in self._voters if guest.player not in self._answers),
            max(0, math.ceil(self.seconds_left)),
        )

    @property
    def _needed(self) -> int:
        """More than half. Nobody is removed on one person's word, even where there are only the two of them."""
        return max(2 if self.subject else 1, len({guest.player for guest in self._voters}) // 2 + 1)

    def _count(self, answer: bool | None) -> int:
        return len({guest.player for guest in self._voters if self._answers.get(guest.player) is answer})
