"""The palette's pictures."""

import functools

from PIL import Image

from client.render.gpu import ASSETS
from client.render.pictures import Picture
from maps import picture
from maps.model import Arena
from maps.tiles import Tile

_SPRITE_PX = 128
_COLUMNS = {Tile.FLOOR: 5, Tile.ICE: 8, Tile.WALL: 11, Tile.BRITTLE: 13}  # As in sheet.glsl.


@functools.cache
def swatch(tile: Tile) -> Picture:
    """The game's own sprite. Lava and void have none, so theirs come from the picture of a map that is all of them."""
    if tile in _COLUMNS:
        left = _COLUMNS[tile] * _SPRITE_PX
        with Image.open(ASSETS / "tiles.png") as sheet:
            return Picture(sheet.crop((left, 0, left + _SPRITE_PX, _SPRITE_PX)).convert("RGB"))
    tile_px = _SPRITE_PX // 2
    patch = picture.render(Arena(width=2, height=2, tiles=bytes([tile] * 4)), tile_px)
    return Picture(patch.crop((tile_px, tile_px, 3 * tile_px, 3 * tile_px)))
