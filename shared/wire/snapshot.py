"""One moment of a match, as a client knows it. It is whole, though only what changed has travelled."""

from typing import NamedTuple

from shared.sim.entity import Form
from shared.sim.events import Event
from shared.sim.wizard import Push, Status, Wizard
from shared.sim.world import World
from shared.wire.rows import ThingRow as ThingRow


class WizardRow(NamedTuple):
    id: int
    x: float
    y: float
    facing: float
    health: float
    statuses: int

    def has(self, status: Status) -> bool:
        return bool(self.statuses >> status & 1)


class EntityRow(NamedTuple):
    """The place of what is worn means nothing: its owner's is the one to use."""

    id: int
    spell: int
    owner: int
    form: Form
    x: float
    y: float
    vx: float
    vy: float
    age: float
    """From 0 when it appears to 1 when its time is up."""


class OwnState(NamedTuple):
    """All that prediction needs to carry on from the server's state."""

    x: float
    y: float
    vx: float
    vy: float
    cooldown_ticks: list[int]
    status_ticks: dict[Status, int]
    pushes: list[Push]
    charm_ticks: dict[int, int]
    """By code, what is left of the cooldowns of its charms."""


class Snapshot(NamedTuple):
    tick: int
    world_tick: int
    progress: int
    wizards: dict[int, WizardRow]
    entities: list[EntityRow]
    things: list[ThingRow]
    own: dict[int, OwnState]
    """By id, for the living wizards of this connection's seats."""
    applied_input: int
    events: list[Event]
    """Since the snapshot before. They are in order, and none comes twice."""
    arrived_at: float


def status_bits(wizard: Wizard) -> int:
    return sum([1 << status for status in wizard.statuses])


def wizard_rows(world: World) -> dict[int, WizardRow]:
    """Straight from a world, for what is shown or recorded with no link in between."""
    return {
        it.id: WizardRow(it.id, it.x, it.y, it.facing, it.health, status_bits(it) if it.statuses else 0)
        for it in world.wizards.values()
    }


def entity_rows(world: World) -> list[EntityRow]:
    return [
        EntityRow(it.id, it.spell.code, it.owner, it.form, it.x, it.y, it.vx, it.vy, it.age_ticks / it.life_ticks)
        for it in world.entities
    ]
