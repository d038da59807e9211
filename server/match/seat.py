"""A place in a match, held by a person or a bot. It outlasts the wizards that it plays."""

from dataclasses import dataclass, field
from typing import NamedTuple

from server.rivals.rival import Rival
from shared.sim.charms.charm import Charm
from shared.sim.spell import Spell
from shared.wire.costume import Hat
from shared.wire.holder import Holder


@dataclass
class Tally:
    score: float = 0
    kills: int = 0
    deaths: int = 0
    damage: int = 0
    rounds_won: int = 0


class Extra(NamedTuple):
    """Who plays a seat that a mode has brought for one round."""

    rival: Rival
    grade: float
    """Of its reaction and aim: 0 is `easy`, 1 is `normal` and 2 is `hard`."""


@dataclass(eq=False)
class Seat:
    id: int
    name: str
    color: int
    holder: Holder
    team: int = 0
    """Where there are no teams, its own id. Either way, this is its side."""
    extra: Extra | None = None
    hat: Hat = "floppy"
    ready: bool = False
    active_tick: int = 0
    """When its person last touched anything, in the match's ticks."""
    is_idle: bool = False
    """Its person has kept others waiting for too long, and has not been heard from since."""
    vote: str = ""
    spells: list[Spell] = field(default_factory=list)
    charms: list[Charm] = field(default_factory=list)
    offer: list[Charm] = field(default_factory=list)
    """The hand that it may keep one charm from."""
    gold: int = 0
    earned: int = 0
    """All the gold that it has had this match, spent or not."""
    earned_by_kills: int = 0
    """In this round."""
    tally: Tally = field(default_factory=Tally)
    couch: dict[int, "Seat"] = field(default_factory=dict, repr=False)
    """All the seats of its connection by number, itself included. They share this one dict."""
    number: int = 0
    own_team: int | None = None
    """The team to go back to, while fog has put its whole couch on one team."""

    def __post_init__(self) -> None:
        self.couch[self.number] = self

    @property
    def first(self) -> "Seat":
        """The seat that speaks for its connection, and lasts as long as that does."""
        return self.couch[0]

    def earn(self, gold: int) -> None:
        self.gold += gold
        self.earned += gold
