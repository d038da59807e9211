"""Each theme's sprite sheet, and the light that it has before a map adds any."""

import functools
from typing import NamedTuple

from PIL import Image

from client.render.gpu import ASSETS
from maps.features import Theme

SPRITE_PX = 128


class Daylight(NamedTuple):
    red: float
    green: float
    blue: float
    tint: float
    """How strongly the background's drifting colours show on the ground."""


DAYLIGHT: dict[Theme, Daylight] = {
    "stone": Daylight(0.78, 0.8, 1.0, 0.62),
    "temple": Daylight(0.9, 0.87, 0.9, 0.34),
    "dungeon": Daylight(0.8, 0.85, 0.92, 0.42),
    "glacier": Daylight(0.84, 0.92, 1.02, 0.38),
}


def open_sheet(theme: Theme) -> Image.Image:
    return Image.open(ASSETS / "themes" / f"{theme}.png")


@functools.cache
def pixels_of(theme: Theme) -> bytes:
    """Kept, since unpacking a sheet takes 30 ms, and a match or a replay may change its map at any round."""
    with open_sheet(theme) as sheet:
        return bytes(sheet.tobytes())
