"""A place where time runs slow for whatever moves, except its caster and its caster's spells."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from shared.sim.entity import Entity, Form
from shared.sim.spell import Radius, Range, Seconds, Spell
from shared.sim.units import ticks
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

SWELL_S = 0.3
"""Before it takes hold. By then every client knows of it, and predicts being slowed."""


class Bubble(Spell):
    effect: Literal["bubble"]
    range_tiles: Range
    radius_tiles: Radius
    pace: Annotated[float, Field(ge=0.1, le=1)]
    """How fast time runs inside."""
    lasts_s: Seconds

    def cast(self, world: World, caster: Wizard) -> None:
        spot = world.terrain.free_spot(*caster.ahead(caster.aim_tiles(self.range_tiles)), 0.3)
        world.add_entity(self.stand_in(caster.id, *spot))

    def stand_in(self, owner: int, x: float, y: float) -> SlowZone:
        return SlowZone(self, owner, x, y, self.lasts_s)


class SlowZone(Entity[Bubble]):
    form = Form.LOOSE

    def enter(self, world: World) -> None:
        super().enter(world)
        world.slow_zones.append(self)

    def leave(self, world: World) -> None:
        super().leave(world)
        world.slow_zones.remove(self)
        _restore_paces(world)

    def holds(self, world: World, x: float, y: float) -> bool:
        reach = self.spell.radius_tiles
        is_inside = -reach < x - self.x < reach and math.hypot(x - self.x, y - self.y) < reach
        return is_inside and not world.terrain.fog_parts(x, y, self.x, self.y)


def set_paces(world: World) -> None:
    """At the start of a tick. Where bubbles overlap, the slowest counts."""
    _restore_paces(world)
    moving = [it for it in world.entities if (it.vx or it.vy) and it.form is not Form.WORN]
    for zone in world.slow_zones:
        if zone.age_ticks < ticks(SWELL_S):
            continue
        pace = zone.spell.pace
        for wizard in world.wizards.values():
            if wizard.id != zone.owner and zone.holds(world, wizard.x, wizard.y) and not wizard.is_untouchable:
                wizard.pace = min(wizard.pace, pace)
        for it in moving:
            if it.pace > pace and it.owner != zone.owner and zone.holds(world, it.x, it.y):
                it.pace = pace
        for thing in world.things:
            if zone.holds(world, thing.x, thing.y):
                thing.pace = min(thing.pace, pace)


def _restore_paces(world: World) -> None:
    for wizard in world.wizards.values():
        wizard.pace = 1.0
    for it in (*world.entities, *world.things):
        it.pace = 1.0
