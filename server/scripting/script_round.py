"""What a script may do to the round: give points, set the clock, and line everyone up again."""

from collections.abc import Callable

from maps.features import TEAM_NAMES
from server.match.round import Round
from server.scripting.sides import FIRST_TEAM_SIDE, team_of
from shared.base.rate_limit import RateLimit
from shared.sim.units import TICK_S

LONGEST_FIGHT_S = 3600
LONGEST_HOLD_S = 10
RESTART_EVERY_S = 1


class ScriptRound:
    def __init__(self, round_: Round) -> None:
        self.ticks = 0
        """Of the warm-up or the fight."""
        self._round = round_
        self._restarts = RateLimit(1, RESTART_EVERY_S)
        self._hold_s: float | None = None
        """For a restart that is due."""

    def facts(self) -> dict[str, object]:
        round_ = self._round
        return {
            "round": round_.number,
            "seed": round_.rng.getrandbits(63),
            "team_names": TEAM_NAMES,
            "team_count": round_.seating.team_count,
            "first_team_side": FIRST_TEAM_SIDE,
        }

    def host(self) -> dict[str, Callable[..., object]]:
        return {
            "score": self._score,
            "points": self._points,
            "clock": self._clock,
            "set_clock": self._set_clock,
            "restart": self._restart,
        }

    def restart_if_due(self) -> None:
        """Not in the middle of the script's calls, which would then hear of wizards that are no more."""
        if self._hold_s is not None:
            island = self._round.island
            island.world.end_spells()
            island.line_up(self._round.in_play)
            island.hold_for(self._hold_s)
            self._hold_s = None

    def _score(self, side: int, points: float) -> bool:
        round_ = self._round
        team, seat = team_of(round_, side), round_.seating.seats.get(side)
        if team is None or not round_.counts or (seat and not seat.holder.plays):
            return False
        round_.award(team, points, [seat] if seat else [])
        return True

    def _points(self, side: int) -> float:
        scores, team = self._round.scores, team_of(self._round, side)
        if team is None:
            return 0
        points = scores.of_teams[team] if scores.of_teams else self._round.seating.seats[team].tally.score
        return int(points) if points == int(points) else points  # Lua would write 3.0.

    def _clock(self) -> float | None:
        left = self._round.ticks_left
        return left * TICK_S if self._round.counts and left is not None else None

    def _set_clock(self, seconds: float) -> bool:
        if self._round.counts:
            self._round.set_clock(max(0, min(seconds, LONGEST_FIGHT_S - self.ticks * TICK_S)))
        return self._round.counts

    def _restart(self, hold_s: float) -> bool:
        if not (self._round.counts and self._restarts.take("", self.ticks * TICK_S)):
            return False
        self._hold_s = min(max(hold_s, 0), LONGEST_HOLD_S)
        return True
