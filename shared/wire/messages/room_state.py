"""The state of a room: its seats, its phase and its votes."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from maps.features import TEAM_NAMES
from shared.sim.spell import SLOTS
from shared.sim.stats import Stats
from shared.sim.units import MAX_WIZARDS
from shared.wire.costume import Hat
from shared.wire.display import MAX_TEAMS, Display, Points
from shared.wire.holder import Holder
from shared.wire.messages.choices import RoomSettings
from shared.wire.messages.fields import (
    CharmCodes,
    Color,
    Count,
    LaterSeat,
    MapName,
    Name,
    Phase,
    TwistKeys,
    WizardId,
    WizardIds,
)
from shared.wire.messages.message import Message


class CouchSeat(NamedTuple):
    """Where a seat is on a connection that has several."""

    first: WizardId
    """The one in seat 0."""
    number: LaterSeat


class SeatState(NamedTuple):
    id: WizardId
    name: Name
    color: Color
    team: WizardId
    holder: Holder
    ready: bool
    in_play: bool
    """Its wizard is on the island, or is about to return to it."""
    returns_tick: Count
    """The world's tick on which it last returned, or next will."""
    sees_as: WizardId
    """In fog, the team whose view it is sent."""
    stats: Stats | None
    """None for plain ones."""
    gold: Count
    spells: Annotated[tuple[Annotated[int, Field(ge=0, lt=2**16)], ...], Field(max_length=len(SLOTS))]
    score: Points
    kills: Count
    deaths: Count
    damage: Count
    rounds_won: Count
    vote: MapName
    charms: CharmCodes = ()
    """By code, as is the hand that it may keep one from."""
    offer: CharmCodes = ()
    hat: Hat = "floppy"
    couch: CouchSeat | None = None
    """None for a connection's seat 0, and for a bot."""

    @property
    def first(self) -> int:
        """The id of the seat that speaks for its connection."""
        return self.couch.first if self.couch else self.id


class RoomState(Message):
    """All that changes rarely, sent whole whenever any of it does."""

    type: Literal["room"] = "room"
    settings: RoomSettings
    leader: WizardId | None
    phase: Phase
    ends_tick: Count | None
    """The world's tick on which the phase ends."""
    paused: bool
    fogged: bool
    round: Count
    rounds: Count
    free_spells: bool
    seats: Annotated[tuple[SeatState, ...], Field(max_length=MAX_WIZARDS)]
    team_scores: Annotated[tuple[Points, ...], Field(max_length=MAX_TEAMS)]
    """Empty unless the mode has teams."""
    winners: Annotated[tuple[WizardId, ...], Field(max_length=MAX_WIZARDS)]
    """Of the round in the aftermath, and of the match on the podium."""
    ballot: Annotated[tuple[MapName, ...], Field(max_length=4)]
    display: Display
    twists: TwistKeys = ()
    """Those of this round."""

    @property
    def team_names(self) -> tuple[str, ...]:
        """Those that the mode gives, and then the usual ones. There may be more names than teams."""
        return (*self.display.sides, *map(str.capitalize, TEAM_NAMES[len(self.display.sides) :]))

    def side_of(self, seat: SeatState) -> str:
        """Its team's name or, where there are no teams, its own."""
        return self.team_names[seat.team] if seat.team < len(self.team_scores) else seat.name

    def color_of(self, seat: SeatState) -> int:
        """With teams, a wizard wears its team's colour, so that friend and foe can be told at a glance."""
        return seat.team if self.team_scores else seat.color


class MotionState(NamedTuple):
    """A vote in a public room."""

    number: Count
    caller: Name
    subject: Name | None
    """Whom it would remove. With nobody, it would end the match."""
    ayes: Count
    needed: Count
    undecided: WizardIds
    """The first seat of each connection that may still answer."""
    seconds_left: Count


class IdleWarning(NamedTuple):
    wizard: WizardId
    loses: Literal["place", "lead", "seat"]
    seconds_left: Count


class Moderation(Message):
    """Sent whole whenever any of it changes."""

    type: Literal["moderation"] = "moderation"
    public: bool = False
    locked: bool = False
    host: WizardId | None = None
    """Whoever hosts the game from the menu."""
    motion: MotionState | None = None
    idle: WizardIds = ()
    warnings: Annotated[tuple[IdleWarning, ...], Field(max_length=MAX_WIZARDS)] = ()
