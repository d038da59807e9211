"""A mode is a set of `Rules`, with a name and a few facts that the room needs before any round is played."""

from collections.abc import Sequence
from typing import ClassVar

from server.match.rules import Rules
from server.match.seat import Seat
from shared.wire.messages import TeamCount


class Mode(Rules):
    """As it stands: one round of five minutes, with free spells, in which the dead return and the most points win."""

    title: ClassVar[str]
    summary: ClassVar[str]
    """Its rules in a sentence or two, for the warm-up and the room."""
    team_counts: ClassVar[tuple[TeamCount, ...]] = (0,)
    """The numbers of teams that a leader may choose from. With 0, everyone plays for themselves."""
    has_rounds: ClassVar[bool] = False
    """Whether a match is as many rounds as the leader chose, and is won on the points of them all."""
    has_shop: ClassVar[bool] = False

    @classmethod
    def team_count(cls, wanted: int) -> int:
        return wanted if wanted in cls.team_counts else cls.team_counts[0]

    def time_limit_s(self) -> float:
        return 300

    def charms_due(self, seat: Seat) -> int:
        """How many it should hold once this round's shop has closed. Only a mode with a shop is asked."""
        return self.round.number - 1

    def return_delay_s(self, seat: Seat) -> float | None:
        return 3

    def is_over(self) -> bool:
        return self.round.time_is_up

    def winners(self) -> list[Seat]:
        return self.round.scores.leaders()

    def reward(self, winners: Sequence[Seat]) -> None:
        """The fight is over, and these have won it, by this mode's choice or by the script's."""
