"""Paints a sprite sheet for each theme, into client/assets/themes.

All have the layout that `client/render/shaders/sheet.glsl` names. The transparent lines in a tile are its cracks: the
clearest ones open first when it is about to melt. A decal's transparency is its outline.
"""

import math
import pathlib

import numpy as np
from numpy.random import Generator
from PIL import Image
from relief import TILE_PX, Field, Path, Relief, Rgb, ramp
from themes import FLOOR_TILES, ICE_TILES, THEMES, Theme

SHEETS = pathlib.Path(__file__).parents[2] / "client" / "assets" / "themes"
COLUMNS, ROWS = 10, 6
_COLOUR_STEP = 3  # Too fine to see, and it nearly halves the files.

_GLYPHS: list[list[Path]] = [
    [[(0.5, 0.26), (0.5, 0.74)], [(0.33, 0.33), (0.5, 0.52), (0.67, 0.33)]],
    [[(0.37, 0.72), (0.63, 0.44), (0.5, 0.28), (0.37, 0.44), (0.63, 0.72)]],
    [[(0.32, 0.34), (0.32, 0.66), (0.68, 0.34), (0.68, 0.66), (0.32, 0.34)]],
]


def wander(start: tuple[float, float], heading: float, steps: int, rng: Generator) -> Path:
    path = [start]
    for _ in range(steps):
        turn, length = heading + rng.uniform(-0.8, 0.8), rng.uniform(0.09, 0.15)
        path.append((path[-1][0] + math.cos(turn) * length, path[-1][1] + math.sin(turn) * length))
    return path


def splits(arms: int, steps: int, width: float, blur: float, rng: Generator) -> Field:
    """Jagged lines that spread over one tile from near its middle, with fainter twigs."""
    middle, first = (rng.uniform(0.42, 0.58), rng.uniform(0.42, 0.58)), rng.uniform(0, math.tau)
    paths = [wander(middle, first + arm * math.tau / arms, steps, rng) for arm in range(arms)]
    twigs = [wander(path[2], rng.uniform(0, math.tau), steps // 2, rng) for path in paths]
    tile = Relief(1, (0, 0, 0), rng)
    return tile.lines(paths, width, blur).clip(min=0.7 * tile.lines(twigs, 0.7 * width, blur))


def cracked(it: Relief) -> Field:
    cracks = np.block([[splits(5, 6, 0.052, 0.014, it.rng) for _ in range(it.tiles)] for _ in range(it.tiles)])
    return np.dstack([it.lit(), 255 * (1 - cracks)])


def ice(theme: Theme, rng: Generator) -> Relief:
    it = Relief(ICE_TILES, theme.ice, rng)
    shards = it.cobbles(4, disorder=0.45)
    it.shade(1 + 0.04 * it.noise(0.9) + rng.uniform(-0.06, 0.06, 16)[shards.number])
    it.paint(0.16 * ramp(shards.depth, 0.14, 0) + 0.3 * ramp(shards.depth, 0.022, 0.004), (236, 250, 255))
    it.paint(0.13 * ramp(np.sin((it.x + it.y) * math.tau / 1.5), 0.55, 0.75), (255, 255, 255))
    starts = rng.uniform(0.2, ICE_TILES - 0.5, (7, 2))
    it.paint(0.65 * it.lines([[(x, y + 0.26), (x + 0.26, y)] for x, y in starts], 0.03), (255, 255, 255))
    return it.lay(it.bricks(1, 1, stagger=0), bevel=0.04, variety=0.015, joint=0, chipped=0)


def rimmed(top: Relief) -> Relief:
    """The shader crops the bevel off each edge that joins another wall."""
    edge = top.slabs([(0, 0, 1, 1)])
    top.height += 0.11 * np.minimum(edge.depth / 0.11, 1)
    return top.shade(1 - 0.45 * ramp(edge.depth, 0.03, 0.01))


def masonry(colour: Rgb, rng: Generator) -> Relief:
    it = Relief(1, colour, rng).weather()
    return it.lay(it.bricks(0.5, 0.5), bevel=0.08, variety=0.07)


def cliff(theme: Theme, rng: Generator) -> Relief:
    it = Relief(1, theme.cliff, rng).weather(2)
    it.height += 0.03 * it.noise(0.2, tall=5)
    return it.shade(1 + 0.12 * it.noise(0.25, tall=4))


def crack_decal(rng: Generator) -> Field:
    it = Relief(1, (16, 12, 26), rng)
    gap = splits(3, 4, 0.04, 0.005, rng) * ramp(np.hypot(it.x - 0.5, it.y - 0.5), 0.48, 0.3)
    lip = np.roll(gap, (3, 3), axis=(0, 1)) * (1 - gap)
    return np.dstack([it.paint(lip, (210, 206, 220)).colour, 215 * gap + 90 * lip])


def moss_decal(theme: Theme, rng: Generator) -> Field:
    it = Relief(1, theme.moss, rng)
    radius, tufts = np.hypot(it.x - 0.5, it.y - 0.5), it.noise(0.05)
    cover = ramp(0.31 - radius + 0.055 * it.noise(0.22) + 0.035 * tufts, -0.03, 0.05) * ramp(radius, 0.49, 0.42)
    it.height += 0.04 * cover + 0.005 * tufts
    it.shade(0.75 + 0.25 * cover + 0.08 * it.noise(0.15)).paint(ramp(tufts, 2.2, 2.7), (226, 236, 170))
    return np.dstack([it.lit(), 225 * cover])


def rune_decal(theme: Theme, glyph: list[Path], rng: Generator) -> Field:
    it = Relief(1, theme.rune, rng)
    turns = [np.linspace(start + 0.2, start + math.pi / 2 - 0.2, 12) for start in np.arange(4) * math.pi / 2]
    strokes = [*glyph, *([(0.5 + 0.38 * math.cos(a), 0.5 + 0.38 * math.sin(a)) for a in arc] for arc in turns)]
    core, halo = it.lines(strokes, 0.04), it.lines(strokes, 0.08, blur=0.035)
    return np.dstack([it.paint(0.35 * core, (255, 255, 255)).colour, 255 * np.maximum(core, 0.45 * halo)])


def sheet(theme: Theme, rng: Generator) -> Image.Image:
    sprites = {(0, 0): cracked(theme.floor(rng)), (FLOOR_TILES, 0): cracked(ice(theme, rng))}
    for variant, glyph in enumerate(_GLYPHS):
        for row, decal in enumerate([crack_decal(rng), moss_decal(theme, rng), rune_decal(theme, glyph, rng)]):
            sprites[FLOOR_TILES + variant, ICE_TILES + row] = decal
    red, green, blue = (round(0.7 * channel) for channel in theme.brittle)
    last_column = [
        rimmed(theme.wall(Relief(1, theme.top, rng).weather(0.35), False)),
        masonry(theme.side, rng),
        rimmed(Relief(1, theme.brittle, rng).weather().carve(splits(5, 5, 0.045, 0.008, rng), 0.55)),
        masonry((red, green, blue), rng),
        rimmed(theme.wall(Relief(1, theme.top, rng).weather(0.35), True)),
        cliff(theme, rng),
    ]
    sprites |= {(COLUMNS - 1, row): cracked(sprite) for row, sprite in enumerate(last_column)}

    picture = Image.new("RGBA", (COLUMNS * TILE_PX, ROWS * TILE_PX))
    for (column, row), pixels in sprites.items():
        stepped = (np.round(pixels / _COLOUR_STEP) * _COLOUR_STEP).clip(0, 255).astype(np.uint8)
        picture.paste(Image.fromarray(stepped), (column * TILE_PX, row * TILE_PX))
    return picture


def main() -> None:
    SHEETS.mkdir(exist_ok=True)
    for seed, (name, theme) in enumerate(THEMES.items()):
        sheet(theme, np.random.default_rng(seed)).save(SHEETS / f"{name}.png")


if __name__ == "__main__":
    main()
