"""Where the editor's panels are."""

import functools
from typing import NamedTuple

from client.ui.layout import Rect


class Layout(NamedTuple):
    top: Rect
    options: Rect
    tools: Rect
    side: Rect
    status: Rect
    room: Rect
    """What is left for the map."""


@functools.lru_cache(maxsize=2)
def of(area: Rect) -> Layout:
    top, middle, status = area.rows(50, None, 34, gap=0)
    tools, centre, side = middle.columns(104, None, 256, gap=0)
    options, room = centre.rows(44, None, gap=0)
    return Layout(top, options, tools, side, status, room)
