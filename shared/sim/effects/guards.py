"""Spells that protect their caster."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from maps.tiles import GROUND, Tile
from shared.sim.events import SpellLanded
from shared.sim.spell import Range, Seconds, Spell
from shared.sim.units import ticks
from shared.sim.wizard import FULL_HEALTH, Status, Wizard

if TYPE_CHECKING:
    from shared.sim.world import World


class Anchor(Spell):
    """Removes enemies' pushes, and lets no new one take for a while."""

    effect: Literal["anchor"]
    lasts_s: Seconds

    def cast(self, world: World, caster: Wizard) -> None:
        caster.pushes = [push for push in caster.pushes if not world.are_enemies(push.owner, caster.id)]
        caster.statuses[Status.ANCHORED] = world.tick + ticks(self.lasts_s)


class Mirror(Spell):
    """Whatever flies into the caster turns round, and becomes the caster's."""

    effect: Literal["mirror"]
    lasts_s: Seconds

    def cast(self, world: World, caster: Wizard) -> None:
        caster.statuses[Status.MIRRORED] = world.tick + ticks(self.lasts_s)


class Phase(Spell):
    """Spells, bodies and lava pass the caster by. Walls don't, and pushes that it already has go on."""

    effect: Literal["phase"]
    lasts_s: Seconds

    def cast(self, world: World, caster: Wizard) -> None:
        caster.statuses[Status.PHASED] = world.tick + ticks(self.lasts_s)
        caster.set_solid(False)


class Heal(Spell):
    effect: Literal["heal"]
    health: Annotated[float, Field(ge=1, le=100)]

    def cast(self, world: World, caster: Wizard) -> None:
        if caster.health > 0:
            caster.health = min(FULL_HEALTH, caster.health + self.health)
            world.events.append(SpellLanded(caster.id, self.code, caster.x, caster.y, caster.x, caster.y))


class Wall(Spell):
    """A brittle wall across the aim. It rises on free ground only."""

    effect: Literal["wall"]
    range_tiles: Range
    length_tiles: Annotated[int, Field(ge=1, le=9)]
    lasts_s: Seconds

    def cast(self, world: World, caster: Wizard) -> None:
        x, y = caster.ahead(max(1.5, caster.aim_tiles(self.range_tiles)))
        dx, dy = caster.heading()
        stride = 1 / max(abs(dx), abs(dy))
        for index in range(self.length_tiles):
            aside = (index - (self.length_tiles - 1) / 2) * stride
            column, row = math.floor(x - dy * aside), math.floor(y + dx * aside)
            taken = any(max(abs(w.x - column - 0.5), abs(w.y - row - 0.5)) < 0.7 for w in world.wizards.values())
            if world.terrain.at(column, row) in GROUND and not taken:
                world.tile_changes.cover((column, row), Tile.BRITTLE, self.lasts_s)
