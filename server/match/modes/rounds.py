"""Points for kills and for standing last, over several rounds."""

from server.match.modes.mode import Mode
from server.match.seat import Seat

STANDING_LAST_POINTS = 2


class Rounds(Mode):
    def score_round(self, last_sides: list[list[Seat]]) -> None:
        for side in last_sides:
            self.award(side, STANDING_LAST_POINTS / len(last_sides))
            for seat in side:
                seat.tally.rounds_won += 1
