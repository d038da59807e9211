"""The points of one match. A team keeps its points when a member leaves, as long as someone still plays for it."""

from collections.abc import Collection

from server.match.seat import Seat
from server.match.seating import Seating

MOST_POINTS = 100_000
"""Either way from zero. It is well under what a message can carry."""


class Scores:
    def __init__(self, seating: Seating) -> None:
        self.of_teams = [0.0] * seating.team_count
        self._seating = seating
        self._lowest_left: float = 0

    def of_side(self, seat: Seat) -> float:
        return self.of_teams[seat.team] if self.of_teams else seat.tally.score

    def award(self, side: int, points: float, earners: Collection[Seat] = ()) -> None:
        """Those who earned them get them on their own tallies too."""
        for seat in earners:
            seat.tally.score = _bounded(seat.tally.score + points)
        if self.of_teams:
            self.of_teams[side] = _bounded(self.of_teams[side] + points)

    def see_off(self, seat: Seat) -> None:
        self._lowest_left = min(self._lowest_left, seat.tally.score)

    def welcome(self, seat: Seat) -> None:
        """A newcomer starts with the worst negative score of any leaver, so that rejoining does not clear one."""
        seat.tally.score = self._lowest_left

    def leaders(self) -> list[Seat]:
        players = self._seating.players
        best = max(map(self.of_side, players), default=0)
        return [seat for seat in players if self.of_side(seat) > best - 1e-6]

    def forfeit_absent(self) -> None:
        """A side that nobody plays for gives up its points. Otherwise a leader could sit out, and still win."""
        playing = {team for seat in self._seating.players for team in (seat.team, seat.own_team)}
        self.of_teams[:] = [points if team in playing else min(0, points) for team, points in enumerate(self.of_teams)]
        for seat in self._seating.seats.values():
            if seat.team not in playing:
                seat.tally.score = min(0, seat.tally.score)


def _bounded(points: float) -> float:
    return max(-MOST_POINTS, min(MOST_POINTS, points))
