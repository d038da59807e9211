"""The one look of every screen. Lengths are in layout units, which are pixels in a window of the default size."""

from client.render.colours import Colour

CANVAS_SIZE = 1280, 720
"""Every window has at least this many units each way, and more along one side if its shape differs."""

INK: Colour = (24, 14, 42)
"""Outlines, and words on a bright fill."""
PANEL: Colour = (43, 31, 88, 242)
BORDER: Colour = (88, 68, 156)
SCRIM: Colour = (14, 8, 34, 185)
CONTROL: Colour = (76, 58, 144)
CONTROL_HOVERED: Colour = (98, 76, 180)
WELL: Colour = (27, 19, 58)
SELECTION: Colour = (104, 80, 188)

TEXT: Colour = (255, 246, 226)
MUTED: Colour = (188, 174, 230)
DISABLED: Colour = (132, 118, 178)
ACCENT: Colour = (255, 200, 64)
ON_ACCENT: Colour = INK
GOOD: Colour = (96, 232, 160)
BAD: Colour = (255, 116, 128)
GO: Colour = (184, 240, 84)
SKY: Colour = (112, 212, 255)

TEXT_SIZE = 17
SMALL_SIZE = 14
HEADING_SIZE = 24
TITLE_SIZE = 42
LINE_SPACING = 1.35

RADIUS = 11
PADDING = 14
GAP = 10
ROW_HEIGHT = 44
