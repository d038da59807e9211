"""What lies behind a screen that fills the window: dusk, a glow from below, and rising sparks."""

import functools
import math

import numpy as np
from PIL import Image

from client.render.colours import faded
from client.render.pictures import Picture
from client.ui.canvas import Canvas

_SIZE = 96, 54
_SKY, _DEPTH, _GLOW = (34, 22, 84), (24, 14, 52), (128, 36, 62)
_SPARKS = 28
_SPARK = 255, 176, 72


def draw_backdrop(ui: Canvas, glow_down: float = 1, veil: float = 0.85) -> None:
    """It hides a share of the stage's background, `veil`. The glow is `glow_down` of the way down the window."""
    ui.picture(ui.area, _veil(glow_down, veil), stretch=True)
    ui.input.cover(ui.area)
    time_s = 0 if ui.window.stage.calm else ui.window.stage.time_s
    for spark in range(_SPARKS):
        across, pace = spark * 0.618 % 1, 0.03 + spark * 0.377 % 1 * 0.04
        risen = (spark * 0.271 + time_s * pace) % 1
        x, y = ui.area.width * across + 14 * math.sin(time_s * 0.7 + spark), ui.area.height * (1 - risen)
        ui.shapes.circle(x, y, 1.2 + spark % 3 * 0.6, faded(_SPARK, 0.8 * math.sin(risen * math.pi)))


@functools.cache
def _veil(glow_down: float, opacity: float) -> Picture:
    across, down = np.meshgrid(*(np.linspace(0, 1, side) for side in _SIZE))
    glow = np.exp(-(((across - 0.5) / 0.5) ** 2) - ((down - glow_down) / 0.3) ** 2)[..., None]
    dusk = np.array(_SKY) + (np.array(_DEPTH) - _SKY) * down[..., None]
    pixels = np.dstack([dusk + (_GLOW - dusk) * glow, np.full(down.shape, 255 * opacity)])
    return Picture(Image.fromarray(pixels.round().astype(np.uint8)))
