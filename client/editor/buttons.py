"""The editor's flat buttons, which are smaller than the kit's."""

from client.editor import icons
from client.editor.icons import Icon
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect

TEXT_SIZE = 15


def flat(
    ui: Ui,
    rect: Rect,
    label: str,
    *,
    icon: Icon = (),
    tooltip: str = "",
    on: bool = False,
    enabled: bool = True,
    boxed: bool = False,
) -> bool:
    """Shows its icon or, with none, its label. A `boxed` one has a background even when it is not hovered."""
    clicked, touch = ui.clickable(rect, label, enabled=enabled, tooltip=tooltip)
    if on:
        ui.box(rect, theme.ACCENT, radius=7)
    elif touch.hovered and enabled:
        ui.box(rect, theme.CONTROL_HOVERED, radius=7)
    elif boxed:
        ui.box(rect, theme.CONTROL, radius=7)
    ink = theme.ON_ACCENT if on else theme.TEXT if enabled else theme.DISABLED
    if icon:
        icons.draw(ui.shapes, icon, *rect.centre, ink, scale=min(rect.height / 38, 1.1))
    else:
        ui.shapes.text(label, *rect.centre, TEXT_SIZE, ink)
    return clicked
