"""An arena as an immutable value.

One tile is one unit. x runs right and y runs down, as in the file, and the tile (x, y) covers x to x + 1, y to y + 1.
"""

from typing import Annotated, Literal, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator

from maps.text import PlainText
from maps.tiles import Tile

MAX_SIDE = 256
MAX_SPAWNS = 64
MAX_NAME_LENGTH = 40
MAX_SHRINK_SECONDS = 3600

ModeName = Literal["rounds", "teams", "deathmatch"]
MODE_NAMES: tuple[ModeName, ...] = get_args(ModeName)


class Cell(NamedTuple):
    x: Annotated[int, Field(ge=0, lt=MAX_SIDE)]
    y: Annotated[int, Field(ge=0, lt=MAX_SIDE)]


class Heart(NamedTuple):
    """The tile that the island shrinks to. A half means between two tiles, which an even size needs to be fair."""

    x: Annotated[float, Field(ge=0, le=MAX_SIDE - 1, multiple_of=0.5)]
    y: Annotated[float, Field(ge=0, le=MAX_SIDE - 1, multiple_of=0.5)]


class Arena(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: Annotated[PlainText, Field(max_length=MAX_NAME_LENGTH)] = "Untitled"
    author: Annotated[PlainText, Field(max_length=MAX_NAME_LENGTH)] = ""
    shrink_seconds: Annotated[int, Field(ge=0, le=MAX_SHRINK_SECONDS)] = 90
    """How long the island lasts. With 0 it stays, and rounds have a time limit."""
    modes: Annotated[tuple[ModeName, ...], Field(min_length=1, max_length=len(MODE_NAMES))] = MODE_NAMES
    width: Annotated[int, Field(ge=1, le=MAX_SIDE)]
    height: Annotated[int, Field(ge=1, le=MAX_SIDE)]
    tiles: Annotated[bytes, Field(repr=False)]
    """One `Tile` a byte, row after row."""
    spawns: Annotated[tuple[Cell, ...], Field(max_length=MAX_SPAWNS)] = ()
    heart: Heart | None = None
    """Without one, the island shrinks to the ground nearest its middle."""

    @model_validator(mode="after")
    def _tiles_fill_the_grid(self) -> Self:
        if len(self.tiles) != self.width * self.height or self.tiles.translate(None, delete=bytes(Tile)):
            raise ValueError(f"the tiles do not make a {self.width}×{self.height} grid")
        return self

    @property
    def grid(self) -> NDArray[np.uint8]:
        """The tiles as a read-only array, indexed [y, x]."""
        return np.frombuffer(self.tiles, np.uint8).reshape(self.height, self.width)

    def changed(self, **fields: object) -> Self:
        """A copy with other values, checked like any arena."""
        return self.model_validate(dict(self) | fields)

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def tile(self, x: int, y: int) -> Tile:
        return Tile(self.tiles[y * self.width + x]) if self.contains(x, y) else Tile.VOID
