"""One round, or the warm-up: all that its rules can see and change."""

from collections.abc import Collection
from dataclasses import dataclass, field
from random import Random

from server.match.island import Island
from server.match.scores import Scores
from server.match.seat import Seat
from server.match.seating import Seating
from shared.sim.units import ticks
from shared.sim.world import World
from shared.wire.messages import Highlight, Phase

MOST_UNDELIVERED = 16


@dataclass
class Outbox:
    """For everyone in the room, which empties it. With no room, as in `simulate`, only the newest are kept."""

    announcements: list[str] = field(default_factory=list)
    highlights: list[Highlight] = field(default_factory=list)
    script_faults: list[dict[str, object]] = field(default_factory=list)
    """For the host's log. A script is switched off by its first, so these are few."""

    def announce(self, text: str) -> None:
        self.announcements[:] = [*self.announcements, text][-MOST_UNDELIVERED:]

    def highlight(self, highlight: Highlight) -> None:
        self.highlights[:] = [*self.highlights, highlight][-MOST_UNDELIVERED:]


@dataclass(eq=False)
class Round:
    number: int
    """0 for the warm-up."""
    island: Island
    seating: Seating
    scores: Scores
    outbox: Outbox
    rng: Random
    day: str
    """The one on which the match began."""
    twists: tuple[str, ...]
    phase: Phase = "warmup"
    ticks_left: int | None = None

    @property
    def world(self) -> World:
        return self.island.world

    @property
    def counts(self) -> bool:
        return self.phase == "fight"

    @property
    def time_is_up(self) -> bool:
        return self.ticks_left is not None and self.ticks_left <= 0

    @property
    def in_play(self) -> list[Seat]:
        return [seat for seat in self.seating.seats.values() if self.island.is_in_play(seat)]

    def enter(self, phase: Phase, seconds: float | None) -> None:
        """Being ready lasts for one phase."""
        self.phase = phase
        self.set_clock(seconds)
        for seat in self.seating.seats.values():
            seat.ready = False

    def set_clock(self, seconds: float | None) -> None:
        self.ticks_left = None if seconds is None else ticks(seconds)

    def award(self, side: int, points: float, earners: Collection[Seat] = ()) -> None:
        """Outside the fight it does nothing."""
        if self.counts:
            self.scores.award(side, points, earners)
