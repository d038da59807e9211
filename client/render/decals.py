"""What lies flat on the ground: the map's cracks, moss and runes, and the scorch marks that spells leave."""

import struct
from collections import deque
from typing import get_args

import arcade
import numpy as np

from client.render.gpu import Shader
from client.render.instances import Instances
from maps.editing.geometry import Box
from maps.features import Decal, DecalKind

MOST_SCORCHES = 48
"""Past this many, a new mark takes the place of the oldest."""

SCORCH_LIFE_S = 20  # As in scorches.vert.glsl.

_LARGEST_SCORCH_TILES = 4
_SCORCH = struct.Struct("4f")  # x, y, radius and birth.
_ROW_OF = {kind: row for row, kind in enumerate(get_args(DecalKind))}  # As in sheet.glsl.


class Decals:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._decals: tuple[Decal, ...] = ()
        self._rows = np.zeros((0, 3), np.float32)
        self._listed: Box | None = None
        self._in_view = Instances(ctx, in_decal="3f")
        self._program = Shader(ctx, "decals")

    def set(self, decals: tuple[Decal, ...]) -> None:
        if decals is not self._decals:
            self._rows = np.array([(x, y, _ROW_OF[kind]) for x, y, kind in decals], np.float32).reshape(-1, 3)
            self._decals, self._listed = decals, None

    def draw(self, view: Box) -> None:
        if view != self._listed:
            self._listed = view
            self._in_view.fill(self._rows[view.contains(self._rows[:, 0], self._rows[:, 1])])
        self._in_view.draw(self._program)


class Scorches:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._marks: deque[bytes] = deque(maxlen=MOST_SCORCHES)
        self._sent = True
        self._instances = Instances(ctx, in_scorch="4f")
        self._program = Shader(ctx, "scorches")

    def add(self, x: float, y: float, radius: float, now_s: float) -> None:
        self._marks.append(_SCORCH.pack(x, y, min(radius, _LARGEST_SCORCH_TILES), now_s))
        self._sent = False

    def clear(self) -> None:
        self._marks.clear()
        self._sent = False

    def draw(self) -> None:
        if not self._sent:
            self._instances.fill(b"".join(self._marks))
            self._sent = True
        self._instances.draw(self._program)
