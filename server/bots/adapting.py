"""The `adaptive` level. Bots get quicker and aim better while people win, and slower and worse while they lose."""

from server.bots.skill import Skill, skill_at
from server.match.match import Match
from server.match.round import Round
from server.match.seat import Seat
from shared.sim.units import ticks

FIRST_GRADE = 0.1
LEAST_GRADE, MOST_GRADE = -0.8, 2.0
ALLY_GRADE = 0.7
"""Of a bot on a person's side. If it adapted too, that would undo the change in the bots against them."""

_UP_FOR_A_WIN = 0.25
_UP_FOR_THE_LEAD = 0.2
"""Kills alone can win a match."""
_DOWN_FOR_A_LOSS = 0.25
"""How far the grade drops when a person dies first. Second place halves it, and standing still cuts it further."""
_LOOK_EVERY_S = 12
_STEP_IN_A_FIGHT = 0.06


class Adapting:
    def __init__(self) -> None:
        self.grade = FIRST_GRADE
        """It lasts as long as the room, so the next match starts where this one ends."""
        self._fight: Round | None = None
        self._looked_tick = 0
        self._lead = 0.0
        self._outlasted_share = 0.0
        self._alive_ticks = self._walking_ticks = 0

    def skill_of(self, match: Match, seat: Seat) -> Skill:
        is_ally = not seat.holder.is_person and seat.team in _peoples_sides(match)
        return skill_at(ALLY_GRADE if is_ally else self.grade)

    def watch(self, match: Match) -> None:
        """After each step."""
        round_ = match.round
        if round_.counts and round_ is not self._fight:
            self._fight, self._looked_tick = round_, round_.world.tick
            self._lead, self._outlasted_share = _lead(match), 0
            self._alive_ticks = self._walking_ticks = 0
        elif round_.counts and match.mode.has_rounds:
            self._note_who_stands(match)
        elif round_.counts and round_.world.tick - self._looked_tick >= ticks(_LOOK_EVERY_S):
            self._follow_the_score(match)
        elif not round_.counts and self._fight:
            if round_ is self._fight and match.mode.has_rounds:
                self._judge_round(match)
            self._fight = None

    def _note_who_stands(self, match: Match) -> None:
        ours, wizards = _peoples_sides(match), match.world.wizards
        if standing := [wizard for wizard in wizards.values() if wizard.team in ours]:
            self._alive_ticks += 1
            self._walking_ticks += any(wizard.walk_x or wizard.walk_y for wizard in standing)
            theirs = [seat.id in wizards for seat in match.seating.players if seat.team not in ours]
            self._outlasted_share = theirs.count(False) / max(1, len(theirs))

    def _judge_round(self, match: Match) -> None:
        has_won = any(seat.holder.is_person for seat in match.winners)
        up = _UP_FOR_A_WIN * has_won + _UP_FOR_THE_LEAD * (_lead(match) > 0)
        # Or someone could stand with the keys held until the bots were weak enough to be beaten that way.
        walking_share = self._walking_ticks / max(1, self._alive_ticks)
        self._move(match, up or -_DOWN_FOR_A_LOSS * (1 - self._outlasted_share / 2) * walking_share**2)

    def _follow_the_score(self, match: Match) -> None:
        """It heeds both who leads and who is gaining, so that it eases off before the lead changes hands."""
        before, self._lead, self._looked_tick = self._lead, _lead(match), match.world.tick
        self._move(match, _STEP_IN_A_FIGHT * (_sign(self._lead) + _sign(self._lead - before)))

    def _move(self, match: Match, change: float) -> None:
        """Only where people face a side that is all bots, and not a mode's own."""
        ours = _peoples_sides(match)
        if ours and any(seat.team not in ours and not seat.extra for seat in match.seating.players):
            self.grade = max(LEAST_GRADE, min(MOST_GRADE, self.grade + change))


def _peoples_sides(match: Match) -> set[int]:
    return {seat.team for seat in match.seating.players if seat.holder.is_person}


def _lead(match: Match) -> float:
    """Of the best side with a person over the best without."""
    ours, scores, players = _peoples_sides(match), match.round.scores, match.seating.players
    best_of_ours = max((scores.of_side(seat) for seat in players if seat.team in ours), default=0)
    return best_of_ours - max((scores.of_side(seat) for seat in players if seat.team not in ours), default=0)


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
