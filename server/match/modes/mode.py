"""A mode is a set of `Rules`, with a name and a few facts that the room needs before any round is played."""

from collections.abc import Sequence
from typing import ClassVar

from maps.model import Arena
from server.match.round import Round
from server.match.rules import Rules
from server.match.seat import Seat
from shared.sim.units import MAX_WIZARDS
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
    most_players: ClassVar[int] = MAX_WIZARDS
    """Of the room's people and bots. More people wait their turn as watchers."""
    most_extras: ClassVar[int] = 0
    """The seats that are kept free for it to fill with `Seating.add_extra`. Its last team is for them alone."""
    is_daily: ClassVar[bool] = False
    """Whether each round's chances, such as its spawns and its charms, are drawn from the day and the map."""

    @classmethod
    def team_count(cls, wanted: int, arena: Arena) -> int:
        return wanted if wanted in cls.team_counts else cls.team_counts[0]

    def followed_by(self, round_: Round) -> "Mode":
        """The rules of the match's next round. This is where a mode hands on what it must remember."""
        return type(self)(round_)

    def last_round(self, chosen: int) -> int:
        """As things stand, given the leader's choice. To end the match early, give this round's number."""
        return chosen if self.has_rounds else 1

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

    def bests(self, seat: Seat) -> dict[str, int]:
        """After a fight: figures of which a person's record keeps the highest."""
        return {}
