"""Decides when the warm-up ends. It keeps counting through a change of map, so a leader cannot put the start off."""

from server.match.policy import Policy
from server.match.round import Round
from shared.sim.units import ticks

WARMUP_WAIT_S = 30
"""How long those who are ready wait for those who are not."""


class WarmupClock:
    def __init__(self) -> None:
        self._ticks_left = ticks(WARMUP_WAIT_S)
        """What the round's clock is set to, whenever it starts again or there is a new round."""

    def is_time(self, round_: Round, policy: Policy, *, has_opponents: bool) -> bool:
        """Call it every tick of the warm-up.

        Without opponents the clock only stands still, or the one opponent could wind it back by watching for a moment.
        """
        people, leader = round_.seating.people, round_.seating.leader
        at_once = policy.quick_start or not people
        deciders = [leader] if policy.leader_starts and leader else people
        if policy.draining or not (at_once or any(seat.ready for seat in deciders)):
            round_.ticks_left, self._ticks_left = None, ticks(WARMUP_WAIT_S)
            return False
        if not has_opponents:
            round_.ticks_left = None
            return False
        if round_.ticks_left is None:
            round_.ticks_left = self._ticks_left - 1
        is_time = at_once or policy.leader_starts or round_.time_is_up or round_.seating.all_ready
        self._ticks_left = ticks(WARMUP_WAIT_S) if is_time else round_.ticks_left
        return is_time
