"""Square pictures that are carved rather than drawn: a colour and a height for each pixel, lit from the top left.

Lengths are in tiles. Noise and stones repeat at the edges, so a patch of ground joins itself without a seam.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

TILE_PX = 128

Field = NDArray[np.floating[Any]]
Rgb = tuple[int, int, int]
Path = Sequence[tuple[float, float]]


class Stones(NamedTuple):
    """A surface cut into pieces."""

    depth: Field
    """How far each pixel is from the edge of its piece."""
    number: NDArray[np.integer[Any]]


def ramp(field: Field, zero: float, one: float) -> Field:
    share: Field = np.clip((field - zero) / (one - zero), 0, 1)
    return share * share * (3 - 2 * share)


class Relief:
    def __init__(self, tiles: int, colour: Rgb, rng: np.random.Generator) -> None:
        self.tiles, self.rng = tiles, rng
        self.y, self.x = (np.indices((tiles * TILE_PX,) * 2) + 0.5) / TILE_PX
        self.colour: Field = np.ones((*self.x.shape, 3)) * colour
        self.height: Field = np.zeros_like(self.x)

    def noise(self, size: float, tall: float = 1) -> Field:
        """Blotches about `size` wide, with a standard deviation of 1."""
        waves = np.fft.fftfreq(len(self.x), 1 / TILE_PX) * size
        band = np.exp(-((waves[:, None] * tall) ** 2 + waves**2) * 2)
        band[0, 0] = 0
        field = np.fft.ifft2(np.fft.fft2(self.rng.normal(size=self.x.shape)) * band).real
        return np.asarray(field / field.std())

    def cobbles(self, across: int, disorder: float, stagger: float = 0.5) -> Stones:
        """The cells around points that are shaken out of a lattice."""
        rows, columns = np.indices((across, across)).reshape(2, -1)
        points = np.stack([columns + stagger * (rows % 2), rows], axis=1) + 0.5
        points = (points + self.rng.uniform(-disorder, disorder, points.shape)) * self.tiles / across
        nearest, second = np.full_like(self.x, np.inf), np.full_like(self.x, np.inf)
        number = np.zeros(self.x.shape, int)
        for index, (x, y) in enumerate(points):
            away = np.hypot(self._wrapped(self.x[:1] - x), self._wrapped(self.y[:, :1] - y))
            second = np.minimum(second, np.maximum(nearest, away))
            number[away < nearest] = index
            nearest = np.minimum(nearest, away)
        return Stones((second - nearest) / 2, number)

    def slabs(self, boxes: Iterable[tuple[float, float, float, float]]) -> Stones:
        """Each box is a left, a top, a width and a height. One may run off an edge, and comes back on the other."""
        depth, number = np.zeros_like(self.x), np.zeros(self.x.shape, int)
        for index, (left, top, width, height) in enumerate(boxes):
            inside = np.minimum(
                width / 2 - abs(self._wrapped(self.x[:1] - left - width / 2)),
                height / 2 - abs(self._wrapped(self.y[:, :1] - top - height / 2)),
            )
            depth[inside > 0], number[inside > 0] = inside[inside > 0], index
        return Stones(depth, number)

    def bricks(self, width: float, height: float, stagger: float = 0.5) -> Stones:
        rows, columns = range(round(self.tiles / height)), range(round(self.tiles / width))
        return self.slabs(
            ((column + stagger * (row % 2)) * width, row * height, width, height) for row in rows for column in columns
        )

    def lines(self, paths: Iterable[Path], width: float, blur: float = 0.008) -> Field:
        """1 on the lines, and 0 away from them."""
        picture = Image.new("L", self.x.shape)
        for path in paths:
            points = [(x * TILE_PX, y * TILE_PX) for x, y in path]
            ImageDraw.Draw(picture).line(points, fill=255, width=round(width * TILE_PX), joint="curve")
        return np.asarray(np.asarray(picture.filter(ImageFilter.GaussianBlur(blur * TILE_PX))) / 255)

    def paint(self, where: Field, colour: Rgb) -> Self:
        self.colour += (np.array(colour) - self.colour) * where[..., None]
        return self

    def shade(self, factor: Field) -> Self:
        self.colour *= factor[..., None]
        return self

    def carve(self, where: Field, darkness: float = 0.35) -> Self:
        self.height -= 0.03 * where
        return self.shade(1 - darkness * where)

    def weather(self, strength: float = 1) -> Self:
        self.height += strength * (0.004 * self.noise(0.25) + 0.0008 * self.noise(0.06))
        return self.shade(1 + strength * (0.025 * self.noise(0.6) + 0.015 * self.noise(0.1)))

    def lay(self, stones: Stones, *, bevel: float, variety: float, joint: float = 0.5, chipped: float = 0.006) -> Self:
        """Raises each piece out of a dark joint, and gives it a tone of its own."""
        depth = stones.depth + chipped * self.noise(0.14)
        count = stones.number.max() + 1
        tones = 1 + variety * (self.rng.uniform(-1, 1, (count, 1)) + self.rng.uniform(-0.25, 0.25, (count, 3)))
        self.colour *= tones[stones.number]
        self.height += 0.55 * bevel * ramp(depth, 0, bevel)
        return self.shade(1 - joint * ramp(depth, 0.035, 0.005))

    def lit(self) -> Field:
        slope = sum(np.roll(self.height, -1, axis) - np.roll(self.height, 1, axis) for axis in (0, 1)) * TILE_PX / 2
        return self.colour * (1 + 0.36 * np.tanh(slope))[..., None]

    def _wrapped(self, offset: Field) -> Field:
        return (offset + self.tiles / 2) % self.tiles - self.tiles / 2
