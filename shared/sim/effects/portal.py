"""A pair of gates. Whatever enters one leaves the middle of the other, going the same way."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Literal

from shared.sim.entity import Entity, Form
from shared.sim.events import SpellLanded
from shared.sim.spell import Range, Seconds, Spell
from shared.sim.units import TICK_S
from shared.sim.wizard import Wizard

if TYPE_CHECKING:
    from shared.sim.world import World

GATE_RADIUS_TILES = 0.8
"""More than anything travels in a tick, so what has just come out of the middle is never taken to be entering."""
_NEAREST_GATE_TILES = 3.0


class Portal(Spell):
    """One gate opens under the caster, who comes out of the other at once. A new pair replaces the old."""

    effect: Literal["portal"]
    range_tiles: Range
    lasts_s: Seconds

    def is_known_to_its_team(self) -> bool:
        return True

    def cast(self, world: World, caster: Wizard) -> None:
        if world.terrain.is_far_outside(caster.x, caster.y):
            return
        aim = caster.ahead(max(_NEAREST_GATE_TILES, caster.aim_tiles(self.range_tiles)))
        far = world.terrain.free_spot(*aim, caster.radius)
        world.end_spell_of(caster.id, self)
        for spot in ((caster.x, caster.y), far):
            world.add_entity(self.stand_in(caster.id, *spot))
        caster.place(*far)

    def stand_in(self, owner: int, x: float, y: float) -> Gate:
        return Gate(self, owner, x, y, self.lasts_s)


class Gate(Entity[Portal]):
    """It keeps no state but its age, so that a client can carry on from a snapshot."""

    form = Form.LOOSE

    def twin(self, world: World) -> Gate | None:
        gates = (it for it in world.entities if isinstance(it, Gate) and it is not self)
        return next((gate for gate in gates if (gate.owner, gate.spell.code) == (self.owner, self.spell.code)), None)

    def advance(self, world: World) -> None:
        if self.age_ticks == 1:  # Its caster has only just come out of it.
            return
        left, right = self.x - GATE_RADIUS_TILES, self.x + GATE_RADIUS_TILES
        for wizard in world.wizards.values():
            enters = left < wizard.x < right and self._has_entered(wizard.x, wizard.y, *wizard.was_at(world.tick - 1))
            if enters and (twin := self._open_twin(world)):
                wizard.place(*world.terrain.free_spot(twin.x, twin.y, wizard.radius))
                wizard.note_place(world.tick - 1)  # Or the twin would find it entering, and send it back.
        for it in (*world.entities, *world.things):
            if not (it.fits_gates and left < it.x < right):
                continue
            before = it.x - it.vx * TICK_S * it.pace, it.y - it.vy * TICK_S * it.pace
            if self._has_entered(it.x, it.y, *before) and (twin := self._open_twin(world)):
                it.move_to(twin.x, twin.y)

    def _has_entered(self, x: float, y: float, from_x: float, from_y: float) -> bool:
        return math.hypot(x - self.x, y - self.y) < GATE_RADIUS_TILES <= math.hypot(from_x - self.x, from_y - self.y)

    def _open_twin(self, world: World) -> Gate | None:
        """Each end has an event of its own, so that in fog the one that is seen does not point to the other."""
        twin = self.twin(world)
        for gate in (self, twin) if twin else ():
            world.events.append(SpellLanded(self.owner, self.spell.code, gate.x, gate.y, gate.x, gate.y))
        return twin
