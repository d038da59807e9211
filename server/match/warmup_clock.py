"""When the warm-up ends. It outlasts the warm-up's islands, so no change of settings puts a start off."""

from server.match.policy import Policy
from server.match.seating import Seating
from shared.sim.units import ticks

WARMUP_WAIT_S = 30
"""How long those who are ready wait for those who are not."""


class WarmupClock:
    def __init__(self) -> None:
        self.shown_ticks: int | None = None
        self._ticks_left = ticks(WARMUP_WAIT_S)

    def is_time(self, seating: Seating, policy: Policy, *, has_opponents: bool) -> bool:
        """Call it every tick of the warm-up.

        Without opponents the clock only stands still, or the one opponent could wind it back by watching for a moment.
        """
        people, leader = seating.people, seating.leader
        at_once = policy.quick_start or not people
        deciders = [leader] if policy.leader_starts and leader else people
        self.shown_ticks = None
        if policy.draining or not (at_once or any(seat.ready for seat in deciders)):
            self._ticks_left = ticks(WARMUP_WAIT_S)
        elif has_opponents:
            if at_once or policy.leader_starts or self._ticks_left <= 0 or seating.all_ready:
                self._ticks_left = ticks(WARMUP_WAIT_S)
                return True
            self.shown_ticks, self._ticks_left = self._ticks_left, self._ticks_left - 1
        return False
