"""One island with its wizards, spells and things. The same inputs always give the same world."""

import math
from collections import deque
from collections.abc import Mapping

from maps.model import Arena
from maps.shrinking import Shrinking
from shared.sim import casting, harm, movement
from shared.sim.conveyors import Conveyors
from shared.sim.effects.bolt import FlyingSpell, Projectile, clash_bolts
from shared.sim.effects.bubble import SlowZone, set_paces
from shared.sim.entity import Entity, Form
from shared.sim.events import Event
from shared.sim.inputs import IDLE, Input
from shared.sim.makeover import AS_DRAWN, Makeover
from shared.sim.physics import Physics
from shared.sim.props import Props
from shared.sim.spawners import spawners_of
from shared.sim.spell import Spell
from shared.sim.spellbook import Spellbook
from shared.sim.teleporters import Teleporters
from shared.sim.terrain import Terrain
from shared.sim.things.thing import Kind, Thing
from shared.sim.tile_changes import TileChanges
from shared.sim.units import NOBODY
from shared.sim.wizard import Status, Wizard
from shared.sim.world_object import WorldObject

MAX_ENTITIES = 240
"""Beyond this, the oldest spell makes way. It takes sixteen wizards who recharge fast, or a host's own spells."""
MAX_THINGS = 128


class World:
    def __init__(
        self,
        arena: Arena,
        book: Spellbook,
        order: Shrinking | None = None,
        *,
        makeover: Makeover = AS_DRAWN,
        predicting: bool = False,
    ) -> None:
        """A predicting world leaves deaths, the map's things and changes to the terrain to the server."""
        self.book = book
        self.tuning = book.tuning
        self.tick = 0
        self.inputs: Mapping[int, Input] = {}
        """Those of the latest step."""
        self.predicting = predicting
        self.events: list[Event] = []
        self.terrain = Terrain(arena, order, makeover)
        self.tile_changes = TileChanges(self.terrain, self.events, enabled=not predicting)
        self.physics = Physics(self.terrain)
        self.wizards: dict[int, Wizard] = {}
        """The living."""
        self.entities: list[Entity[Spell]] = []
        self.owners_not_replayed: list[int] = []
        """In a predicting world, the owner of each of the server's entities that is not among its own."""
        self.things: list[Thing[Kind]] = []
        self.obstacles: list[WorldObject] = []
        """Those of the entities and the things that stop spells."""
        self.bolts: list[Projectile[FlyingSpell]] = []
        """While the entities advance, the projectiles that were among them at the start."""
        self.slow_zones: list[SlowZone] = []
        self.at_peace = False
        """Once a round is decided, nothing hurts."""
        self._teams: dict[int, int] = {}
        self._free_ids = deque(range(256))
        """The one that has been free longest goes first, so that a client takes no new entity for an old one."""
        self._free_thing_ids = deque(range(MAX_THINGS))
        self.props = Props(self)
        self.conveyors = Conveyors(self.terrain) if arena.conveyors else None
        self.teleporters = Teleporters(self.terrain) if arena.teleporters else None
        self._spawners = [] if predicting else spawners_of(arena, book)

    def step(self, inputs: Mapping[int, Input]) -> list[Event]:
        """One tick."""
        self.tick += 1
        self.inputs = inputs
        if self.teleporters:
            self.teleporters.watch(self)
        if self.slow_zones:
            set_paces(self)
        self._obey(inputs)
        movement.choose_velocities(self)
        if self.conveyors:
            self.conveyors.carry(self)
        self.props.advance()
        for spawner in self._spawners:
            spawner.advance(self)
        self.physics.step()
        movement.spend_pushes(self)
        if self.entities:
            self._advance_entities()
        if self.things:
            self._advance_things()
        if self.teleporters:
            self.teleporters.send(self)
        self.tile_changes.heal()
        movement.settle(self)
        harm.burn_and_die(self)
        events = self.events.copy()
        self.events.clear()
        return events

    def add_wizard(self, wizard_id: int, team: int, x: float, y: float) -> Wizard:
        wizard = self.wizards[wizard_id] = Wizard(wizard_id, team, x, y)
        wizard.ground, wizard.floor_tick = self.terrain.at(x, y), self.tick
        wizard.facing = math.atan2(self.terrain.height / 2 - y, self.terrain.width / 2 - x)
        self._teams[wizard_id] = team
        self.physics.add(wizard)
        return wizard

    def remove_wizard(self, wizard_id: int) -> None:
        if wizard := self.wizards.pop(wizard_id, None):
            self.physics.remove(wizard)

    def forget_wizard(self, wizard_id: int) -> None:
        """Its player has left, so nothing may be credited to whoever gets that id next."""
        self.remove_wizard(wizard_id)
        for entity in self.entities:
            if entity.owner == wizard_id:
                entity.owner, entity.gone = NOBODY, True
        for thing in self.things:
            if thing.owner == wizard_id:
                thing.owner = NOBODY
        self.sweep_up()
        for wizard in self.wizards.values():
            if wizard.last_foe == wizard_id:
                wizard.last_foe = NOBODY
            for push in wizard.pushes:
                if push.owner == wizard_id:
                    push.owner = NOBODY

    def team_of(self, wizard_id: int) -> int | None:
        return self._teams.get(wizard_id)

    def are_enemies(self, one: int, other: int) -> bool:
        return self._teams.get(one) != self._teams.get(other)

    def team_sees(self, team: int | None, x: float, y: float) -> bool:
        """Without fog, everything is seen."""
        eyes = ((wizard.x, wizard.y) for wizard in self.wizards.values() if wizard.team == team)
        return not self.terrain.arena.fog or self.terrain.sight.sees(eyes, x, y)

    def push_given_by(self, wizard_id: int) -> float:
        wizard = self.wizards.get(wizard_id)
        return wizard.stats.push_given if wizard else 1

    def make_peace(self) -> None:
        """Ends every spell and slide, and from now on nothing hurts."""
        self.at_peace = True
        for wizard in self.wizards.values():
            wizard.pushes = []
        self.end_spells()

    def end_spell_of(self, owner: int, spell: Spell) -> None:
        """What is left of that wizard's earlier casts of it."""
        for entity in self.entities:
            if entity.owner == owner and entity.spell.key == spell.key:
                entity.gone = True
        self.sweep_up()

    def end_spells(self) -> None:
        for entity in self.entities:
            entity.gone = True
        self.sweep_up()

    def add_entity(self, entity: Entity[Spell]) -> None:
        if len(self.entities) >= MAX_ENTITIES:
            self.entities[0].gone = True
            self.sweep_up()
        entity.id = self._free_ids.popleft()
        self.entities.append(entity)
        self._take_in(entity)

    def add_thing(self, thing: Thing[Kind]) -> None:
        thing.id = self._free_thing_ids.popleft()
        self.things.append(thing)
        self._take_in(thing)

    def _take_in(self, added: WorldObject) -> None:
        added.enter(self)
        if added.stops_spells:
            self.obstacles.append(added)

    def sweep_up(self) -> None:
        """Takes out the entities that are gone."""
        if gone := [entity for entity in self.entities if entity.gone]:
            for entity in gone:
                entity.leave(self)
                self._free_ids.append(entity.id)
            self.entities = [entity for entity in self.entities if not entity.gone]
            self.obstacles = [obstacle for obstacle in self.obstacles if not obstacle.gone]

    def sweep_up_things(self) -> None:
        for thing in [thing for thing in self.things if thing.gone]:
            thing.leave(self)
            self._free_thing_ids.append(thing.id)
            self.things.remove(thing)
            if thing.stops_spells:
                self.obstacles = [obstacle for obstacle in self.obstacles if obstacle is not thing]

    def _obey(self, inputs: Mapping[int, Input]) -> None:
        for wizard in self.wizards.values():
            if wizard.statuses:
                wizard.statuses = {status: ends for status, ends in wizard.statuses.items() if ends > self.tick}
                wizard.set_solid(Status.PHASED not in wizard.statuses)
            wanted = inputs.get(wizard.id, IDLE)
            if wanted != wizard.input:
                wizard.take(wanted)
            if wanted.buttons:
                casting.cast_held_spells(self, wizard)

    def _advance_entities(self) -> None:
        self.bolts = [entity for entity in self.entities if isinstance(entity, Projectile)]
        clash_bolts(self)
        for entity in self.entities.copy():
            if entity.gone or (entity.pace < 1.0 and self._sits_out(entity)):
                continue
            entity.age_ticks += 1
            entity.advance(self)
            if entity.age_ticks >= entity.life_ticks and not entity.gone:
                entity.gone = True
                entity.expire(self)
            elif self.terrain.is_far_outside(entity.x, entity.y):
                entity.gone = True
        self.sweep_up()

    def _sits_out(self, entity: Entity[Spell]) -> bool:
        """What flies is slowed by missing ticks, so that its steering and its range need know nothing of bubbles."""
        return entity.form is Form.FLYING and int(self.tick * entity.pace) == int((self.tick - 1) * entity.pace)

    def _advance_things(self) -> None:
        for thing in self.things:
            if not thing.gone:
                thing.advance(self)
        self.sweep_up_things()
