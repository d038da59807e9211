"""What a map puts on its island: movers, bumpers, crates and pickups.

A mover's pose is a function of the tick, so clients work it out for themselves. Crates and pickups are entities.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from maps import paths
from maps.features import Crate, Pickup
from maps.tiles import GROUND, SOLID, Tile
from shared.sim.block import Block
from shared.sim.effects.boulder import Boulder, RollingBoulder
from shared.sim.effects.guards import Heal
from shared.sim.entity import Entity, Form
from shared.sim.events import Bumped
from shared.sim.geometry import direction
from shared.sim.spell import Spell
from shared.sim.spellbook import Spellbook
from shared.sim.terrain import WallHit
from shared.sim.units import NOBODY, TICK_HZ, TICK_S, ticks
from shared.sim.wizard import FULL_HEALTH, Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

TOUCH_TILES = 0.02

_FOR_EVER_TICKS = 2**40
_PICKUP_REACH_TILES = 0.85
_CAUGHT_TILES = 0.2
"""A wizard this far into a block has something at its back."""
_SQUEEZE_TILES_A_TICK = 0.35
_WAYS_OUT = [(math.cos(turn * math.tau / 16), math.sin(turn * math.tau / 16)) for turn in range(16)]


class LyingPickup(Entity[Heal]):
    form = Form.LOOSE

    def advance(self, world: World) -> None:
        self.gone = world.terrain.has_crumbled(self.x, self.y)
        for wizard in world.wizards.values():
            if wizard.health < FULL_HEALTH and math.hypot(wizard.x - self.x, wizard.y - self.y) < _PICKUP_REACH_TILES:
                self.spell.cast(world, wizard)
                self.gone = True
                return


@dataclass(slots=True)
class _Spring:
    """A place where a loose thing appears, and appears again once it is gone."""

    make: Callable[[], Entity[Spell]]
    x: float
    y: float
    again_ticks: int
    entity: Entity[Spell] | None = None
    due_tick: int = 0


class Props:
    def __init__(self, world: World, book: Spellbook) -> None:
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
        self._springs: list[_Spring] = []
        self._progress = 0
        if not world.predicting:
            self._add_springs(book.prop("crate"), book.prop("pickup"))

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
        for spring in self._springs:
            if spring.entity and spring.entity.gone:
                spring.entity, spring.due_tick = None, world.tick + spring.again_ticks
            elif spring.entity is None and world.tick >= spring.due_tick and self._is_clear(spring):
                spring.entity = spring.make()
                spring.entity.life_ticks = _FOR_EVER_TICKS
                world.add_entity(spring.entity)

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
                if abs(block.x - x) < length + block.half_width and (hit := block.first_hit(x, y, dx, dy)):
                    first = hit if first is None or hit.share < first.share else first
        return first

    def is_blocked(self, x: float, y: float, radius: float) -> bool:
        return any(abs(block.x - x) < block.half_width + radius and block.gap(x, y) < radius for block in self.blocks)

    def meet_blocks(self, wizard: Wizard) -> None:
        """For a wizard who has run into something, or been run into."""
        for block, number in self.bumpers.items():
            if block.gap(wizard.x, wizard.y) < wizard.radius + TOUCH_TILES:
                self._bump(wizard, block, number)
        if self.is_blocked(wizard.x, wizard.y, wizard.radius - _CAUGHT_TILES):
            self._squeeze_out(wizard)

    def _bump(self, wizard: Wizard, block: Block, number: int) -> None:
        """It brings the wizard's speed away from it up to its own, so touching for two ticks is still one bump."""
        world = self._world
        nx, ny = direction(wizard.x - block.x, wizard.y - block.y)
        speed = world.terrain.arena.bumpers[number].push * world.tuning.push_decay_per_s
        lacking = speed - sum(push.vx * nx + push.vy * ny for push in wizard.pushes)
        if lacking > speed / 5:
            wizard.add_push(NOBODY, nx * lacking, ny * lacking, world.tuning.push_decay_per_s)
            world.events.append(Bumped(number, block.x, block.y))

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

    def _add_springs(self, crate: Spell | None, pickup: Spell | None) -> None:
        arena = self._world.terrain.arena
        if isinstance(crate, Boulder):
            self._springs += [_crate_spring(crate, placed) for placed in arena.crates]
        if isinstance(pickup, Heal):
            self._springs += [_pickup_spring(pickup, placed) for placed in arena.pickups]

    def _is_clear(self, spring: _Spring) -> bool:
        terrain = self._world.terrain
        tile = terrain.at(spring.x, spring.y)
        return tile in GROUND or (tile not in SOLID and tile != Tile.VOID and not terrain.is_doomed(spring.x, spring.y))


def _crate_spring(spell: Boulder, placed: Crate) -> _Spring:
    x, y = placed.x + 0.5, placed.y + 0.5
    return _Spring(lambda: RollingBoulder(spell, NOBODY, x, y), x, y, ticks(spell.cooldown_s))


def _pickup_spring(spell: Heal, placed: Pickup) -> _Spring:
    x, y, dose = placed.x + 0.5, placed.y + 0.5, spell.model_copy(update={"health": placed.health})
    return _Spring(lambda: LyingPickup(dose, NOBODY, x, y, 0), x, y, ticks(placed.respawn))
