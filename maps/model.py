"""An arena as an immutable value.

One tile is one unit. x runs right and y runs down, as in the file, and the tile (x, y) covers x to x + 1, y to y + 1.
"""

import re
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from maps.features import MAX_SIDE as MAX_SIDE
from maps.features import (
    Bumper,
    Conveyor,
    Crate,
    Decal,
    Goal,
    HexColour,
    Light,
    Mover,
    Pickup,
    Spawn,
    Teleporter,
    Theme,
    Zone,
)
from maps.features import Cell as Cell
from maps.tiles import Tile
from shared.base.text import AnyCase, PlainText

MAX_SPAWNS = 64
MAX_NAME_LENGTH = 40
MAX_SHRINK_SECONDS = 3600
MAX_LIGHTS = 512
MAX_DECALS = 4096
MAX_MOVERS = 16
MAX_BUMPERS = 64
MAX_CRATES = 32
MAX_PICKUPS = 32
MAX_ZONES = 64
MAX_GOALS = 16
MAX_CONVEYORS = 64
MAX_TELEPORTERS = 16
MAX_SCRIPT_CHARS = 50_000
MAX_GAME_TITLE_CHARS = 24
MAX_GAME_RULES_CHARS = 200


class Heart(NamedTuple):
    """The tile that the island shrinks to. A half means between two tiles, which an even size needs to be fair."""

    x: Annotated[float, Field(ge=0, le=MAX_SIDE - 1, multiple_of=0.5)]
    y: Annotated[float, Field(ge=0, le=MAX_SIDE - 1, multiple_of=0.5)]


def _plain_line_ends(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


class Arena(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: Annotated[PlainText, Field(max_length=MAX_NAME_LENGTH)] = "Untitled"
    author: Annotated[PlainText, Field(max_length=MAX_NAME_LENGTH)] = ""
    shrink_seconds: Annotated[int, Field(ge=0, le=MAX_SHRINK_SECONDS)] = 90
    """How long the island lasts. With 0 it stays, and rounds have a time limit."""
    modes: Annotated[tuple[Annotated[str, AnyCase], ...], Field(min_length=1, max_length=16)] | None = None
    """What the maker listed, if anything. `maps.modes.offered` gives those that the map can be played in."""
    game: Annotated[PlainText, Field(max_length=MAX_GAME_TITLE_CHARS)] = ""
    """The title of a game that the script makes all by itself, in the mode `custom`."""
    game_rules: Annotated[PlainText, Field(max_length=MAX_GAME_RULES_CHARS)] = ""
    game_teams: Literal[0, 2, 3, 4] = 0
    width: Annotated[int, Field(ge=1, le=MAX_SIDE)]
    height: Annotated[int, Field(ge=1, le=MAX_SIDE)]
    tiles: Annotated[bytes, Field(repr=False)]
    """One `Tile` a byte, row after row."""
    spawns: Annotated[tuple[Spawn, ...], Field(max_length=MAX_SPAWNS)] = ()
    goals: Annotated[tuple[Goal, ...], Field(max_length=MAX_GOALS)] = ()
    heart: Heart | None = None
    """Without one, the island shrinks to the ground nearest its middle."""
    theme: Annotated[Theme, AnyCase] = "stone"
    ambient: HexColour = "ffffff"
    """The light that reaches everywhere."""
    fog: bool = False
    """Whether a player sees only what is in their team's line of sight."""
    lights: Annotated[tuple[Light, ...], Field(max_length=MAX_LIGHTS)] = ()
    decals: Annotated[tuple[Decal, ...], Field(max_length=MAX_DECALS)] = ()
    movers: Annotated[tuple[Mover, ...], Field(max_length=MAX_MOVERS)] = ()
    bumpers: Annotated[tuple[Bumper, ...], Field(max_length=MAX_BUMPERS)] = ()
    crates: Annotated[tuple[Crate, ...], Field(max_length=MAX_CRATES)] = ()
    pickups: Annotated[tuple[Pickup, ...], Field(max_length=MAX_PICKUPS)] = ()
    conveyors: Annotated[tuple[Conveyor, ...], Field(max_length=MAX_CONVEYORS)] = ()
    teleporters: Annotated[tuple[Teleporter, ...], Field(max_length=MAX_TELEPORTERS)] = ()
    zones: Annotated[tuple[Zone, ...], Field(max_length=MAX_ZONES)] = ()
    script: Annotated[str, Field(max_length=MAX_SCRIPT_CHARS, repr=False), AfterValidator(_plain_line_ends)] = ""
    """Lua, which only the server runs."""

    @model_validator(mode="after")
    def _tiles_fill_the_grid(self) -> Self:
        if len(self.tiles) != self.width * self.height or self.tiles.translate(None, delete=bytes(Tile)):
            raise ValueError(f"the tiles do not make a {self.width}×{self.height} grid")
        return self

    @property
    def grid(self) -> NDArray[np.uint8]:
        """The tiles as a read-only array, indexed [y, x]."""
        return np.frombuffer(self.tiles, np.uint8).reshape(self.height, self.width)

    @property
    def spawn_cells(self) -> tuple[Cell, ...]:
        return tuple(spawn.cell for spawn in self.spawns)

    def changed(self, **fields: object) -> Self:
        """A copy with other values, checked like any arena."""
        return self.model_validate(dict(self) | fields)

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def tile(self, x: int, y: int) -> Tile:
        return Tile(self.tiles[y * self.width + x]) if self.contains(x, y) else Tile.VOID
