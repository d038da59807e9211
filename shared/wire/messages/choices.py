"""What a room's leader chooses, and what there is to choose from."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from maps.features import Bumper, Conveyor, Goal, Light, Teleporter, Theme
from maps.model import MAX_GOALS, MAX_TELEPORTERS
from maps.tiles import Tile
from shared.sim.units import MAX_WIZARDS
from shared.wire.display import MAX_TEAMS, Label, RulesText
from shared.wire.messages.fields import (
    MAX_MAPS,
    MAX_MODES,
    MAX_TWISTS,
    PREVIEW_FEATURES,
    PREVIEW_SIDE,
    BotLevel,
    MapName,
    ModeKey,
    Rounds,
    Sentence,
    TeamCount,
    TwistKey,
    TwistKeys,
)
from shared.wire.messages.message import Message


class RoomSettings(Message):
    """What a room's leader chooses. Players' settings files store it too, so a field is never renamed or removed."""

    map: MapName
    mode: ModeKey = "rounds"
    rounds: Rounds = 7
    teams: TeamCount = 0
    """If the mode does not allow this many, it takes the first number that it does."""
    bots: Annotated[int, Field(ge=0, le=MAX_WIZARDS)] = 0
    """Bots fill the room up to this many wizards."""
    bot_level: BotLevel = "normal"
    charms: bool = True
    """Whether they are dealt, in a mode with a shop."""
    twists: TwistKeys = ()
    ghosts: bool = True
    new_map_each_round: bool = False


class MapPreview(Message):
    """Enough for a small picture of a map on offer."""

    type: Literal["map_preview"] = "map_preview"
    map: MapName
    theme: Theme
    width: Annotated[int, Field(ge=1, le=PREVIEW_SIDE)]
    tiles: Annotated[bytes, Field(min_length=1, max_length=PREVIEW_SIDE**2)]
    lights: Annotated[tuple[Light, ...], Field(max_length=PREVIEW_FEATURES)] = ()
    bumpers: Annotated[tuple[Bumper, ...], Field(max_length=PREVIEW_FEATURES)] = ()
    goals: Annotated[tuple[Goal, ...], Field(max_length=MAX_GOALS)] = ()
    conveyors: Annotated[tuple[Conveyor, ...], Field(max_length=PREVIEW_FEATURES)] = ()
    teleporters: Annotated[tuple[Teleporter, ...], Field(max_length=MAX_TELEPORTERS)] = ()
    is_example: bool = False
    """The map is made anew for each round, and this is one of its kind."""

    @model_validator(mode="after")
    def _tiles_make_a_grid(self) -> Self:
        height, spare = divmod(len(self.tiles), self.width)
        if spare or height > PREVIEW_SIDE or self.tiles.translate(None, delete=bytes(Tile)):
            raise ValueError("the tiles make no grid")
        return self


class ModeInfo(NamedTuple):
    """All that a client knows of a mode."""

    key: ModeKey
    title: Label
    rules: RulesText
    team_counts: Annotated[tuple[TeamCount, ...], Field(min_length=1, max_length=MAX_TEAMS)]
    has_rounds: bool


class TwistInfo(NamedTuple):
    """All that a client knows of a twist."""

    key: TwistKey
    title: Label
    rules: RulesText


class Choices(Message):
    """What the host lets a room's leader choose from."""

    type: Literal["choices"] = "choices"
    maps: Annotated[dict[MapName, tuple[ModeKey, ...]], Field(max_length=MAX_MAPS)]
    """With the modes that each can be played in."""
    modes: Annotated[tuple[ModeInfo, ...], Field(max_length=MAX_MODES)]
    games: Annotated[dict[MapName, ModeInfo], Field(max_length=MAX_MAPS)] = Field(default_factory=dict)
    """For a map with a game of its own: what stands in for the mode of that key while the map is played."""
    twists: Annotated[tuple[TwistInfo, ...], Field(max_length=MAX_TWISTS)] = ()
    most_bots: Annotated[int, Field(ge=0, le=MAX_WIZARDS)]
    leader_starts: bool
    leader_may: Annotated[tuple[ModeKey, ...], Field(max_length=32)] = tuple(RoomSettings.model_fields)
    """The names of the room's settings that its leader may change."""
    uploads: bool = False
    """Whether the leader may bring a map."""
    motd: Sentence = ""
    """The host's message of the day."""
    draining: bool = False
    """The server is about to stop, and starts no more matches."""

    def mode_on(self, map_name: str, key: str) -> ModeInfo | None:
        """Where the map has a game of its own in that mode, this gives that game's title and rules."""
        own = self.games.get(map_name)
        return own if own and own.key == key else next((mode for mode in self.modes if mode.key == key), None)
