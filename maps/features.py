"""What a map may hold besides tiles.

A position counts in tiles: (3, 4) is the middle of that tile, which in the world is (3.5, 4.5).
"""

from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import BeforeValidator, Field

from shared.base.text import AnyCase

MAX_SIDE = 256


def _hex_digits(colour: object) -> object:
    return colour.strip().removeprefix("#").lower() if isinstance(colour, str) else colour


Along = Annotated[float, Field(ge=0, le=MAX_SIDE - 1)]
Index = Annotated[int, Field(ge=0, lt=MAX_SIDE)]
HexColour = Annotated[str, Field(pattern=r"^[0-9a-f]{6}$"), BeforeValidator(_hex_digits)]
Theme = Literal["stone", "temple", "dungeon", "glacier"]
DecalKind = Literal["crack", "moss", "rune"]
TeamName = Literal["amber", "azure", "violet", "jade"]
Direction = Literal["right", "down", "left", "up"]
STEPS: dict[Direction, tuple[int, int]] = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}
TEAM_NAMES: tuple[TeamName, ...] = get_args(TeamName)
"""In the order of the teams' numbers. They are named after the first four wizard colours."""


class Cell(NamedTuple):
    x: Index
    y: Index


class Spawn(NamedTuple):
    x: Index
    y: Index
    team: Annotated[TeamName, AnyCase] | None = None
    """Without one, anybody may start here."""

    @property
    def cell(self) -> Cell:
        return Cell(self.x, self.y)

    @property
    def team_number(self) -> int | None:
        return None if self.team is None else TEAM_NAMES.index(self.team)


class Goal(NamedTuple):
    """A rectangle of tiles that its team defends."""

    x: Index
    y: Index
    width: Annotated[int, Field(ge=1, le=MAX_SIDE)]
    height: Annotated[int, Field(ge=1, le=MAX_SIDE)]
    team: Annotated[TeamName, AnyCase]

    @property
    def team_number(self) -> int:
        return TEAM_NAMES.index(self.team)


class Light(NamedTuple):
    x: Along
    y: Along
    color: HexColour = "ffd9a0"
    radius: Annotated[float, Field(ge=1, le=24)] = 8
    brightness: Annotated[float, Field(ge=0.1, le=3)] = 1


class Decal(NamedTuple):
    x: Index
    y: Index
    kind: Annotated[DecalKind, AnyCase] = "crack"


class Waypoint(NamedTuple):
    x: Along
    y: Along


class Mover(NamedTuple):
    """An obstacle, or a chain of them, on a smooth path through its points. On an open path it goes to and fro."""

    path: Annotated[tuple[Waypoint, ...], Field(min_length=1, max_length=64)]
    closed: bool = False
    speed: Annotated[float, Field(ge=0.2, le=10)] = 3
    """In tiles a second."""
    shape: Annotated[Literal["round", "box"], AnyCase] = "round"
    width: Annotated[float, Field(ge=0.8, le=12)] = 1.6
    """A round one's diameter."""
    height: Annotated[float, Field(ge=0.8, le=12)] = 1.6
    chain: Annotated[int, Field(ge=1, le=8)] = 1
    """How many there are."""
    delay: Annotated[float, Field(ge=0, le=60)] = 1
    """The seconds by which each of a chain follows the one before."""

    @property
    def x(self) -> float:
        return self.path[0].x

    @property
    def y(self) -> float:
        return self.path[0].y


class Bumper(NamedTuple):
    x: Along
    y: Along
    radius: Annotated[float, Field(ge=0.4, le=3)] = 0.7
    push: Annotated[float, Field(ge=1, le=12)] = 5
    """How many tiles it sends a wizard."""


class Crate(NamedTuple):
    x: Index
    y: Index


class Pickup(NamedTuple):
    x: Along
    y: Along
    health: Annotated[int, Field(ge=1, le=100)] = 25
    respawn: Annotated[float, Field(ge=1, le=300)] = 20
    """In seconds."""


class Zone(NamedTuple):
    """A rectangle of tiles that the map's script knows by name. Several may share one."""

    x: Index
    y: Index
    width: Annotated[int, Field(ge=1, le=MAX_SIDE)] = 3
    height: Annotated[int, Field(ge=1, le=MAX_SIDE)] = 3
    name: Annotated[str, Field(pattern=r"^[a-z0-9_]{1,24}$"), AnyCase] = "zone"


class Conveyor(NamedTuple):
    """A rectangle of tiles whose ground carries along what stands on it. Where two overlap, the later counts."""

    x: Index
    y: Index
    width: Annotated[int, Field(ge=1, le=MAX_SIDE)] = 1
    height: Annotated[int, Field(ge=1, le=MAX_SIDE)] = 1
    direction: Annotated[Direction, AnyCase] = "right"
    speed: Annotated[float, Field(ge=0.5, le=8)] = 2.5
    """In tiles a second. A wizard walks at 4."""


class Teleporter(NamedTuple):
    """A pair of pads. Whatever comes onto the first appears on the second."""

    x: Index
    y: Index
    to_x: Index
    to_y: Index
    both_ways: bool = True

    @property
    def ends(self) -> tuple[Cell, Cell]:
        return Cell(self.x, self.y), Cell(self.to_x, self.to_y)

    @property
    def ways(self) -> list[tuple[Cell, Cell]]:
        """Each pad that can be entered, with the pad that it leads to."""
        first, second = self.ends
        return [(first, second), (second, first)] if self.both_ways else [(first, second)]
