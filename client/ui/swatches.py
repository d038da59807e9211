"""A row of colours to choose from."""

from collections.abc import Container, Sequence

from client.render.colours import Colour
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect


def pick_colour(
    ui: Ui, rect: Rect, colours: Sequence[Colour], chosen: int | None, taken: Container[int] = ()
) -> int | None:
    """Gives the one that was clicked, if any."""
    picked = None
    for index, cell in enumerate(rect.columns(*[None] * len(colours), gap=0)):
        clicked, touch = ui.clickable(cell, f"Colour {index + 1}", enabled=index not in taken)
        radius = 4 if index in taken else 13 if index == chosen or touch.hovered else 10
        ui.shapes.ngon(*cell.centre, radius, 8, colours[index], outline=theme.TEXT, outline_width=2 * (index == chosen))
        if clicked:
            picked = index
    return picked
