"""The rings that show where each of several players has their focus."""

from client.render.colours import INK, Colour
from client.ui import theme
from client.ui.canvas import Canvas
from client.ui.interaction import WidgetId

_LINE = 3
_TAG_RADIUS = 10


def draw_cursors(canvas: Canvas) -> None:
    """Each has a corner of its own for its number, since team-mates share a colour. Rings on one widget nest."""
    interaction, ringed = canvas.input, list[WidgetId]()
    for player, colour in canvas.cursor_colours.items():
        widget = interaction.focuses.get(player)
        if player in interaction.shown and widget in interaction.rects and widget.dialog == interaction.open_dialog:
            ringed.append(widget)
            spread = 1 + _LINE * ringed.count(widget)
            ring = interaction.rects[widget].inset(-spread)
            canvas.box(ring, None, colour, radius=theme.RADIUS + spread, line=_LINE)
            tag = ring.inset(-_TAG_RADIUS / 2).place(2 * _TAG_RADIUS, 2 * _TAG_RADIUS, player % 2, player // 2)
            draw_number(canvas, *tag.centre, player, colour)


def draw_number(canvas: Canvas, x: float, y: float, player: int, colour: Colour) -> None:
    """People count from 1."""
    canvas.shapes.circle(x, y, _TAG_RADIUS, colour, outline=INK, outline_width=2)
    canvas.shapes.text(str(player + 1), x, y, 14, INK, bold=True)
