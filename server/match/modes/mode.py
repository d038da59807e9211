"""What a mode decides. The match does the rest."""

from collections.abc import Collection
from typing import ClassVar

from server.match.seat import Seat
from shared.wire.messages import RoomSettings


class Mode:
    """One is made for each match. As it stands: everyone for themselves, a point a kill, and the most points win."""

    has_shop: ClassVar[bool] = True
    """Without one, spells are picked freely."""
    shrinks: ClassVar[bool] = True
    respawn_s: ClassVar[float | None] = None
    """With None the dead wait, and a round ends when one side is left."""
    time_limit_s: ClassVar[float] = 120
    """For a round on an island that does not shrink."""

    def __init__(self, settings: RoomSettings) -> None:
        self.rounds = settings.rounds
        self.team_scores: list[float] = []
        """Empty unless there are teams."""

    def team_for(self, seat: Seat, others: Collection[Seat]) -> int:
        return seat.id

    def award(self, seats: Collection[Seat], points: float) -> None:
        """To the members of one side."""
        for seat in seats:
            seat.tally.score += points

    def score_kill(self, killer: Seat) -> None:
        self.award([killer], 1)

    def score_round(self, last_sides: list[list[Seat]]) -> None:
        """Is given the sides that stood last. More than one is a tie."""

    def winners(self, seats: Collection[Seat]) -> list[Seat]:
        best = max((seat.tally.score for seat in seats), default=0)
        return [seat for seat in seats if seat.tally.score > best - 1e-6]
