"""What each theme's ground and walls are made of.

Floors stay middling in tone, so that wizards and spells stand out. In every theme ice is a clear blue, and a brittle
wall is brown and split.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from relief import Field, Relief, Rgb, ramp

FLOOR_TILES, ICE_TILES = 6, 3


class Theme(NamedTuple):
    floor: Callable[[Generator], Relief]
    wall: Callable[[Relief, bool], Relief]
    """Adorns the top of a wall, or of one that stands alone."""
    top: Rgb
    side: Rgb
    brittle: Rgb
    ice: Rgb
    cliff: Rgb
    moss: Rgb
    rune: Rgb


def _from_middle(it: Relief) -> tuple[Field, Field]:
    """Each pixel's distances, across and down, from the middle of its tile."""
    return abs(it.x % 1 - 0.5), abs(it.y % 1 - 0.5)


def _band(field: Field, middle: float, width: float) -> Field:
    return ramp(abs(field - middle), width / 2 + 0.01, width / 2 - 0.01)


def _flags(rng: Generator) -> Iterator[tuple[float, float, float, float]]:
    for row, column in np.ndindex(FLOOR_TILES, FLOOR_TILES):
        across, down = [(1, 1), (2, 1), (1, 2), (2, 2)][rng.choice(4, p=[0.64, 0.13, 0.13, 0.1])]
        for part_y, part_x in np.ndindex(down, across):
            yield column + part_x / across, row + part_y / down, 1 / across, 1 / down


def flagstones(rng: Generator) -> Relief:
    it = Relief(FLOOR_TILES, (120, 118, 142), rng).weather(1.1)
    it.carve(ramp(it.noise(0.1) + it.noise(0.7), 3.0, 3.8), 0.15)
    return it.lay(it.slabs(_flags(rng)), bevel=0.07, variety=0.075, joint=0.42)


def mosaic(rng: Generator) -> Relief:
    """Sandstone, with diamonds of jade and carved suns."""
    it = Relief(FLOOR_TILES, (150, 128, 104), rng)
    across, down = abs(it.x % 3 - 1.5), abs(it.y % 3 - 1.5)
    diamond, radius = across + down, np.hypot(across, down)
    it.paint(ramp(diamond, 1.99, 2.01), (88, 122, 116))
    it.paint(_band(diamond, 2, 0.09), (176, 150, 98)).carve(_band(diamond, 1.86, 0.04), 0.14)
    it.paint(ramp(diamond, 2.69, 2.71), (168, 142, 96))
    petals = 0.3 + 0.07 * np.cos(8 * np.arctan2(down, across))
    it.carve(_band(radius - petals, 0, 0.045) + ramp(radius, 0.11, 0.09), 0.16)
    return it.weather(0.9).lay(it.bricks(1, 1, stagger=0), bevel=0.05, variety=0.05, joint=0.32)


def cobblestones(rng: Generator) -> Relief:
    it = Relief(FLOOR_TILES, (116, 118, 120), rng).weather(1.2)
    stones = it.cobbles(10, disorder=0.3)
    it.paint(0.5 * ramp(it.noise(1.2) - 9 * stones.depth, -0.2, 1.2), (78, 104, 72))
    return it.lay(stones, bevel=0.13, variety=0.11, joint=0.5)


def snowfield(rng: Generator) -> Relief:
    """Columns of dark rock, under drifts of old snow."""
    it = Relief(FLOOR_TILES, (122, 128, 150), rng).weather(1.2)
    stones = it.cobbles(6, disorder=0.16)
    it.lay(stones, bevel=0.09, variety=0.06, joint=0.25)
    depth = it.noise(1.1, tall=0.6) + 0.22 * it.noise(0.2) - 3.2 * stones.depth + 0.65
    snow = ramp(depth, -0.45, 0.75)
    it.height += (0.075 + 0.012 * depth - it.height) * snow
    it.paint(0.9 * snow, (158, 166, 186))
    return it.paint(0.7 * snow * ramp(it.noise(0.05), 2.5, 3.1), (240, 248, 255))


def dressed(top: Relief, alone: bool) -> Relief:
    across, down = _from_middle(top)
    return top.carve(_band(across + down, 0.24, 0.05), 0.25) if alone else top


def gilded(top: Relief, alone: bool) -> Relief:
    across, down = _from_middle(top)
    radius = np.hypot(across, down)
    gold = _band(radius, 0.25, 0.07) if alone else ramp(across + down, 0.25, 0.23)
    top.height += 0.025 * gold
    return top.paint(gold, (226, 170, 60)).paint(ramp(radius, 0.11, 0.09), (40, 168, 156))


def barred(top: Relief, alone: bool) -> Relief:
    across, down = _from_middle(top)
    if not alone:
        return top.lay(top.bricks(0.5, 0.5), bevel=0.05, variety=0.05, joint=0.2)
    hoop = _band(np.hypot(across, down), 0.22, 0.1)
    top.height += 0.04 * hoop
    return top.paint(hoop, (84, 84, 96))


def snowcapped(top: Relief, alone: bool) -> Relief:
    top.height += 0.014 * top.noise(0.4)
    if alone:
        spokes = [[(0.5, 0.5), (0.5 + 0.27 * math.cos(a), 0.5 + 0.27 * math.sin(a))] for a in np.arange(6) * 1.047]
        top.paint(top.lines(spokes, 0.05), (130, 186, 236))
    return top


THEMES = {
    "stone": Theme(
        flagstones,
        dressed,
        top=(196, 192, 220),
        side=(128, 124, 152),
        brittle=(200, 150, 104),
        ice=(112, 178, 240),
        cliff=(84, 58, 66),
        moss=(92, 146, 72),
        rune=(130, 200, 255),
    ),
    "temple": Theme(
        mosaic,
        gilded,
        top=(232, 220, 196),
        side=(178, 156, 122),
        brittle=(190, 116, 76),
        ice=(96, 184, 232),
        cliff=(112, 72, 50),
        moss=(84, 148, 56),
        rune=(110, 255, 220),
    ),
    "dungeon": Theme(
        cobblestones,
        barred,
        top=(170, 178, 184),
        side=(112, 120, 128),
        brittle=(176, 126, 80),
        ice=(100, 170, 214),
        cliff=(60, 56, 64),
        moss=(78, 140, 88),
        rune=(206, 130, 255),
    ),
    "glacier": Theme(
        snowfield,
        snowcapped,
        top=(226, 236, 250),
        side=(92, 122, 170),
        brittle=(186, 148, 120),
        ice=(64, 176, 232),
        cliff=(66, 92, 134),
        moss=(84, 148, 136),
        rune=(150, 240, 255),
    ),
}
