"""The things that a script has made. It knows each by a number that is never used again, unlike the world's ids."""

import itertools
import math
from collections.abc import Callable, Iterator

from maps.tiles import SOLID, Tile
from server.scripting.places import in_the_open, zones_at
from shared.base.rate_limit import RateLimit
from shared.sim.things.bouncing import TOP_SPEED_TILES_PER_S, BouncingThing
from shared.sim.things.thing import Kind, Thing
from shared.sim.units import NOBODY, TICK_S
from shared.sim.wizard import Wizard
from shared.sim.world import World

KINDS = "ball", "crown", "flag", "crate", "pickup"
MOST_THINGS = 24
"""With a map's own, and every ghost and its puff, this stays under what a world holds."""
MAKE_EVERY_S = 0.1

_TOUCH_TILES = 0.05
_DEADLY = SOLID | {Tile.VOID}


class ScriptThings:
    def __init__(self, world: World) -> None:
        self._world = world
        self._kinds = {kind.key: kind for kind in world.book.things}
        self._things: dict[int, Thing[Kind]] = {}
        """One that is lost stays here until the script has been told."""
        self._numbers = itertools.count(1)
        self._carriers: dict[int, Wizard] = {}
        self._places: dict[int, tuple[tuple[int, int], list[str]]] = {}
        """Each one's tile, and the zones there."""
        self._making = RateLimit(MOST_THINGS, MAKE_EVERY_S)

    def facts(self) -> dict[str, object]:
        return {"thing_kinds": KINDS}

    def host(self) -> dict[str, Callable[..., object]]:
        return {
            "thing": self._describe,
            "thing_after": self._thing_after,
            "make": self._make,
            "move": self._move,
            "carry": self._carry,
            "remove": self.remove,
        }

    def get(self, number: int | None) -> Thing[Kind] | None:
        thing = self._things.get(number or 0)
        return None if thing is None or thing.gone else thing

    def remove(self, number: int) -> None:
        if thing := self._things.pop(number, None):
            self._carriers.pop(number, None)
            self._places.pop(number, None)
            thing.gone = True
            self._world.sweep_up_things()

    def undo_everything(self) -> None:
        for number in list(self._things):
            self.remove(number)

    def let_fall(self) -> None:
        """What the dead carried is dropped, and what lies in the void or in a wall is lost."""
        world = self._world
        for number, thing in self._things.items():
            if (carrier := self._carriers.get(number)) and world.wizards.get(carrier.id) is not carrier:
                self._carry(number, None)
            if not thing.gone and thing.carrier == NOBODY and world.terrain.at(thing.x, thing.y) in _DEADLY:
                thing.gone = True
                thing.show_hit(world, thing.x, thing.y)

    # What has happened since it last looked. The script runs between two of these, and may change anything.

    def losses(self) -> Iterator[int]:
        for number in [number for number, thing in self._things.items() if thing.gone]:
            if number in self._things:
                yield number
                self.remove(number)

    def touches(self) -> Iterator[tuple[int, int]]:
        """A wizard's id and a thing's number."""
        for number, thing in list(self._things.items()):
            for wizard in self._world.wizards.values():
                gap = math.hypot(wizard.x - thing.x, wizard.y - thing.y) - wizard.radius - thing.radius
                if gap < _TOUCH_TILES and wizard.is_solid and thing.carrier == NOBODY and not thing.gone:
                    yield wizard.id, number

    def crossings(self) -> Iterator[tuple[int, str]]:
        for number, thing in list(self._things.items()):
            cell = math.floor(thing.x), math.floor(thing.y)
            cell_before, before = self._places.get(number, (None, []))
            if cell != cell_before and not thing.gone:
                now = zones_at(self._world.terrain.arena, *cell)
                self._places[number] = cell, now
                yield from ((number, name) for name in now if name not in before and not thing.gone)

    # What the script calls.

    def _describe(self, number: int) -> tuple[float | None, ...] | None:
        if (it := self._things.get(number)) is None:
            return None
        carrier, kicker = (None if wizard == NOBODY else wizard for wizard in (it.carrier, it.owner))
        return KINDS.index(it.kind.key), it.x - 0.5, it.y - 0.5, it.vx, it.vy, carrier, kicker

    def _thing_after(self, before: int) -> int | None:
        """One at a time, since Lua may need memory to take many values at once."""
        return next((number for number, thing in self._things.items() if number > before and not thing.gone), None)

    def _make(self, kind: int, x: float, y: float) -> int | None:
        world, spot = self._world, in_the_open(self._world.terrain, x, y)
        if spot is None or len(self._things) >= MOST_THINGS or not self._making.take("", world.tick * TICK_S):
            return None
        number = next(self._numbers)
        self._things[number] = self._kinds[KINDS[kind]].make(*spot)
        world.add_thing(self._things[number])
        return number

    def _move(self, number: int, x: float, y: float, vx: float, vy: float) -> bool:
        thing, spot = self.get(number), in_the_open(self._world.terrain, x, y)
        if thing is None or spot is None:
            return False
        self._carry(number, None)
        excess = max(1.0, math.hypot(vx, vy) / TOP_SPEED_TILES_PER_S)
        thing.place(*spot, vx / excess, vy / excess)
        thing.owner = NOBODY
        return True

    def _carry(self, number: int, wizard_id: int | None) -> bool:
        thing = self.get(number)
        if not isinstance(thing, BouncingThing):
            return False
        if wizard_id is None:
            self._carriers.pop(number, None)
            thing.carrier = NOBODY
        elif wizard := self._world.wizards.get(wizard_id):
            self._carriers[number], thing.carrier = wizard, wizard_id
            thing.place(wizard.x, wizard.y)
        else:
            return False
        return True
