"""The base class of the tools."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from client.editor.icons import Icon
from client.editor.workbench import Workbench
from client.render.shapes import Shapes
from client.render.stage import Stage
from maps.editing.geometry import Spot


class Pointer(NamedTuple):
    """The mouse over the map, in tiles."""

    x: float
    y: float
    secondary: bool = False
    """The stroke is with the right button."""
    shift: bool = False

    @property
    def spot(self) -> Spot:
        return math.floor(self.x), math.floor(self.y)

    @property
    def place(self) -> tuple[float, float]:
        """The tile or, with Shift, the nearest half tile."""
        return (max(round(2 * self.x - 1) / 2, 0), max(round(2 * self.y - 1) / 2, 0)) if self.shift else self.spot


@dataclass(eq=False)
class Tool:
    """A stroke is a press, some drags and a release. It shows its work in `history.shown`, and ends as one step."""

    label: str
    keys: str
    icon: Icon
    hint: str
    options: tuple[str, ...] = ()
    """The rows of `client.editor.bars.options.OPTIONS` that show above the map."""

    @property
    def paints(self) -> bool:
        """Whether it lays the palette's tile."""
        return False

    def press(self, bench: Workbench, at: Pointer) -> None:
        self.drag(bench, at)

    def drag(self, bench: Workbench, at: Pointer) -> None:
        """Called as the mouse moves in a stroke, and by the default `press`."""

    def release(self, bench: Workbench, at: Pointer) -> None:
        bench.history.commit(self.label)

    def deselect(self, bench: Workbench) -> None:
        """Forgets the thing that it has selected. Called on Escape, and when another tool is chosen."""

    def hover(self, bench: Workbench, at: Pointer) -> None:
        """Once a frame, between strokes."""

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        """While this is the chosen tool, and the pointer is over the map."""

    def draw_selected(self, bench: Workbench, shapes: Shapes) -> None:
        """While this is the chosen tool, wherever the pointer is."""

    def draw_things(self, bench: Workbench, stage: Stage) -> None:
        """Every frame, whichever tool is chosen."""
