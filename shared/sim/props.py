"""A map's movers and bumpers.

A mover's pose is a function of the tick, so clients work it out for themselves.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from maps import paths
from shared.sim.block import Block
from shared.sim.events import Bumped
from shared.sim.geometry import direction
from shared.sim.terrain import WallHit
from shared.sim.units import NOBODY, TICK_HZ, TICK_S
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

TOUCH_TILES = 0.02

_CAUGHT_TILES = 0.2
"""A wizard this far into a block has something at its back."""
_SQUEEZE_TILES_A_TICK = 0.35
_WAYS_OUT = [(math.cos(turn * math.tau / 16), math.sin(turn * math.tau / 16)) for turn in range(16)]


class Props:
    def __init__(self, world: World) -> None:
        self._world = world
        arena = world.terrain.arena
        self._chains = [
            (
                mover,
                [
                    Block(*at, mover.width / 2, mover.height / 2, mover.shape == "round")
                    for at in paths.positions(mover, 0)
                ],
            )
            for mover in arena.movers
        ]
        self.bumpers = {
            Block(bumper.x + 0.5, bumper.y + 0.5, bumper.radius, bumper.radius, is_round=True): number
            for number, bumper in enumerate(arena.bumpers)
        }
        """Those that still stand, with their places in the map's list."""
        self.blocks = [block for _, chain in self._chains for block in chain] + list(self.bumpers)
        for block in self.blocks:
            world.physics.add_block(block)
        self._progress = 0

    def advance(self) -> None:
        """Before the physics step."""
        world = self._world
        for mover, chain in self._chains:
            now, after = (paths.positions(mover, tick * TICK_S) for tick in (world.tick, world.tick + 1))
            for block, (x, y), (next_x, next_y) in zip(chain, now, after, strict=True):
                block.x, block.y, block.vx, block.vy = x, y, (next_x - x) * TICK_HZ, (next_y - y) * TICK_HZ
                world.physics.steer_block(block)
        if self.bumpers:
            self.drop_fallen_bumpers()

    def drop_fallen_bumpers(self) -> None:
        terrain = self._world.terrain
        if terrain.progress != self._progress:
            self._progress = terrain.progress
            for block in [block for block in self.bumpers if terrain.has_crumbled(block.x, block.y)]:
                del self.bumpers[block]
                self.blocks.remove(block)
                self._world.physics.remove_block(block)

    def first_barrier(self, x: float, y: float, dx: float, dy: float) -> WallHit | None:
        """The first wall, mover or bumper on the way."""
        first = self._world.terrain.first_wall(x, y, dx, dy)
        if self.blocks:
            length = abs(dx) + abs(dy)
            for block in self.blocks:
                across = length + block.half_width
                is_near = abs(block.x - x) < across and abs(block.y - y) < across + block.half_height
                if is_near and (hit := block.first_hit(x, y, dx, dy)):
                    first = hit if first is None or hit.share < first.share else first
        return first

    def is_blocked(self, x: float, y: float, radius: float) -> bool:
        return any(abs(block.x - x) < block.half_width + radius and block.gap(x, y) < radius for block in self.blocks)

    def meet_blocks(self, wizard: Wizard) -> None:
        """For a wizard who has run into something, or been run into."""
        for block in self.bumpers:
            if block.gap(wizard.x, wizard.y) < wizard.radius + TOUCH_TILES:
                self._bump(wizard, block)
        if self.is_blocked(wizard.x, wizard.y, wizard.radius - _CAUGHT_TILES):
            self._squeeze_out(wizard)

    def throw_speed(self, block: Block) -> float:
        """How fast a bumper sends things away. A mover throws nothing."""
        number, world = self.bumpers.get(block), self._world
        return 0 if number is None else world.terrain.arena.bumpers[number].push * world.tuning.push_decay_per_s

    def show_bump(self, bumper: Block) -> None:
        self._world.events.append(Bumped(self.bumpers[bumper], bumper.x, bumper.y))

    def _bump(self, wizard: Wizard, bumper: Block) -> None:
        """It brings the wizard's speed away from it up to its own, so touching for two ticks is still one bump."""
        nx, ny = direction(wizard.x - bumper.x, wizard.y - bumper.y)
        speed = self.throw_speed(bumper)
        lacking = speed - sum(push.vx * nx + push.vy * ny for push in wizard.pushes)
        if lacking > speed / 5:
            wizard.add_push(NOBODY, nx * lacking, ny * lacking, self._world.tuning.push_decay_per_s)
            self.show_bump(bumper)

    def _squeeze_out(self, wizard: Wizard) -> None:
        """Towards the nearest free spot that no wall stands before. In a dead end, the mover passes over."""
        terrain = self._world.terrain
        for reach in (0.3, 0.6, 1, 1.5, 2, 3, 4.5, 6.5):
            for dx, dy in _WAYS_OUT:
                x, y = wizard.x + dx * reach, wizard.y + dy * reach
                if self.is_blocked(x, y, wizard.radius - 0.05) or not terrain.in_sight(wizard.x, wizard.y, x, y):
                    continue
                if math.dist(terrain.free_spot(x, y, wizard.radius - 0.05), (x, y)) < 0.01:
                    step = min(reach, _SQUEEZE_TILES_A_TICK)
                    wizard.place(*terrain.free_spot(wizard.x + dx * step, wizard.y + dy * step, wizard.radius))
                    return
