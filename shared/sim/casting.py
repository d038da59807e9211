"""From a held button to a spell: cooldowns and wind-ups."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shared.sim.entity import Entity, Form
from shared.sim.events import SpellCast
from shared.sim.spell import SHORTEST_COOLDOWN_S, Spell
from shared.sim.units import ticks
from shared.sim.wizard import Status, Wizard

if TYPE_CHECKING:
    from shared.sim.world import World


class Windup(Entity[Spell]):
    """The warning that everyone sees. The spell goes off at its end, towards wherever the caster aims by then."""

    form = Form.WORN

    def advance(self, world: World) -> None:
        if (caster := world.wizards.get(self.owner)) and caster.is_solid:
            self.x, self.y = caster.x, caster.y
        else:
            self.gone = True

    def expire(self, world: World) -> None:
        _set_off(world, world.wizards[self.owner], self.spell)


def _set_off(world: World, wizard: Wizard, spell: Spell) -> None:
    x, y = wizard.x, wizard.y
    spell.cast(world, wizard)
    if wizard.charms:
        wizard.charms.on("cast", world, x, y, blow=spell)


def cast_held_spells(world: World, wizard: Wizard) -> None:
    if Status.HELD in wizard.statuses:
        return
    for slot, spell in enumerate(wizard.spells):
        if not wizard.is_solid:
            return
        if spell is None or not wizard.input.buttons >> slot & 1 or world.tick < wizard.ready_ticks[slot]:
            continue
        wizard.ready_ticks[slot] = world.tick + ticks(
            max(SHORTEST_COOLDOWN_S, spell.cooldown_s / wizard.stats.recharge)
        )
        wizard.statuses.pop(Status.PROTECTED, None)
        x, y = wizard.x, wizard.y
        if spell.windup_s:
            world.add_entity(Windup(spell, wizard.id, x, y, spell.windup_s))
        else:
            _set_off(world, wizard, spell)
        world.events.append(SpellCast(wizard.id, spell.code, x, y, wizard.x, wizard.y))
