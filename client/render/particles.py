"""Sparks and trails. A particle is written once, at birth, and the vertex shader works out the rest of its life."""

import math
import random
import struct
from collections import deque

import arcade
from arcade.gl import BufferDescription
from pyglet import gl

from client.render.colours import Colour, packed
from client.render.gpu import Mesh, Shader

CAPACITY = 8192
"""Past this many, a new particle takes the place of the oldest."""

_VERTEX = struct.Struct("4f4f2f4s")  # As in particles.vert.glsl.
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
        self._program = Shader(ctx, "particles")
        self._buffer = ctx.buffer(reserve=CAPACITY * _PARTICLE_BYTES, usage="dynamic")
        layout = BufferDescription(self._buffer, "4f 4f 2f 4f1", ["in_line", "in_life", "in_fan", "in_colour"])
        self._mesh = Mesh(ctx.geometry([layout]))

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
        self._emit(count, x, y, 0, 0, colour, speed_tiles_per_s, life_s, size_tiles, direction, spread)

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
        dx, dy = x2 - x1, y2 - y1
        if count := int(math.hypot(dx, dy) * per_tile + self._random.random()):
            self._emit(count, x1, y1, dx, dy, colour, 1.2 * speed_tiles_per_s, life_s, size_tiles, 0, math.tau)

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
            self._mesh.use(self._program)
            gl.glDrawArrays(gl.GL_TRIANGLES, 3 * first, 3 * count)

    def _emit(
        self,
        count: int,
        x: float,
        y: float,
        dx: float,
        dy: float,
        colour: Colour,
        speed: float,
        life_s: float,
        size: float,
        direction: float,
        spread: float,
    ) -> None:
        """All are written alike. The shader tells them apart, by chances drawn from their places in the ring."""
        now_s = self._now_s
        vertex = _VERTEX.pack(x, y, dx, dy, now_s, life_s, size, speed, direction, spread, packed(colour))
        self._unsent += vertex * (3 * count)
        if now_s + life_s > self._unsent_until_s:
            self._unsent_until_s = now_s + life_s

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
    if first + count > CAPACITY:
        return [(first, CAPACITY - first), (0, first + count - CAPACITY)]
    return [(first, count)] if count else []
