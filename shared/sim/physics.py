"""All that touches pymunk: frictionless discs among walls and blocks."""

import re
import struct
from collections.abc import Iterable
from math import floor, hypot
from typing import Final

import pymunk
from pymunk import batch

from maps.tiles import SOLID
from shared.sim.block import Block
from shared.sim.terrain import Terrain
from shared.sim.units import TICK_S

_SOLID_RUN: Final = re.compile(b"[" + bytes(sorted(SOLID)) + b"]+")

_RUN_INSET: Final = 0.05
"""A run stops short of its ends, which leaves each flat face to the one run that lies along it."""

_DISCS: Final = 1
_SOLID_DISC: Final = pymunk.ShapeFilter(categories=_DISCS)
_PHASED_DISC: Final = pymunk.ShapeFilter(categories=_DISCS, mask=pymunk.ShapeFilter.ALL_MASKS() ^ _DISCS)

_STATE: Final = batch.BodyFields.BODY_ID | batch.BodyFields.POSITION | batch.BodyFields.VELOCITY
_ONE_STATE: Final = struct.Struct("4d")
_set_force = vars(pymunk.Body)["force"].fset
"""Assigning `body.force` goes through a `__setattr__` in Python, which takes longer than the rest."""
_READINGS: Final = batch.Buffer()
"""pymunk never frees one, so every world shares this. Worlds are stepped on one thread."""


class Disc:
    """A round body. Its numbers are copies of pymunk's, since plain attributes are much quicker to read."""

    __slots__ = (
        "body", "is_solid", "mass", "pace", "radius", "shape", "vx", "vy", "wanted_vx", "wanted_vy", "x", "y",
    )  # fmt: skip

    def __init__(self, x: float, y: float, radius: float, mass: float) -> None:
        self.x, self.y = x, y
        self.vx = self.vy = 0.0
        self.wanted_vx = self.wanted_vy = 0.0
        """The velocity that the next step gives it, unless something is in the way."""
        self.radius = radius
        self.mass = mass
        self.body = pymunk.Body(mass, moment=float("inf"))
        self.body.position = x, y
        self.shape = pymunk.Circle(self.body, radius)
        self.shape.filter = _SOLID_DISC
        self.is_solid = True
        self.pace = 1.0
        """How fast its time runs: less than 1 in a bubble. Its velocities already allow for it."""

    def set_solid(self, solid: bool) -> None:
        """One that is not passes through other discs, though not through walls and blocks."""
        if solid != self.is_solid:
            self.is_solid, self.shape.filter = solid, _SOLID_DISC if solid else _PHASED_DISC

    def place(self, x: float, y: float) -> None:
        self.body.position = self.x, self.y = x, y

    def resize(self, radius: float, mass: float) -> None:
        self.radius = radius
        self.mass = self.body.mass = mass
        self.shape.unsafe_set_radius(radius)

    def restore(self, x: float, y: float, vx: float, vy: float) -> None:
        """Takes on a state from elsewhere, and forgets the overlap that pymunk meant to correct next step."""
        pymunk.Body.update_position(self.body, 0)
        self.place(x, y)
        self.body.velocity = self.vx, self.vy = vx, vy

    def was_stopped(self) -> bool:
        return hypot(self.vx - self.wanted_vx, self.vy - self.wanted_vy) > 1e-3


class Physics:
    """Each wall tile lies in two boxes, its row's run and its column's, so a flat face has no seam to snag on.

    A row or column gets its boxes only when a disc comes near, so a large map costs no more than a small one.
    """

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._space = pymunk.Space()
        self._space.collision_slop = 0.005
        self._discs: dict[int, Disc] = {}
        self._blocks: dict[Block, pymunk.Shape] = {}
        self._owners: dict[pymunk.Shape, Disc | Block] = {}
        self._rows: dict[int, list[pymunk.Shape]] = {}
        self._columns: dict[int, list[pymunk.Shape]] = {}
        self._walled_in: set[tuple[int, int]] = set()

    @property
    def discs(self) -> Iterable[Disc]:
        return self._discs.values()

    def add(self, disc: Disc) -> None:
        self._discs[disc.body.id] = self._owners[disc.shape] = disc
        self._space.add(disc.body, disc.shape)

    def remove(self, disc: Disc) -> None:
        del self._discs[disc.body.id], self._owners[disc.shape]
        self._space.remove(disc.body, disc.shape)

    def add_block(self, block: Block) -> None:
        body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        body.position = block.x, block.y
        size = 2 * block.half_width, 2 * block.half_height
        shape = pymunk.Circle(body, block.half_width) if block.is_round else pymunk.Poly.create_box(body, size)
        self._blocks[block], self._owners[shape] = shape, block
        self._space.add(body, shape)

    def remove_block(self, block: Block) -> None:
        shape = self._blocks.pop(block)
        del self._owners[shape]
        self._space.remove(shape.body, shape)

    def steer_block(self, block: Block) -> None:
        """So that the next step brings it to where it says it is, at the velocity that it says it has."""
        body = self._blocks[block].body
        body.position = block.x - block.vx * TICK_S, block.y - block.vy * TICK_S
        body.velocity = block.vx, block.vy

    def step(self) -> None:
        """Moves every disc by its velocity, then gives it the velocity that it wants.

        That is done with a force, which the contact solver can oppose. An assigned velocity would walk through walls.
        """
        if self._terrain.changed_walls:
            self._forget_changed_walls()
        discs = self._discs.values()
        for disc in discs:
            cell = floor(disc.x), floor(disc.y)
            if cell not in self._walled_in:
                self._build_walls_near(cell)
            lacking_x, lacking_y = disc.wanted_vx - disc.vx, disc.wanted_vy - disc.vy
            if lacking_x * lacking_x + lacking_y * lacking_y > 1e-18:
                scale = disc.mass / TICK_S
                _set_force(disc.body, (lacking_x * scale, lacking_y * scale))
        self._space.step(TICK_S)
        self._read_back()

    def _read_back(self) -> None:
        """In one batch, which for eight wizards takes a third of the time of asking each."""
        _READINGS.clear()
        batch.get_space_bodies(self._space, _STATE, _READINGS)
        states, discs = _ONE_STATE.iter_unpack(_READINGS.float_buf()), self._discs
        for body_id, state in zip(memoryview(_READINGS.int_buf()).cast("P"), states):  # noqa: B905 (it is slower)
            if body_id in discs:
                disc = discs[body_id]
                disc.x, disc.y, disc.vx, disc.vy = state

    def contacts(self, disc: Disc) -> list[tuple[float, float, Disc | Block | None]]:
        """The direction to each thing that the disc touches, and the thing, which for a wall is None."""
        found: list[tuple[float, float, Disc | Block | None]] = []

        def note(arbiter: pymunk.Arbiter) -> None:
            found.append((*arbiter.normal, self._owners.get(arbiter.shapes[1])))

        disc.body.each_arbiter(note)
        return found

    def _forget_changed_walls(self) -> None:
        while self._terrain.changed_walls:
            x, y = self._terrain.changed_walls.pop()
            self._space.remove(*self._rows.pop(y, ()), *self._columns.pop(x, ()))
            self._walled_in.clear()

    def _build_walls_near(self, cell: tuple[int, int]) -> None:
        tiles, width = self._terrain.tiles, self._terrain.width
        for y in range(max(0, cell[1] - 2), min(self._terrain.height, cell[1] + 3)):
            if y not in self._rows:
                self._rows[y] = [self._box(a, y, b, y + 1) for a, b in _runs(tiles[y * width : (y + 1) * width])]
        for x in range(max(0, cell[0] - 2), min(width, cell[0] + 3)):
            if x not in self._columns:
                self._columns[x] = [self._box(x, a, x + 1, b) for a, b in _runs(tiles[x::width])]
        self._walled_in.add(cell)

    def _box(self, left: float, top: float, right: float, bottom: float) -> pymunk.Shape:
        box = pymunk.Poly(self._space.static_body, [(left, top), (right, top), (right, bottom), (left, bottom)])
        self._space.add(box)
        return box


def _runs(line: bytearray) -> list[tuple[float, float]]:
    return [(run.start() + _RUN_INSET, run.end() - _RUN_INSET) for run in _SOLID_RUN.finditer(line)]
