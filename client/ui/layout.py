"""Rectangles that are cut into smaller ones. y runs down from the top of the window."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from client.ui.theme import GAP


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def moved(self, right: float, down: float) -> "Rect":
        return Rect(self.left + right, self.top + down, self.width, self.height)

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)

    def place(self, width: float, height: float, across: float = 0.5, down: float = 0.5) -> "Rect":
        """A rectangle inside this one: 0 puts it against the left or the top, and 1 against the other edge."""
        return Rect(self.left + (self.width - width) * across, self.top + (self.height - height) * down, width, height)

    def rows(self, *heights: float | None, gap: float = GAP) -> list["Rect"]:
        """From the top. Rows whose height is None share what the others leave."""
        return [Rect(self.left, top, self.width, size) for top, size in _cut(self.top, self.height, heights, gap)]

    def columns(self, *widths: float | None, gap: float = GAP) -> list["Rect"]:
        """From the left. Columns whose width is None share what the others leave."""
        return [Rect(left, self.top, size, self.height) for left, size in _cut(self.left, self.width, widths, gap)]

    def grid(self, rows: int, columns: int, gap: float = GAP) -> list["Rect"]:
        """Equal cells, in reading order."""
        return [cell for row in self.rows(*[None] * rows, gap=gap) for cell in row.columns(*[None] * columns, gap=gap)]


@functools.lru_cache(maxsize=1024)
def _cut(start: float, length: float, sizes: tuple[float | None, ...], gap: float) -> Sequence[tuple[float, float]]:
    spare = length - sum(size or 0 for size in sizes) - gap * (len(sizes) - 1)
    share = max(spare, 0) / max(sizes.count(None), 1)
    pieces = []
    for size in sizes:
        pieces.append((start, share if size is None else size))
        start += pieces[-1][1] + gap
    return pieces
