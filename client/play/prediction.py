"""The wizards played at this screen are stepped here, in one world and by the server's own code, at a key's press.

A snapshot that differs from the `Forecast` resets them to the server's state, and the inputs that the server had not
yet applied are played again. The difference from what was on screen is then eased away. They are predicted against the
terrain, each other's bodies, and the spells that have a `stand_in`. Other wizards are in the past.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from client.play.casts import Cast, OwnCasts
from client.play.forecast import Forecast
from client.play.things import Things
from maps.model import Arena
from shared.sim.charms.worn import Worn
from shared.sim.entity import Entity
from shared.sim.events import SpellCast
from shared.sim.makeover import Makeover
from shared.sim.spell import Spell
from shared.sim.spellbook import Spellbook
from shared.sim.stats import PLAIN
from shared.sim.units import NOBODY, TICK_S
from shared.sim.wizard import Push, Status, Wizard
from shared.sim.world import World
from shared.wire.inputs import Intents, intent_of
from shared.wire.messages import SeatState
from shared.wire.news import Snapshot
from shared.wire.snapshot import EntityRow, OwnState, WizardRow, status_bits

EASE_S = 0.04
"""An error falls to a tenth in about 100 ms."""

_SNAP_TILES = 3.0


class Inputs(NamedTuple):
    recent: Sequence[Intents]
    newest: int
    """The number of the last of them."""
    tick_share: float

    def after(self, number: int) -> list[tuple[int, Intents]]:
        first = self.newest - len(self.recent) + 1
        skipped = max(0, number + 1 - first)
        return list(enumerate(self.recent[skipped:], start=first + skipped))


class Prediction:
    def __init__(self, arena: Arena, makeover: Makeover, book: Spellbook) -> None:
        self.world = World(arena, book, makeover=makeover, predicting=True)
        self.things = Things(self.world, book)
        self.casts = OwnCasts(book)
        self.last_miss_tiles = 0.0
        """The worst of any of your wizards."""
        self._seats: dict[int, int] = {}
        """Their seats' numbers, by the ids of your wizards and ghosts."""
        self._number = 0
        self._errors: dict[int, complex] = {}
        self._spells_in_doubt: set[tuple[int, int]] = set()
        """Each is a caster and a spell."""
        self._book = book
        self._codes_with_stand_ins = {spell.code for spell in book.spells if spell.stand_in(NOBODY, 0, 0)}
        self._stand_ins: set[Entity[Spell]] = set()
        self._forecast: Forecast | None = None

    def wizard(self, wizard_id: int) -> Wizard | None:
        """One of your own, while it lives."""
        return self.world.wizards.get(wizard_id)

    def take(self, snapshot: Snapshot, seats: Mapping[int, SeatState], inputs: Inputs) -> None:
        """In place of `play`, in a frame with a new snapshot. `seats` are your own, by number."""
        is_settled = not (self._spells_in_doubt or self.world.things) and inputs.newest >= self._number
        miss_tiles = self._forecast.miss_tiles(snapshot, seats) if self._forecast and is_settled else None
        if miss_tiles is None:
            self.play(inputs, show_casts=False)
            self._correct(snapshot, seats, inputs)
            return
        self.last_miss_tiles = miss_tiles
        for wizard in self.world.wizards.values():
            wizard.health = snapshot.wizards[wizard.id].health
        codes = self._codes_with_stand_ins
        self.world.owners_not_replayed = [row.owner for row in snapshot.entities if row.spell not in codes]
        self.play(inputs)

    def play(self, inputs: Inputs, *, show_casts: bool = True) -> None:
        """Ahead of a correction, leave the casts to its replay, which knows better."""
        for number, intents in inputs.after(self._number):
            self._number = number
            wanted = {wizard_id: intent_of(intents, seat) for wizard_id, seat in self._seats.items()}
            casts = [event for event in self.world.step(wanted) if isinstance(event, Cast)]
            for cast in casts if show_casts else ():
                if not self.casts.predicted(cast, number) and isinstance(cast, SpellCast):
                    self._spells_in_doubt.add((cast.wizard, cast.spell))
            self.things.after_step()
            if self._forecast:
                if casts or not self._stand_ins.issuperset(self.world.entities):
                    self._forecast.end()
                self._forecast.note(number)

    def _correct(self, snapshot: Snapshot, seats: Mapping[int, SeatState], inputs: Inputs) -> None:
        world = self.world
        self._seats = {seat.id: number for number, seat in seats.items()}
        world.end_spells()
        self._spells_in_doubt.clear()
        self.things.restore(snapshot, self._seats)
        self._add_stand_ins(snapshot)
        world.tick, self._number = snapshot.world_tick, snapshot.applied_input

        were_at = {wizard.id: complex(wizard.x, wizard.y) for wizard in world.wizards.values()}
        living = {
            seat.id: seat
            for seat in seats.values()
            if (own := snapshot.own.get(seat.id)) and not world.terrain.is_far_outside(own.x, own.y)
        }
        for wizard in list(world.wizards.values()):
            if wizard.id not in living or wizard.team != living[wizard.id].team:
                world.remove_wizard(wizard.id)
        for seat in living.values():
            self._restore(seat, snapshot.own[seat.id], snapshot.wizards[seat.id].health)
        self._forecast = Forecast(world, snapshot, seats, self._codes_with_stand_ins)
        self.play(inputs)
        self.things.settle()

        misses = {it.id: were_at[it.id] - complex(it.x, it.y) for it in world.wizards.values() if it.id in were_at}
        self.last_miss_tiles = max(map(abs, misses.values()), default=0)
        errors = {wizard_id: self._errors.get(wizard_id, 0) + miss for wizard_id, miss in misses.items()}
        self._errors = {wizard_id: error for wizard_id, error in errors.items() if abs(error) <= _SNAP_TILES}

    def _restore(self, seat: SeatState, own: OwnState, health: float) -> None:
        world, book = self.world, self._book
        wizard = self.wizard(seat.id) or world.add_wizard(seat.id, seat.team, own.x, own.y)
        wizard.restore(own.x, own.y, own.vx, own.vy)
        wizard.note_place(world.tick)
        wizard.learn([book.spells[code] for code in seat.spells])
        # What charms do to its body is in the server's stats already.
        charms = [book.charms[code] for code in seat.charms]
        ready_ticks = {code: world.tick + left for code, left in own.charm_ticks.items()}
        wizard.charms = Worn(wizard, charms, ready_ticks) if charms else None
        if (stats := seat.stats or PLAIN) != wizard.stats:
            wizard.change_stats("the server", stats)
        wizard.health, wizard.ground = health, world.terrain.at(own.x, own.y)
        wizard.pushes = [Push(push.owner, push.vx, push.vy, push.decay_per_s) for push in own.pushes]
        wizard.ready_ticks = [world.tick + left for left in own.cooldown_ticks]
        wizard.statuses = {status: world.tick + left for status, left in own.status_ticks.items()}
        wizard.set_solid(Status.PHASED not in wizard.statuses)

    def _add_stand_ins(self, snapshot: Snapshot) -> None:
        """For the server's gates, bubbles and the like. They act here, but are drawn from their rows."""
        self._stand_ins.clear()
        owners = self.world.owners_not_replayed = [row.owner for row in snapshot.entities]
        for row in [row for row in snapshot.entities if row.spell in self._codes_with_stand_ins]:
            entity = self._book.spells[row.spell].stand_in(row.owner, row.x, row.y)
            if entity and entity.form is row.form and not self.world.terrain.is_far_outside(row.x, row.y):
                entity.vx, entity.vy, entity.age_ticks = row.vx, row.vy, round(row.age * entity.life_ticks)
                self._stand_ins.add(entity)
                self.world.add_entity(entity)
                owners.remove(row.owner)

    def ease(self, elapsed_s: float) -> None:
        kept = math.exp(-elapsed_s / EASE_S)
        self._errors = {wizard_id: error * kept for wizard_id, error in self._errors.items()}

    def world_s(self, tick_share: float) -> float:
        return (self.world.tick + tick_share) * TICK_S

    def wizard_row(self, wizard: Wizard, tick_share: float, health: float) -> WizardRow:
        """pymunk moves a body before it applies forces, so the velocity already says where the next tick puts it."""
        error = self._errors.get(wizard.id, 0j)
        x = wizard.x + wizard.vx * tick_share * TICK_S + error.real
        y = wizard.y + wizard.vy * tick_share * TICK_S + error.imag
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
            if (entity.owner, entity.spell.code) not in self._spells_in_doubt and entity not in self._stand_ins
        ]
