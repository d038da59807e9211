"""What has changed in a world since the snapshot before. It is worked out once, however many audiences there are."""

from dataclasses import dataclass
from typing import Final

from shared.sim.entity import Entity, Form
from shared.sim.spell import Spell
from shared.sim.things.thing import Kind, Thing
from shared.sim.units import TICK_S
from shared.sim.wizard import Wizard
from shared.sim.world import World
from shared.wire.rows import PLACE, THING, VITALS
from shared.wire.snapshot import status_bits

_DRIFT_TILES: Final = 0.01
_DRIFT_TILES_PER_S: Final = 0.02
_WORN: Final = Form.WORN  # Looking a member up on its enum is slow for something done every snapshot.


@dataclass(slots=True)
class _Course:
    """Where clients take an entity to be going."""

    owner: int
    born_tick: int
    tick: int
    x: float
    y: float
    vx: float
    vy: float


class Changes:
    def __init__(self, world: World) -> None:
        self.world = world
        self.tick = 0
        """The room's."""
        self.wizards: list[Wizard] = []
        """In order of id."""
        self.places: dict[int, bytes] = {}
        self.vitals: dict[int, bytes] = {}
        self.changed_vitals = 0
        """A bit for each wizard."""
        self.changed_entities: list[Entity[Spell]] = []
        """Those with another owner or age than was to be expected."""
        self.turned_entities: list[Entity[Spell]] = []
        """Those that have left their line."""
        self.things: dict[Thing[Kind], bytes] = {}
        self.changed_things: list[Thing[Kind]] = []
        self.clock_changed = self.progress_changed = False
        self._unpacked_vitals: dict[int, tuple[float, int]] = {}
        self._ticks_behind_room = self._progress = 0
        self._courses: dict[Entity[Spell], _Course] = {}

    def update(self, tick: int) -> None:
        world, self.tick = self.world, tick
        self.clock_changed, self._ticks_behind_room = tick - world.tick != self._ticks_behind_room, tick - world.tick
        self.progress_changed, self._progress = world.terrain.progress != self._progress, world.terrain.progress
        self._update_wizards()
        if world.entities or self._courses:
            self._update_entities()
        if world.things or self.things:
            before = self.things
            self.things = {
                it: THING.pack(it.id, it.kind.code, it.carrier, it.x, it.y, it.vx, it.vy) for it in world.things
            }
            self.changed_things = [it for it, row in self.things.items() if row != before.get(it)]

    def _update_wizards(self) -> None:
        wizards, places, vitals, changed = self.world.wizards, self.places, self.vitals, 0
        self.wizards = [wizards[number] for number in sorted(wizards)]
        for wizard in self.wizards:
            number, health = wizard.id, wizard.health
            places[number] = PLACE.pack(wizard.x, wizard.y, wizard.facing)
            statuses = status_bits(wizard) if wizard.statuses else 0
            if (health, statuses) == self._unpacked_vitals.get(number):
                continue
            self._unpacked_vitals[number] = health, statuses
            row = VITALS.pack(number, health if health > 0.0 else 0.0, statuses)
            if row != vitals.get(number):
                vitals[number] = row
                changed |= 1 << number
        self.changed_vitals = changed

    def _update_entities(self) -> None:
        tick, before = self.tick, self._courses
        self._courses, self.changed_entities, self.turned_entities = {}, [], []
        for it in self.world.entities:
            if course := before.get(it):
                if it.owner != course.owner or tick - it.age_ticks != course.born_tick:
                    self.changed_entities.append(it)
                    course = None
                elif it.form is not _WORN and not _keeps_to(course, it, (tick - course.tick) * TICK_S):
                    self.turned_entities.append(it)
                    course = None
            self._courses[it] = course or _Course(it.owner, tick - it.age_ticks, tick, it.x, it.y, it.vx, it.vy)


def _keeps_to(course: _Course, it: Entity[Spell], seconds: float) -> bool:
    return (
        abs(it.x - course.x - course.vx * seconds) + abs(it.y - course.y - course.vy * seconds) < _DRIFT_TILES
        and abs(it.vx - course.vx) + abs(it.vy - course.vy) < _DRIFT_TILES_PER_S
    )
