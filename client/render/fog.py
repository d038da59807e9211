"""Fog of war: what no friendly eye can see is drawn dim and grey."""

import math
from collections.abc import Sequence

import arcade

from client.render import sightlines
from client.render.gpu import Shader
from client.render.shapes import Point
from maps.editing.geometry import Box

MOST_EYES = 8  # As in gather.frag.glsl.


class Fog:
    def __init__(self, ctx: arcade.ArcadeContext, sight: sightlines.Sightlines) -> None:
        self._sight = sight
        self._eyes: list[Point] | None = None
        self._range_tiles = math.inf
        self._sources = sightlines.sources(ctx)

    def see_from(self, eyes: Sequence[Point], range_tiles: float = math.inf) -> None:
        """Holds until the next call. With no eyes nothing is seen, and of too many the first count."""
        self._eyes, self._range_tiles = list(eyes[:MOST_EYES]), range_tiles

    def off(self) -> None:
        self._eyes = None

    def cast(self, view: Box, gathering: Shader) -> None:
        """Tells the pass that gathers the light what is seen."""
        gathering["eye_count"] = -1 if self._eyes is None else len(self._eyes)
        if not self._eyes:
            return
        to_corner = math.hypot(view.width, view.height) / 2 + 1
        reaches = (min(self._range_tiles, math.dist(eye, view.middle) + to_corner) for eye in self._eyes)
        rows = (sightlines.SOURCE.pack(*eye, reach, 0, b"") for eye, reach in zip(self._eyes, reaches, strict=True))
        self._sources.fill(b"".join(rows))
        self._sight.cast(self._sources)
        gathering["eyes"] = [along for eye in (self._eyes * MOST_EYES)[:MOST_EYES] for along in eye]
