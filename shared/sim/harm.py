"""Damage, pushes and who gets the kill."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from maps.tiles import GROUND, Tile
from shared.sim.events import NO_SPELL, NO_THING, Cause, WizardDied, WizardHit
from shared.sim.spell import Spell
from shared.sim.tuning import Tuning
from shared.sim.units import NOBODY, TICK_S, ticks
from shared.sim.wizard import FULL_HEALTH, Status, Wizard

if TYPE_CHECKING:
    from shared.sim.world import World


class Blow(Protocol):
    """A spell, or a thing that is shot into a wizard."""

    @property
    def damage(self) -> float: ...

    @property
    def push_tiles(self) -> float: ...


def push_factor(tuning: Tuning, health: float) -> float:
    """How much further a blow throws a wizard for being hurt."""
    return 1 + tuning.push_growth * (1 - health / FULL_HEALTH)


def hit(world: World, wizard: Wizard, owner: int, blow: Blow, dx: float, dy: float) -> None:
    """(dx, dy) is the direction of its push, and is shorter than 1 for a glancing one."""
    if wizard.is_untouchable or wizard.health <= 0 or world.at_peace:
        return
    if world.predicting and owner != wizard.id and owner in world.wizards:
        return  # A spell is replayed only until the server has it. A hit foreseen before then would be taken back.
    speed = blow.push_tiles * world.tuning.push_decay_per_s
    speed *= push_factor(world.tuning, wizard.health)
    spell_push(world, wizard, owner, dx * speed, dy * speed, blow)
    damage = min(blow.damage, wizard.health) if world.are_enemies(owner, wizard.id) else 0
    wizard.health -= damage
    wizard.slain = wizard.health <= 0
    world.events.append(WizardHit(wizard.id, owner, round(damage)))
    attacker = world.wizards.get(owner)
    if (wizard.charms or (attacker and attacker.charms)) and world.are_enemies(owner, wizard.id):
        if attacker and attacker.charms:
            attacker.charms.on("hit", world, wizard.x, wizard.y, wizard, blow)
        if wizard.charms:
            wizard.charms.on("hurt", world, wizard.x, wizard.y, attacker, blow)


def spell_push(world: World, wizard: Wizard, owner: int, vx: float, vy: float, means: object) -> None:
    """Straight from one of the owner's spells, so its stats count. They don't when a push is only handed on."""
    given = world.push_given_by(owner)
    push(world, wizard, owner, vx * given, vy * given, means)


def push(world: World, wizard: Wizard, owner: int, vx: float, vy: float, means: object = None) -> None:
    if wizard.statuses and wizard.is_untouchable:
        return
    if world.are_enemies(owner, wizard.id):
        if not wizard.slain and owner != NOBODY:
            wizard.last_foe, wizard.last_foe_tick, wizard.last_means = owner, world.tick, means
        if wizard.statuses and Status.ANCHORED in wizard.statuses:
            return
    taken = wizard.stats.push_taken
    wizard.add_push(owner, vx * taken, vy * taken, world.tuning.push_decay_per_s)


def burn_and_die(world: World) -> None:
    for wizard in [*world.wizards.values()]:
        if wizard.ground in GROUND:
            wizard.floor_tick = world.tick
        else:
            _burn(world, wizard)
        if wizard.health <= 0.0 and not world.predicting:
            die(world, wizard)


def _burn(world: World, wizard: Wizard) -> None:
    if world.terrain.is_far_outside(wizard.x, wizard.y):
        wizard.health = 0.0
    elif wizard.is_solid and not world.at_peace:
        on_lava = wizard.ground == Tile.LAVA
        wizard.health -= TICK_S * (world.tuning.lava_damage_per_s if on_lava else world.tuning.void_damage_per_s)
    if wizard.charms:
        wizard.charms.on("off_floor", world, wizard.x, wizard.y)


def die(world: World, wizard: Wizard) -> None:
    death = death_of(world, wizard)
    world.events.append(death)
    killer = world.wizards.get(death.killer)
    if killer and killer.charms:
        killer.charms.on("kill", world, killer.x, killer.y, wizard)
    if wizard.charms and not world.terrain.is_far_outside(wizard.x, wizard.y):
        wizard.charms.on("death", world, wizard.x, wizard.y, killer)
    world.remove_wizard(wizard.id)


def death_of(world: World, wizard: Wizard) -> WizardDied:
    credit_from_tick = wizard.floor_tick - ticks(world.tuning.kill_credit_s)
    if wizard.last_foe == NOBODY or wizard.last_foe_tick < credit_from_tick:
        return WizardDied(wizard.id, NOBODY, Cause.UNFORCED, wizard.ground, wizard.x, wizard.y)
    cause = Cause.SPELL if wizard.slain else Cause.KNOCKOUT
    means = wizard.last_means
    spell = means.code if isinstance(means, Spell) else NO_SPELL
    thing = next((kind.code for kind in world.book.things if kind is means), NO_THING)
    return WizardDied(wizard.id, wizard.last_foe, cause, wizard.ground, wizard.x, wizard.y, spell, thing)
