"""Who has left of late, so that someone cannot dodge a ban by leaving first."""

from typing import NamedTuple

REMEMBERED_S = 30 * 60
MOST_REMEMBERED = 1000


class Visitor(NamedTuple):
    """All that a ban needs to know of someone."""

    name: str
    player: str
    address: str


class Leavers:
    def __init__(self) -> None:
        self._left_at: dict[Visitor, float] = {}

    def note(self, visitor: Visitor, now: float) -> None:
        self._left_at.pop(visitor, None)
        self._left_at[visitor] = now
        if len(self._left_at) > MOST_REMEMBERED:
            del self._left_at[next(iter(self._left_at))]

    def recent(self, now: float) -> list[Visitor]:
        """The latest first. Someone who has had several names is there under each."""
        return [visitor for visitor, left_at in reversed(self._left_at.items()) if now - left_at < REMEMBERED_S]
