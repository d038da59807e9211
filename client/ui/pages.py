"""A long list, shown a page at a time."""

import math
from collections.abc import Sequence
from typing import TypeVar

from client.ui.kit import Ui
from client.ui.layout import Rect

Item = TypeVar("Item")


class Pages:
    def __init__(self) -> None:
        self.count = 1
        self._place = 0.0
        """In pages. A touchpad scrolls by fractions of one."""

    @property
    def number(self) -> int:
        """From 0."""
        return round(self._place)

    def shown(self, items: Sequence[Item], size: int) -> Sequence[Item]:
        """Those on the page. If the list has shrunk, that may be an earlier page than it was."""
        self.count = math.ceil(len(items) / size) if items else 1
        self.turn(0)
        return items[self.number * size :][:size]

    def turn_to(self, number: int) -> None:
        self._place = number

    def turn(self, pages: float) -> None:
        self._place = min(max(self._place + pages, 0), self.count - 1)

    def build_choice(self, ui: Ui, rect: Rect, label: str) -> bool:
        """One small widget, which goes round from the last page to the first. Says whether it was used."""
        if self.count == 1:
            return False
        titles, before = [self._title(number) for number in range(self.count)], self.number
        self._place = titles.index(ui.choice(rect, label, titles, titles[before], labelled=False))
        return self.number != before

    def build_buttons(self, ui: Ui, rect: Rect, back: str, on: str, width: float) -> None:
        """A button with each of those labels, and the page's number between them."""
        if self.count == 1:
            return
        left, figure, right = rect.columns(width, None, width)
        ui.label(figure, self._title(self.number), size=15, bold=True, align="centre")
        if ui.button(left, back, name="Previous page", enabled=self.number > 0):
            self.turn(-1)
        if ui.button(right, on, name="Next page", enabled=self.number < self.count - 1):
            self.turn(1)

    def _title(self, number: int) -> str:
        return f"{number + 1} of {self.count}"
