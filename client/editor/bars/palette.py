"""The palette's pictures."""

import functools

from client.render.pictures import Picture
from client.render.themes import SPRITE_PX, open_sheet
from maps import picture
from maps.features import Theme
from maps.model import Arena
from maps.tiles import Tile

_SPRITES = {Tile.FLOOR: (1, 1), Tile.ICE: (7, 1), Tile.WALL: (9, 0), Tile.BRITTLE: (9, 2)}  # As in sheet.glsl.


@functools.cache
def swatch(tile: Tile, theme: Theme) -> Picture:
    """The game's own sprite. Lava and void have none, so theirs come from the picture of a map that is all of them."""
    if tile in _SPRITES:
        left, top = (along * SPRITE_PX for along in _SPRITES[tile])
        with open_sheet(theme) as sheet:
            return Picture(sheet.crop((left, top, left + SPRITE_PX, top + SPRITE_PX)).convert("RGB"))
    tile_px = SPRITE_PX // 2
    patch = picture.render(Arena(width=2, height=2, tiles=bytes([tile] * 4)), tile_px)
    return Picture(patch.crop((tile_px, tile_px, 3 * tile_px, 3 * tile_px)))
