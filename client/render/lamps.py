"""The map's own lights. Each shows as a lamp in its tile, and goes out when its tile falls."""

from typing import Any

import arcade
import numpy as np
from numpy.typing import NDArray

from client.render import sightlines
from client.render.colours import from_hex, packed
from client.render.gpu import Shader
from client.render.island import Island
from maps.editing.geometry import Box
from maps.features import Light
from maps.tiles import Tile

LampRows = NDArray[Any]
"""Lights as rows of `sightlines.SOURCE`, at their places in the world."""

LAMP = np.dtype([("x", "f4"), ("y", "f4"), ("radius", "f4"), ("strength", "f4"), ("colour", "V4")])


def reaching(lamps: LampRows, box: Box) -> LampRows:
    x, y = box.left + box.width / 2, box.top + box.height / 2
    across, down = abs(lamps["x"] - x) - box.width / 2, abs(lamps["y"] - y) - box.height / 2
    return lamps.compress(np.maximum(across, down) < lamps["radius"])


def reach_of(lamps: LampRows) -> Box:
    """All that some lamps, at least one, can light."""
    first = [int(np.floor((lamps[axis] - lamps["radius"]).min())) for axis in "xy"]
    last = [int((lamps[axis] + lamps["radius"]).max()) for axis in "xy"]
    return Box.between((first[0], first[1]), (last[0], last[1]))


class Lamps:
    def __init__(self, ctx: arcade.ArcadeContext, island: Island) -> None:
        self._island = island
        self._lights: tuple[Light, ...] = ()
        self._lamps: LampRows = np.zeros(0, LAMP)
        self._listed: Box | None = None
        self._in_view = sightlines.sources(ctx)
        self._program = Shader(ctx, "lamps")

    def set(self, lights: tuple[Light, ...]) -> None:
        if lights != self._lights:
            rows = b"".join(
                sightlines.SOURCE.pack(it.x + 0.5, it.y + 0.5, it.radius, it.brightness, packed(from_hex(it.color)))
                for it in lights
            )
            self._lights, self._lamps, self._listed = lights, np.frombuffer(rows, LAMP), None

    def lit(self, front: float) -> LampRows:
        """One that hangs over the void has no tile to lose. One beyond the map's edge is no part of the map."""
        island, lamps = self._island, self._lamps
        lamps = lamps[(lamps["x"] < island.width) & (lamps["y"] < island.height)]
        under = lamps["y"].astype(int), lamps["x"].astype(int)
        standing = island.crumbled(under, front) != Tile.VOID.value
        return lamps.compress(standing | (island.tiles[under] == Tile.VOID.value))

    def draw(self, view: Box) -> None:
        if view != self._listed:
            self._listed = view
            self._in_view.fill(self._lamps[view.contains(self._lamps["x"], self._lamps["y"])])
        self._in_view.draw(self._program)
