"""The rivals of the plain bolt: a cone of pellets, one that a hit recharges, one with a kick, and a curving pair."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from shared.sim.effects.bolt import FlyingSpell, Projectile
from shared.sim.spell import SHORTEST_COOLDOWN_S
from shared.sim.units import ticks
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

_RELOAD_S = 0.25
"""From a hit to the next shot. It gives the news of the hit time to reach the caster."""
_RECOIL_DECAY_PER_S = 4.0
_NEAREST_MEETING_TILES = 2.0
_TWINS_OVERSHOOT_S = 0.2


class Scatter(FlyingSpell):
    """Its damage and push are those of one pellet."""

    effect: Literal["scatter"]
    pellets: Annotated[int, Field(ge=2, le=9)]
    cone_degrees: Annotated[float, Field(ge=1, le=180)]

    @property
    def shots(self) -> int:
        return self.pellets

    def cast(self, world: World, caster: Wizard) -> None:
        for number in range(self.pellets):
            pellet = Projectile(self, caster)
            pellet.head(caster.facing + math.radians(self.cone_degrees) * (number / (self.pellets - 1) - 0.5))
            world.add_entity(pellet)


class Repeater(FlyingSpell):
    effect: Literal["repeater"]

    def cast(self, world: World, caster: Wizard) -> None:
        world.add_entity(Dart(self, caster))


class Dart(Projectile[Repeater]):
    def knock(self, world: World, wizard: Wizard) -> None:
        super().knock(world, wizard)
        caster, slot = world.wizards.get(self.owner), self.spell.slot_index
        if not (caster and (carried := caster.spells[slot]) and carried.key == self.spell.key):
            return
        # In fog, a recharge from a hit in the dark would tell where an enemy stands.
        if caster.team != wizard.team and world.team_sees(caster.team, wizard.x, wizard.y):
            wait_ticks = max(ticks(_RELOAD_S), ticks(SHORTEST_COOLDOWN_S) - self.age_ticks)
            caster.ready_ticks[slot] = min(caster.ready_ticks[slot], world.tick + wait_ticks)


class Cannon(FlyingSpell):
    effect: Literal["cannon"]
    recoil_tiles: Annotated[float, Field(ge=0, le=10)]

    def cast(self, world: World, caster: Wizard) -> None:
        world.add_entity(Cannonball(self, caster))
        (dx, dy), speed = caster.heading(), self.recoil_tiles * _RECOIL_DECAY_PER_S
        caster.add_push(caster.id, -dx * speed, -dy * speed, _RECOIL_DECAY_PER_S)


class Cannonball(Projectile[Cannon]):
    is_heavy = True


class Twins(FlyingSpell):
    """Its damage and push are those of one of the two."""

    effect: Literal["twins"]
    curve_degrees: Annotated[float, Field(ge=1, le=80)]
    """How far to each side of the aim they set off."""

    @property
    def shots(self) -> int:
        return 2

    def cast(self, world: World, caster: Wizard) -> None:
        for side in (-1, 1):
            world.add_entity(Twin(self, caster, side))


class Twin(Projectile[Twins]):
    """It flies the arc of a circle that passes through the aim, and then a little way straight on."""

    def __init__(self, spell: Twins, caster: Wizard, side: int) -> None:
        super().__init__(spell, caster)
        off = side * math.radians(spell.curve_degrees)
        arc_tiles = max(_NEAREST_MEETING_TILES, caster.aim_tiles(spell.range_tiles)) * off / math.sin(off)
        self._arc_ticks = ticks(arc_tiles / spell.speed_tiles_per_s)
        self._turn_per_tick = 2 * off / (self._arc_ticks + 1)
        self._turns_left = self._arc_ticks
        self.life_ticks = self._arc_ticks + ticks(_TWINS_OVERSHOOT_S)
        self.head(caster.facing - off)

    def steer(self, world: World) -> None:
        if self._turns_left:
            self._turns_left -= 1
            self.head(math.atan2(self.vy, self.vx) + self._turn_per_tick)

    def change_hands(self, world: World, owner: int) -> None:
        super().change_hands(world, owner)
        self._turns_left = 0

    def reflect(self, world: World, mirror: Wizard) -> None:
        """It goes back the way that it came."""
        turned = self._arc_ticks - self._turns_left
        super().reflect(world, mirror)
        self._turns_left, self._turn_per_tick = turned, -self._turn_per_tick
