"""What a mode or a map's script has the client show. With this, the client needs to know no mode."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from maps.features import MAX_SIDE, Index
from shared.base.text import PlainText
from shared.sim.units import MAX_WIZARDS

MAX_LABEL_CHARS = 24
MAX_LINE_CHARS = 80
MAX_RULES_CHARS = 200
MAX_MARKERS = 20
MAX_AREAS = 32
MAX_METERS = 6
MAX_TEAMS = 4

Label = Annotated[PlainText, Field(max_length=MAX_LABEL_CHARS)]
Line = Annotated[PlainText, Field(max_length=MAX_LINE_CHARS)]
RulesText = Annotated[PlainText, Field(max_length=MAX_RULES_CHARS)]
Side = Annotated[int, Field(ge=0, lt=MAX_WIZARDS)]
"""A team's number or, where there are no teams, a wizard's id. It gives the colour."""
Points = Annotated[float, Field(ge=-1e6, le=1e6)]
_Along = Annotated[float, Field(ge=0, le=MAX_SIDE)]
_Length = Annotated[int, Field(ge=1, le=MAX_SIDE)]


class Marker(NamedTuple):
    """It follows a wizard or a thing, and points to it from the screen's edge when it is out of view."""

    on: Literal["wizard", "thing"]
    id: Annotated[int, Field(ge=0, lt=256)]
    label: Label = ""
    side: Side | None = None
    """For a thing: whose it is."""


class Way(NamedTuple):
    """Where one wizard should go next. Only its own player's screen shows it."""

    wizard: Annotated[int, Field(ge=0, lt=MAX_WIZARDS)]
    x: _Along
    y: _Along
    label: Label = ""


class Area(NamedTuple):
    """A rectangle of tiles, painted on the ground. Those that touch and are alike are outlined as one."""

    x: Index
    y: Index
    width: _Length
    height: _Length
    label: Label = ""
    side: Side | None = None


class Meter(NamedTuple):
    """Without a label, it is named after its side."""

    value: Points
    full: Annotated[float, Field(gt=0, le=1e6)]
    label: Label = ""
    side: Side | None = None


class Display(NamedTuple):
    rules: RulesText = ""
    """What a map adds to its mode's rules. The warm-up shows both."""
    line: Line = ""
    """Under the clock."""
    markers: Annotated[tuple[Marker, ...], Field(max_length=MAX_MARKERS)] = ()
    areas: Annotated[tuple[Area, ...], Field(max_length=MAX_AREAS)] = ()
    meters: Annotated[tuple[Meter, ...], Field(max_length=MAX_METERS)] = ()
    can_skip: bool = False
    """Being ready skips the rest of the round."""
    heading: Label = ""
    """In place of "Round 2 of 7"."""
    verdict: Line = ""
    """In place of the winners' names, after a fight and on the podium."""
    sides: Annotated[tuple[Label, ...], Field(max_length=MAX_TEAMS)] = ()
    """The teams' names, where the rules say who is on which, and nobody picks."""
    ways: Annotated[tuple[Way, ...], Field(max_length=MAX_WIZARDS)] = ()

    def under(self, top: "Display") -> "Display":
        return Display(
            top.rules or self.rules,
            top.line or self.line,
            (self.markers + top.markers)[:MAX_MARKERS],
            (self.areas + top.areas)[:MAX_AREAS],
            (self.meters + top.meters)[:MAX_METERS],
            self.can_skip or top.can_skip,
            top.heading or self.heading,
            top.verdict or self.verdict,
            top.sides or self.sides,
            top.ways or self.ways,
        )


NOTHING = Display()
