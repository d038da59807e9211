"""The connections that have not yet said who they are.

A newcomer is never the one turned away. If there is no room, someone who has been waiting makes it, so idle
connections cannot lock anybody out.
"""

from collections.abc import Callable
from dataclasses import dataclass

from server.admission.limits import Limits
from server.admission.origin import LOOPBACK


@dataclass(eq=False)
class Arrival:
    origin: str
    turn_away: Callable[[], object]
    has_spoken: bool = False


class Arrivals:
    def __init__(self, limits: Callable[[], Limits]) -> None:
        """A reload can change the limits."""
        self._limits = limits
        self._by_origin: dict[str, list[Arrival]] = {}
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def add(self, arrival: Arrival) -> None:
        neighbours = self._by_origin.get(arrival.origin, [])
        if arrival.origin != LOOPBACK and len(neighbours) >= self._limits().max_per_address:
            self._make_room_among(neighbours)
        elif self._count >= self._limits().max_joining:
            self._make_room_among(max(self._by_origin.values(), key=len))
        self._by_origin.setdefault(arrival.origin, []).append(arrival)
        self._count += 1

    def discard(self, arrival: Arrival) -> None:
        neighbours = self._by_origin.get(arrival.origin, [])
        if arrival in neighbours:
            neighbours.remove(arrival)
            self._count -= 1
            if not neighbours:
                del self._by_origin[arrival.origin]

    def _make_room_among(self, waiting: list[Arrival]) -> None:
        """Whoever has been silent longest goes, or else whoever has waited longest."""
        leaver = next((arrival for arrival in waiting if not arrival.has_spoken), waiting[0])
        self.discard(leaver)
        leaver.turn_away()
