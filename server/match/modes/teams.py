"""Rounds, in two to four teams. A team keeps its points when a member leaves."""

from collections.abc import Collection

from server.match.modes.rounds import Rounds
from server.match.seat import Seat
from shared.wire.messages import RoomSettings


class Teams(Rounds):
    def __init__(self, settings: RoomSettings) -> None:
        super().__init__(settings)
        self.team_scores = [0.0] * settings.teams

    def team_for(self, seat: Seat, others: Collection[Seat]) -> int:
        teams = [other.team for other in others if not other.watching]
        return min(range(len(self.team_scores)), key=teams.count)

    def award(self, seats: Collection[Seat], points: float) -> None:
        super().award(seats, points)
        for team in {seat.team for seat in seats}:
            self.team_scores[team] += points

    def winners(self, seats: Collection[Seat]) -> list[Seat]:
        best = max((self.team_scores[seat.team] for seat in seats), default=0)
        return [seat for seat in seats if self.team_scores[seat.team] > best - 1e-6]
