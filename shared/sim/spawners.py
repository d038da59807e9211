"""The places where a map's crates and pickups appear, and appear again once they are gone."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from maps.model import Arena
from maps.tiles import GROUND, SOLID, Tile
from shared.sim.spellbook import Spellbook
from shared.sim.terrain import Terrain
from shared.sim.things.healing import Healing
from shared.sim.things.sliding import Sliding
from shared.sim.things.thing import Kind, Thing
from shared.sim.units import ticks

if TYPE_CHECKING:
    from shared.sim.world import World


@dataclass(slots=True)
class Spawner:
    kind: Kind
    x: float
    y: float
    returns_s: float
    thing: Thing[Kind] | None = None
    due_tick: int = 0

    def advance(self, world: World) -> None:
        if self.thing and self.thing.gone:
            self.thing, self.due_tick = None, world.tick + ticks(self.returns_s)
        elif self.thing is None and world.tick >= self.due_tick and self._is_clear(world.terrain):
            self.thing = self.kind.make(self.x, self.y)
            world.add_thing(self.thing)

    def _is_clear(self, terrain: Terrain) -> bool:
        tile = terrain.at(self.x, self.y)
        return tile in GROUND or (tile not in SOLID and tile != Tile.VOID and not terrain.is_doomed(self.x, self.y))


def spawners_of(arena: Arena, book: Spellbook) -> list[Spawner]:
    crate, pickup = book.kind("crate", Sliding), book.kind("pickup", Healing)
    return [Spawner(crate, x + 0.5, y + 0.5, crate.returns_s) for x, y in arena.crates] + [
        Spawner(pickup.model_copy(update={"health": health}), x + 0.5, y + 0.5, returns_s)
        for x, y, health, returns_s in arena.pickups
    ]
