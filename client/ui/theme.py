"""The one look of every screen. Lengths are in layout units, which are pixels in a window of the default size."""

from client.render.colours import Colour

CANVAS_SIZE = 1280, 720
"""Every window has at least this many units each way, and more along one side if its shape differs."""

PANEL: Colour = (16, 14, 32, 232)
BORDER: Colour = (72, 68, 112)
SCRIM: Colour = (4, 3, 12, 165)
CONTROL: Colour = (40, 37, 72)
CONTROL_HOVERED: Colour = (62, 56, 108)
WELL: Colour = (9, 8, 20)
SELECTION: Colour = (84, 74, 156)

TEXT: Colour = (238, 236, 250)
MUTED: Colour = (164, 160, 194)
DISABLED: Colour = (104, 100, 132)
ACCENT: Colour = (255, 200, 92)
ON_ACCENT: Colour = (44, 24, 8)
GOOD: Colour = (128, 232, 164)
BAD: Colour = (255, 120, 120)

TEXT_SIZE = 17
SMALL_SIZE = 14
HEADING_SIZE = 24
LINE_SPACING = 1.35

RADIUS = 9
PADDING = 14
GAP = 10
ROW_HEIGHT = 44
