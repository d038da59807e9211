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

    def corner(point: float, reach: float) -> tuple[float, float]:
        angle = point * math.tau / 5
        return x + math.sin(angle) * radius * reach, y - math.cos(angle) * radius * reach

    for point in range(5):
        ui.shapes.triangle(corner(point, 0.72), corner(point - 1.5, 0.28), corner(point + 1.5, 0.28), metal)
