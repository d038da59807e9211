"""A deed's medal."""

import math

from client.render.colours import INK, mix
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect


def draw_medal(ui: Ui, rect: Rect, *, is_earned: bool) -> None:
    (x, y), radius = rect.centre, min(rect.width, rect.height) / 2
    metal = theme.ACCENT if is_earned else theme.CONTROL_HOVERED
    ui.shapes.circle(x, y, radius - 1, mix(metal, INK, 0.75), outline=metal, outline_width=2)
    for angle in (math.pi / 2, -math.pi / 2):
        ui.shapes.ngon(x, y, radius * 0.66, 3, metal, angle=angle)
