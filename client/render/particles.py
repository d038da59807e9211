"""Sparks and trails. A particle is written once, at birth, and the vertex shader works out the rest of its life."""

import math
import random
import struct
from collections import deque

import arcade
from arcade.gl import BufferDescription

from client.render.colours import Colour, packed
from client.render.gpu import load_program

CAPACITY = 8192
"""Past this many, a new particle takes the place of the oldest."""

_VERTEX = struct.Struct("4f4f4s")  # Position and velocity; birth, life, size and angle; colour.
_PARTICLE_BYTES = 3 * _VERTEX.size


class Particles:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._random = random.Random(0)
        self._now_s = 0.0
        self._unsent = bytearray()
        self._unsent_until_s = 0.0
        # Particles are numbered from birth, and one's place in the ring is its number modulo the capacity.
        self._oldest = self._next = 0
        self._batches: deque[tuple[float, int]] = deque()  # When each frame's particles are all dead, and their end.
        self._program = load_program(ctx, "particles")
        self._buffer = ctx.buffer(reserve=CAPACITY * _PARTICLE_BYTES, usage="dynamic")
        layout = BufferDescription(self._buffer, "4f 4f 4f1", ["in_motion", "in_life", "in_colour"])
        self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLES)

    def burst(
        self,
        x: float,
        y: float,
        colour: Colour,
        count: int,
        *,
        speed_tiles_per_s: float = 6,
        life_s: float = 0.5,
        size_tiles: float = 0.16,
        direction: float = 0,
        spread: float = math.tau,
    ) -> None:
        """Throws particles over a fan `spread` radians wide. They slow down, and go at most a quarter of the speed."""
        chance = self._random.random
        for _ in range(count):
            heading, speed = direction + (chance() - 0.5) * spread, speed_tiles_per_s * (0.25 + 0.75 * chance())
            self._emit(x, y, math.cos(heading) * speed, math.sin(heading) * speed, colour, life_s, size_tiles)

    def trail(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        colour: Colour,
        *,
        per_tile: float = 12,
        speed_tiles_per_s: float = 0.8,
        life_s: float = 0.35,
        size_tiles: float = 0.28,
    ) -> None:
        """Strews particles along a move. They are counted by distance, so a trail looks alike at any frame rate."""
        chance = self._random.random
        for _ in range(int(math.hypot(x2 - x1, y2 - y1) * per_tile + chance())):
            along = chance()
            drift_x, drift_y = (2 * chance() - 1) * speed_tiles_per_s, (2 * chance() - 1) * speed_tiles_per_s
            self._emit(x1 + (x2 - x1) * along, y1 + (y2 - y1) * along, drift_x, drift_y, colour, life_s, size_tiles)

    @property
    def count(self) -> int:
        """How many are being drawn."""
        return self._next - self._oldest

    def clear(self) -> None:
        self._unsent.clear()
        self._batches.clear()
        self._oldest = self._next

    def advance(self, now_s: float) -> None:
        self._send()
        self._now_s = now_s
        while self._batches and self._batches[0][0] <= now_s:
            self._oldest = max(self._oldest, self._batches.popleft()[1])

    def draw(self) -> None:
        self._send()
        for first, count in _spans(self._oldest, self._next - self._oldest):
            self._geometry.render(self._program, first=3 * first, vertices=3 * count)

    def _emit(self, x: float, y: float, vx: float, vy: float, colour: Colour, life_s: float, size: float) -> None:
        chance = self._random.random
        life = self._now_s, life_s * (0.6 + 0.4 * chance()), size * (0.7 + 0.6 * chance()), chance() * math.tau
        self._unsent += _VERTEX.pack(x, y, vx, vy, *life, packed(colour)) * 3
        self._unsent_until_s = max(self._unsent_until_s, self._now_s + life_s)

    def _send(self) -> None:
        if not self._unsent:
            return
        data = bytes(self._unsent[-CAPACITY * _PARTICLE_BYTES :])
        for first, count in _spans(self._next, len(data) // _PARTICLE_BYTES):
            self._buffer.write(data[: count * _PARTICLE_BYTES], offset=first * _PARTICLE_BYTES)
            data = data[count * _PARTICLE_BYTES :]
            self._next += count
        self._oldest = max(self._oldest, self._next - CAPACITY)
        self._batches.append((self._unsent_until_s, self._next))
        self._unsent.clear()
        self._unsent_until_s = 0.0


def _spans(number: int, count: int) -> list[tuple[int, int]]:
    """The first place and the length of the runs, at most two, that `count` particles fill in the ring."""
    first = number % CAPACITY
    before_end = min(count, CAPACITY - first)
    return [span for span in ((first, before_end), (0, count - before_end)) if span[1]]
