"""Paints client/assets/tiles.png.

A row is a theme, and every row has the same columns, which `client/render/shaders/sheet.glsl` names. The transparent
lines in a sprite are its cracks: the clearest ones open first when the tile is about to melt.
"""

import math
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

SHEET = Path(__file__).parents[2] / "client" / "assets" / "tiles.png"
CELL_PX = 128
SIDE = 256  # Sprites are painted at twice their size, which smooths their lines.

Rgb = tuple[int, int, int]
Point = tuple[float, float]


@dataclass(frozen=True)
class Theme:
    floor: Rgb
    ice: Rgb
    wall: Rgb
    brittle: Rgb
    cliff: Rgb


THEMES = [
    Theme(floor=(118, 116, 140), ice=(124, 186, 244), wall=(196, 192, 220), brittle=(200, 150, 104), cliff=(84, 54, 60))
]


def shade(colour: Rgb, factor: float) -> Rgb:
    red, green, blue = (min(255, round(channel * factor)) for channel in colour)
    return red, green, blue


def stone(colour: Rgb, rng: random.Random, roughness: float = 1.0) -> Image.Image:
    """A square of one colour with blotches of three sizes."""
    brightness = np.ones((SIDE, SIDE))
    for blotches, depth in ((3, 0.05), (10, 0.05), (40, 0.06)):
        coarse = Image.frombytes("L", (blotches, blotches), rng.randbytes(blotches * blotches))
        smooth = np.asarray(coarse.resize((SIDE, SIDE), Image.Resampling.BICUBIC))
        brightness += (smooth / 128 - 1) * depth * roughness
    return Image.fromarray((brightness[..., None] * colour).clip(0, 255).astype(np.uint8))


def bevel(sprite: Image.Image, box: tuple[int, int, int, int], width: int, strength: int, gap: int = 0) -> None:
    """Makes the box a slab lit from the top left, inside a dark joint `gap` wide."""
    pen = ImageDraw.Draw(sprite, "RGBA")
    if gap:
        pen.rectangle(box, outline=(10, 8, 26, 105), width=gap)
    left, top, right, bottom = box[0] + gap, box[1] + gap, box[2] - gap, box[3] - gap
    outer = [(left, top), (right, top), (right, bottom), (left, bottom)]
    left, top, right, bottom = left + width, top + width, right - width, bottom - width
    inner = [(left, top), (right, top), (right, bottom), (left, bottom)]
    light, dark = (255, 255, 255), (10, 8, 40)
    for edge, (tone, share) in enumerate([(light, 1.0), (dark, 0.7), (dark, 1.0), (light, 0.7)]):
        after = (edge + 1) % 4
        pen.polygon([outer[edge], outer[after], inner[after], inner[edge]], fill=(*tone, round(strength * share)))


def wander(start: Point, heading: float, steps: int, rng: random.Random) -> list[Point]:
    path = [start]
    for _ in range(steps):
        turn, length = heading + rng.uniform(-0.8, 0.8), rng.uniform(24, 42)
        path.append((path[-1][0] + math.cos(turn) * length, path[-1][1] + math.sin(turn) * length))
    return path


def forks(count: int, steps: int, rng: random.Random) -> list[list[Point]]:
    """Jagged lines that spread from somewhere near the middle."""
    middle = rng.uniform(0.35, 0.65) * SIDE, rng.uniform(0.35, 0.65) * SIDE
    first = rng.uniform(0, math.tau)
    return [wander(middle, first + arm * math.tau / count, steps, rng) for arm in range(count)]


def scratch(sprite: Image.Image, paths: list[list[Point]], width: int) -> None:
    pen = ImageDraw.Draw(sprite, "RGBA")
    for path in paths:
        pen.line([(x + 3, y + 4) for x, y in path], fill=(255, 255, 255, 40), width=width)
        pen.line(path, fill=(18, 10, 30, 130), width=width)


def with_cracks(sprite: Image.Image, rng: random.Random) -> Image.Image:
    alpha = Image.new("L", sprite.size, 255)
    pen = ImageDraw.Draw(alpha)
    for path in forks(4, 6, rng):
        pen.line(wander(path[2], rng.uniform(0, math.tau), 3, rng), fill=90, width=10)
        pen.line(path, fill=0, width=15, joint="curve")
    # Scaled apart, because Pillow drops the colour under transparent pixels when it scales them together.
    cell = sprite.reduce(SIDE // CELL_PX)
    cell.putalpha(alpha.filter(ImageFilter.GaussianBlur(5)).reduce(SIDE // CELL_PX))
    return cell


def floor(theme: Theme, variant: int, rng: random.Random) -> Image.Image:
    sprite = stone(theme.floor, rng)
    half, last = SIDE // 2, SIDE - 1
    slabs = [(0, 0, last, last)]
    if variant == 4:
        slabs = [(0, 0, last, half), (0, half, last, last)]
    elif variant == 5:
        slabs = [(0, 0, half, half), (half, 0, last, half), (0, half, half, last), (half, half, last, last)]
    elif variant == 6:
        scratch(sprite, forks(3, 2, rng), 6)
    elif variant == 7:
        ring = [(half + 70 * x, half + 70 * y) for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0), (0, -1))]
        scratch(sprite, [[*ring], [(half, half - 28), (half, half + 28)]], 6)
    for slab in slabs:
        bevel(sprite, slab, width=14, strength=30, gap=8 if len(slabs) == 1 else 6)
    return sprite


def ice(theme: Theme, rng: random.Random) -> Image.Image:
    sprite = stone(theme.ice, rng, roughness=0.6)
    pen = ImageDraw.Draw(sprite, "RGBA")
    band = rng.uniform(120, 300)
    pen.polygon([(band, 0), (band + 80, 0), (0, band + 80), (0, band)], fill=(255, 255, 255, 20))
    for _ in range(2):
        x, y, length = rng.uniform(30, 140), rng.uniform(120, 225), rng.uniform(40, 90)
        pen.line([(x, y), (x + length, y - length)], fill=(255, 255, 255, 170), width=8)
    bevel(sprite, (0, 0, SIDE - 1, SIDE - 1), width=16, strength=70)
    return sprite


def top(colour: Rgb, rng: random.Random, *, broken: bool) -> Image.Image:
    """The shader crops the bevel off each edge that joins another wall."""
    sprite = stone(colour, rng, roughness=0.45)
    if broken:
        scratch(sprite, forks(5, 4, rng), 9)
    bevel(sprite, (0, 0, SIDE - 1, SIDE - 1), width=26, strength=105, gap=4)
    return sprite


def masonry(colour: Rgb, rng: random.Random) -> Image.Image:
    sprite = stone(colour, rng)
    half = SIDE // 2
    for brick in ((0, 0, SIDE, half), (-half, half, half, SIDE), (half, half, SIDE + half, SIDE)):
        bevel(sprite, brick, width=12, strength=26, gap=7)
    return sprite


def cliff(theme: Theme, rng: random.Random) -> Image.Image:
    sprite = stone(theme.cliff, rng, roughness=3)
    pen = ImageDraw.Draw(sprite, "RGBA")
    for column in range(0, SIDE, 64):
        pen.rectangle((column, 0, column + 63, SIDE), fill=(0, 0, 0, rng.randrange(70)))
        scratch(sprite, [wander((column + 8, 0), math.pi / 2, 9, rng)], 6)
    return sprite


def row(theme: Theme, rng: random.Random) -> list[Image.Image]:
    return [
        *(floor(theme, variant, rng) for variant in range(8)),
        *(ice(theme, rng) for _ in range(3)),
        top(theme.wall, rng, broken=False),
        masonry(shade(theme.wall, 0.62), rng),
        top(theme.brittle, rng, broken=True),
        masonry(shade(theme.brittle, 0.7), rng),
        cliff(theme, rng),
    ]


def main() -> None:
    sheet = Image.new("RGBA", (16 * CELL_PX, len(THEMES) * CELL_PX))
    for line, theme in enumerate(THEMES):
        rng = random.Random(line)
        for column, sprite in enumerate(row(theme, rng)):
            sheet.paste(with_cracks(sprite, rng), (column * CELL_PX, line * CELL_PX))
    sheet.save(SHEET, optimize=True)


if __name__ == "__main__":
    main()
