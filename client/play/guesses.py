"""What else may move a predicted thing before the next snapshot: other wizards, bolts in flight, and your own wind-up.

None of them is in the predicting world. Each is carried on from the last snapshot, and touches only the things.
"""

from collections.abc import Collection, Container
from dataclasses import dataclass

from shared.sim.effects.beam import Beam
from shared.sim.effects.blast import Blast
from shared.sim.effects.bolt import FlyingSpell
from shared.sim.entity import Form
from shared.sim.spellbook import Spellbook
from shared.sim.sweeps import first_met
from shared.sim.things.bouncing import BouncingThing
from shared.sim.units import TICK_S, TOP_SPEED_TILES_PER_S, WIZARD_RADIUS, ticks
from shared.sim.wizard import Status
from shared.sim.world import World
from shared.wire.news import Snapshot
from shared.wire.snapshot import EntityRow

_MOST_GUESSED_TICKS = 15
"""Another wizard is taken to keep going for this long, and then to stand."""


@dataclass(slots=True)
class _Wizard:
    x: float
    y: float
    vx: float
    vy: float
    radius: float = WIZARD_RADIUS


class Guesses:
    def __init__(self, snapshot: Snapshot, before: Snapshot | None, book: Spellbook, mine: Container[int]) -> None:
        self.spent_bolts: set[int] = set()
        """The ids of those that have struck a thing by now, and so should no longer be drawn."""
        self._ticks = 0
        self._wizards = [
            _carried_on(wizard_id, snapshot, before)
            for wizard_id, row in snapshot.wizards.items()
            if wizard_id not in mine and not row.has(Status.PHASED)
        ]
        self._bolts: list[tuple[EntityRow, FlyingSpell]] = []
        self._windups: list[tuple[int, int, Beam | Blast]] = []
        for row in snapshot.entities:
            spell = book.spells[row.spell]
            if row.form is Form.FLYING and isinstance(spell, FlyingSpell):
                self._bolts.append((row, spell))
            elif row.form is Form.WORN and row.owner in mine and isinstance(spell, Beam | Blast):
                self._windups.append((round(ticks(spell.windup_s) * (1 - row.age)), row.owner, spell))

    def advance(self, world: World, things: Collection[BouncingThing]) -> None:
        """After each of the world's steps."""
        self._bolts = [(row, spell) for row, spell in self._bolts if self._flies_on(world, row, spell)]
        self._ticks += 1
        for due_ticks, owner, spell in self._windups:
            if due_ticks == self._ticks and (caster := world.wizards.get(owner)):
                spell.cast(world, caster)
        for wizard in self._wizards:
            if self._ticks > _MOST_GUESSED_TICKS:
                wizard.vx = wizard.vy = 0
            wizard.x += wizard.vx * TICK_S
            wizard.y += wizard.vy * TICK_S
            for thing in things:
                if thing.kind.solid:
                    thing.bounce_off(wizard)

    def _flies_on(self, world: World, row: EntityRow, spell: FlyingSpell) -> bool:
        dx, dy = row.vx * TICK_S, row.vy * TICK_S
        x, y = row.x + dx * self._ticks, row.y + dy * self._ticks
        _, met = first_met(world, x, y, dx, dy, spell.radius_tiles, {row.owner})
        if isinstance(met, BouncingThing):
            spell.strike(world, met, row.owner, row.vx, row.vy)
            self.spent_bolts.add(row.id)
        return met is None


def _carried_on(wizard_id: int, snapshot: Snapshot, before: Snapshot | None) -> _Wizard:
    row = snapshot.wizards[wizard_id]
    if before and before.world_tick < snapshot.world_tick and (earlier := before.wizards.get(wizard_id)):
        seconds = (snapshot.world_tick - before.world_tick) * TICK_S
        velocity = complex(row.x - earlier.x, row.y - earlier.y) / seconds
        if abs(velocity) <= TOP_SPEED_TILES_PER_S:
            return _Wizard(row.x, row.y, velocity.real, velocity.imag)
    return _Wizard(row.x, row.y, 0, 0)
