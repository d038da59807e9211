"""The hooks through which a mode, a map's script or a twist says how a round is played.

One set of rules is made for each round and for the warm-up. Where several answer a question, the mode's counts last.
"""

from collections.abc import Sequence
from typing import NamedTuple

from server.match.round import Round
from server.match.seat import Seat
from shared.sim.events import Event
from shared.sim.geometry import Point
from shared.sim.things.bouncing import BouncingThing
from shared.wire.display import NOTHING, Display


class Drive(NamedTuple):
    """A thing that a bot should kick and shoot along."""

    thing: BouncingThing
    towards: Point
    away_from: Point


class BotGoal(NamedTuple):
    """What a bot should go for. It still keeps out of lava, dodges, and fights when it has nothing better to do."""

    spot: Point | None = None
    """Without one, it goes after the thing that it drives."""
    within_tiles: float = 0
    """This near to the spot is near enough."""
    enemy: int | None = None
    """The wizard to attack before any other."""
    drive: Drive | None = None
    keeps_away: bool = False


class Rules:
    def __init__(self, round_: Round) -> None:
        self.round = round_

    def begin(self) -> None:
        """The island is made, with the wizards on it. In a round, that is before the shop and the countdown."""

    def before_step(self) -> None:
        """Every tick, in every phase."""

    def on_death(self, seat: Seat, killer: Seat | None) -> None:
        """In the warm-up and the fight, before that tick's `after_step`."""

    def after_step(self, events: Sequence[Event]) -> None:
        """Every tick of the warm-up and the fight."""

    def return_delay_s(self, seat: Seat) -> float | None:
        """How soon the dead get a new wizard, or with None, not this round. A mode's answer holds for joiners too."""
        return None

    def entry_spot(self, seat: Seat) -> Point | None:
        """Its wizard has just been put on a spawn. With None, it stays there."""
        return None

    def on_entry(self, seat: Seat) -> None:
        """Its new wizard stands where it enters, in any phase."""

    def is_over(self) -> bool:
        """Every tick of the fight. A fight also ends when only one side has players."""
        return False

    def end(self) -> None:
        """The warm-up or the fight is over. Points given here still count, since `winners` is asked next."""

    def winners(self) -> list[Seat] | None:
        return None

    def bot_goal(self, seat: Seat) -> BotGoal | None:
        """Several times a second, for each living wizard that a bot plays."""
        return None

    def display(self) -> Display:
        return NOTHING
