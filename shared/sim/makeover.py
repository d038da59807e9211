"""How a round's island differs from its map. Both ends make it alike, so the map's file need not travel again."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from maps.model import Arena
from maps.tiles import Tile
from shared.sim.sight import SIGHT_TILES


class Makeover(NamedTuple):
    floor: Literal[1, 4] = Tile.FLOOR.value
    """The tile that takes the place of plain floor: floor or ice. Both are ground, so the island crumbles as drawn."""
    sight_tiles: Annotated[float, Field(ge=1, le=SIGHT_TILES)] = SIGHT_TILES
    """Any less than the most brings fog, whatever the map says."""

    @property
    def brings_fog(self) -> bool:
        return self.sight_tiles < SIGHT_TILES

    def and_then(self, other: Self) -> Self:
        floor = self.floor if other.floor == AS_DRAWN.floor else other.floor
        return self._replace(floor=floor, sight_tiles=min(self.sight_tiles, other.sight_tiles))

    def applied_to(self, arena: Arena) -> Arena:
        if self == AS_DRAWN:
            return arena
        tiles = arena.tiles.replace(bytes([Tile.FLOOR]), bytes([self.floor]))
        return arena.model_copy(update={"tiles": tiles, "fog": arena.fog or self.brings_fog})


AS_DRAWN = Makeover()
