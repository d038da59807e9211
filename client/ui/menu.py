"""A column of buttons in a dialog, each of which does one thing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect


class Entry(NamedTuple):
    label: str
    action: Callable[[], object]
    question: str = ""
    """For what cannot be undone: it is asked first."""
    primary: bool = False


class Menu:
    """It remembers the question that one of its entries has raised."""

    def __init__(self) -> None:
        self.asked: Entry | None = None

    @staticmethod
    def height(entries: Sequence[Entry]) -> float:
        return len(entries) * (theme.ROW_HEIGHT + theme.GAP) - theme.GAP

    def build(self, ui: Ui, rect: Rect, entries: Sequence[Entry]) -> bool:
        """Says whether one has been carried out."""
        for entry, row in zip(entries, rect.rows(*[theme.ROW_HEIGHT] * len(entries), gap=theme.GAP), strict=True):
            if not ui.button(row, entry.label, primary=entry.primary):
                continue
            if entry.question:
                self.asked = entry
            else:
                entry.action()
                return True
        return False

    def build_question(self, ui: Ui) -> bool:
        """In place of the menu, while something is `asked`. Says whether it has been answered."""
        assert self.asked
        answer = ui.ask(f"{self.asked.label}?", self.asked.question, ("Yes", "Cancel"))
        if answer == "Yes":
            self.asked.action()
        return answer is not None
