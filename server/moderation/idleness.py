"""Someone who touches nothing is warned, then only watches and gives up the lead, and in the end loses the seat.

Only time in which they keep somebody waiting counts towards the first: not while they are dead or ready, nor when the
whole room takes a break. Any touch undoes it.
"""

import math
from dataclasses import dataclass

from server.match.seat import Seat
from server.rooms.room import Room
from shared.wire.messages import IdleWarning

WARN_AFTER_S = 30
SIT_OUT_AFTER_S = 45
LOSE_SEAT_AFTER_S = 600
LAST_WARNING_S = 60


@dataclass
class _Quiet:
    since_tick: int
    seconds: float = 0
    awaited_s: float = 0
    was_playing: bool = False
    was_leading: bool = False


class Idleness:
    def __init__(self, room: Room) -> None:
        self.warnings: list[IdleWarning] = []
        self._room, self._match = room, room.match
        self._quiet: dict[Seat, _Quiet] = {}

    def look(self, elapsed_s: float, host: Seat | None) -> list[Seat]:
        """Gives the seats that are to be given up. The host's never is, since that would end the game."""
        people = self._match.seating.people
        self._quiet = {seat: self._quiet.get(seat) or _Quiet(seat.active_tick) for seat in people}
        self.warnings, lost = [], []
        for seat in people:
            if self._quiet[seat].since_tick != seat.active_tick:
                self._wake(seat, host)
            elif not seat.holder.is_away:
                self._count(seat, elapsed_s)
                # A connection's first seat lasts as long as any of the others.
                if seat is not host and (seat.number or len(seat.couch) == 1) and self._is_lost(seat):
                    lost.append(seat)
        return lost

    def _count(self, seat: Seat, elapsed_s: float) -> None:
        quiet = self._quiet[seat]
        quiet.seconds += elapsed_s
        if seat.is_idle or not self._is_awaited(seat):
            return
        quiet.awaited_s += elapsed_s
        if not self._somebody_waits_for(seat):
            quiet.awaited_s = min(quiet.awaited_s, WARN_AFTER_S)
        elif quiet.awaited_s >= SIT_OUT_AFTER_S:
            seating = self._match.seating
            quiet.was_playing, quiet.was_leading = seat.holder.plays or seat in seating.queue, seat is seating.leader
            self._match.sides.set_idle(seat, True)
            self._room.fill_with_bots()
            self._room.announce(f"{seat.name} is idle" + (", and only watches." if quiet.was_playing else "."))
        elif quiet.awaited_s >= WARN_AFTER_S:
            left_s = math.ceil(SIT_OUT_AFTER_S - quiet.awaited_s)
            self.warnings.append(IdleWarning(seat.id, "place" if seat.holder.plays else "lead", left_s))

    def _is_lost(self, seat: Seat) -> bool:
        left_s = LOSE_SEAT_AFTER_S - self._quiet[seat].seconds
        if 0 < left_s <= LAST_WARNING_S:
            self.warnings = [warning for warning in self.warnings if warning.wizard != seat.id]
            self.warnings.append(IdleWarning(seat.id, "seat", math.ceil(left_s)))
        return left_s <= 0

    def _wake(self, seat: Seat, host: Seat | None) -> None:
        """The host may only have been pasting the invite, so they get the lead back too."""
        quiet, self._quiet[seat] = self._quiet[seat], _Quiet(seat.active_tick)
        if seat.is_idle:
            self._match.sides.set_idle(seat, False)
            if quiet.was_playing:
                self._match.sides.set_watching(seat, False)
                self._room.fill_with_bots()
            if quiet.was_leading and seat is host:
                self._match.seating.hand_lead_to(seat)

    def _is_awaited(self, seat: Seat) -> bool:
        match = self._match
        if match.phase == "fight":
            return seat.id in match.world.wizards
        if match.phase == "warmup" and seat.first is match.seating.leader:
            return not seat.ready
        return match.phase in ("warmup", "shop") and seat.holder.plays and not seat.ready

    def _somebody_waits_for(self, seat: Seat) -> bool:
        return any(
            other is not seat and not other.holder.is_away and (other.ready or quiet.seconds < WARN_AFTER_S)
            for other, quiet in self._quiet.items()
        )
