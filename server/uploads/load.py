"""Watches what a player's map costs once it is in play.

Its trial is short and has eight bots, and a map can be built to turn heavy later, or with more wizards.
"""

from weakref import WeakKeyDictionary

from server.rooms.room import Room

MOST_S_A_TICK = 0.004
"""Of CPU time, for the whole room, with what is sent to its people. That is twice what the trial allows."""
GRACE_S = 0.2
"""How far a room may run over that in all, as it does for a moment when a round begins."""

TOO_HEAVY = "This map is too much work for the server, so it has been taken away."


class LoadWatch:
    def __init__(self) -> None:
        self._overrun_s: WeakKeyDictionary[Room, float] = WeakKeyDictionary()

    def allows(self, room: Room, spent_s: float, ticks: int) -> bool:
        """Counts some ticks of a room in which a player's map is in play."""
        overrun_s = max(self._overrun_s.get(room, 0) + spent_s - ticks * MOST_S_A_TICK, 0)
        self._overrun_s[room] = overrun_s if overrun_s <= GRACE_S else 0
        return overrun_s <= GRACE_S
