"""Your own wizard is stepped here, by the server's own code, as soon as you press a key.

Each snapshot resets it to the server's state, and the inputs that the server had not yet applied are played again. The
difference from what was on screen is then eased away. It is predicted against the terrain, and the spells that
have a `stand_in`. Other wizards are in the past.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from client.play.casts import Cast, OwnCasts
from client.play.things import Things
from maps.model import Arena
from shared.sim.charms.charm import Charm
from shared.sim.charms.worn import Worn
from shared.sim.entity import Entity
from shared.sim.events import SpellCast
from shared.sim.inputs import Input
from shared.sim.makeover import Makeover
from shared.sim.spell import Spell
from shared.sim.spellbook import Spellbook
from shared.sim.stats import Stats
from shared.sim.units import TICK_S
from shared.sim.wizard import Push, Status, Wizard
from shared.sim.world import World
from shared.wire.news import Snapshot
from shared.wire.snapshot import EntityRow, WizardRow, status_bits

EASE_S = 0.04
"""An error falls to a tenth in about 100 ms."""

_SNAP_TILES = 3.0


class Inputs(NamedTuple):
    recent: Sequence[Input]
    newest: int
    """The number of the last of them."""
    tick_share: float

    def after(self, number: int) -> list[tuple[int, Input]]:
        first = self.newest - len(self.recent) + 1
        return [(at, wanted) for at, wanted in enumerate(self.recent, start=first) if at > number]


class Prediction:
    def __init__(self, arena: Arena, makeover: Makeover, book: Spellbook, wizard_id: int) -> None:
        self.world = World(arena, book, makeover=makeover, predicting=True)
        self.things = Things(self.world, book, wizard_id)
        self.casts = OwnCasts(book, wizard_id)
        self.last_miss_tiles = 0.0
        self._id = wizard_id
        self._number = 0
        self._error_x = self._error_y = 0.0
        self._spells_in_doubt: set[int] = set()
        self._book = book
        self._stand_ins: set[Entity[Spell]] = set()

    @property
    def wizard(self) -> Wizard | None:
        return self.world.wizards.get(self._id)

    def play(self, inputs: Inputs, *, show_casts: bool = True) -> None:
        """Ahead of a correction, leave the casts to its replay, which knows better."""
        for number, wanted in inputs.after(self._number):
            self._number = number
            for event in self.world.step({self._id: wanted}):
                is_withheld = show_casts and isinstance(event, Cast) and not self.casts.predicted(event, number)
                if is_withheld and isinstance(event, SpellCast):
                    self._spells_in_doubt.add(event.spell)
            self.things.after_step()

    def correct(
        self, snapshot: Snapshot, spells: list[Spell], charms: list[Charm], stats: Stats, inputs: Inputs
    ) -> None:
        world, own, row = self.world, snapshot.own, snapshot.wizards.get(self._id)
        world.end_spells()
        self._spells_in_doubt.clear()
        self.things.restore(snapshot)
        self._add_stand_ins(snapshot)
        world.tick, self._number = snapshot.world_tick, snapshot.applied_input
        if own is None or row is None or world.terrain.is_far_outside(own.x, own.y):
            world.remove_wizard(self._id)
            self.play(inputs)
            self.things.settle()
            return
        wizard = self.wizard or world.add_wizard(self._id, 0, own.x, own.y)
        was_x, was_y = wizard.x, wizard.y
        wizard.restore(own.x, own.y, own.vx, own.vy)
        wizard.note_place(world.tick)
        wizard.learn(spells)
        # What charms do to its body is in the server's stats already.
        wizard.charms = (
            Worn(wizard, charms, {code: world.tick + left for code, left in own.charm_ticks.items()})
            if charms
            else None
        )
        if stats != wizard.stats:
            wizard.change_stats("the server", stats)
        wizard.health, wizard.ground = row.health, world.terrain.at(own.x, own.y)
        wizard.pushes = [Push(push.owner, push.vx, push.vy, push.decay_per_s) for push in own.pushes]
        wizard.ready_ticks = [world.tick + left for left in own.cooldown_ticks]
        wizard.statuses = {status: world.tick + left for status, left in own.status_ticks.items()}
        wizard.set_solid(Status.PHASED not in wizard.statuses)
        self.play(inputs)
        self.things.settle()

        self.last_miss_tiles = math.hypot(was_x - wizard.x, was_y - wizard.y)
        self._error_x += was_x - wizard.x
        self._error_y += was_y - wizard.y
        if math.hypot(self._error_x, self._error_y) > _SNAP_TILES:
            self._error_x = self._error_y = 0

    def _add_stand_ins(self, snapshot: Snapshot) -> None:
        """For the server's gates, bubbles and the like. They act here, but are drawn from their rows."""
        self._stand_ins.clear()
        self.world.owners_not_replayed = []
        for row in snapshot.entities:
            entity = self._book.spells[row.spell].stand_in(row.owner, row.x, row.y)
            if entity and entity.form is row.form and not self.world.terrain.is_far_outside(row.x, row.y):
                entity.vx, entity.vy, entity.age_ticks = row.vx, row.vy, round(row.age * entity.life_ticks)
                self._stand_ins.add(entity)
                self.world.add_entity(entity)
            else:
                self.world.owners_not_replayed.append(row.owner)

    def ease(self, elapsed_s: float) -> None:
        kept = math.exp(-elapsed_s / EASE_S)
        self._error_x *= kept
        self._error_y *= kept

    def world_s(self, tick_share: float) -> float:
        return (self.world.tick + tick_share) * TICK_S

    def wizard_row(self, tick_share: float, health: float) -> WizardRow | None:
        """pymunk moves a body before it applies forces, so the velocity already says where the next tick puts it."""
        if (wizard := self.wizard) is None:
            return None
        x = wizard.x + wizard.vx * tick_share * TICK_S + self._error_x
        y = wizard.y + wizard.vy * tick_share * TICK_S + self._error_y
        return WizardRow(wizard.id, x, y, wizard.facing, health, status_bits(wizard))

    def entity_rows(self, tick_share: float) -> list[EntityRow]:
        """Those of your casts that the server has not yet shown. They have no id of the server's, so theirs is -1."""
        ahead_s = tick_share * TICK_S
        return [
            EntityRow(
                *(-1, entity.spell.code, entity.owner, entity.form),
                *(entity.x + entity.vx * ahead_s, entity.y + entity.vy * ahead_s, entity.vx, entity.vy),
                entity.age_ticks / entity.life_ticks,
            )
            for entity in self.world.entities
            if entity.spell.code not in self._spells_in_doubt and entity not in self._stand_ins
        ]
