"""What the server has just said, and any trouble with the invite. Each is shown whole, however long it is."""

from collections.abc import Sequence

from client.render.colours import Colour
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect

_TEXT_SIZE = 16
_WIDEST_TEXT = 560
_MARGIN_X, _MARGIN_Y = 12, 6
_GAP = 4
_MOST = 3


def draw_notices(ui: Ui, rect: Rect, notices: Sequence[tuple[str, Colour]]) -> None:
    """The last few, one under another from the top right of `rect`. Clicks go through them."""
    top = rect.top
    for words, colour in notices[-_MOST:]:
        width = min(ui.text_width(words, _TEXT_SIZE) + 2, _WIDEST_TEXT)
        height = ui.text_height(words, width, _TEXT_SIZE)
        plate = rect.place(width + 2 * _MARGIN_X, height + 2 * _MARGIN_Y, 1, 0)._replace(top=top)
        ui.box(plate, theme.INK, colour, line=1)
        ui.label(plate.inset(_MARGIN_X, _MARGIN_Y), words, size=_TEXT_SIZE, colour=colour, wrap=True)
        top = plate.bottom + _GAP
