"""A thing that a mode is played for. It starts at the heart, and goes back there whenever it is lost."""

import math

from maps.shrinking import heart_point
from maps.tiles import GROUND, Tile
from server.match.round import Round
from shared.sim.things.bouncing import Bouncing
from shared.sim.units import NOBODY, ticks
from shared.wire.display import Marker

STRANDED_S = 15
"""After lying this long it is taken to be out of everyone's reach."""
_SINKING_TILES_PER_S = 3


class Prize:
    def __init__(self, round_: Round, key: str) -> None:
        self._world = world = round_.world
        self._heart = heart_point(world.terrain.arena)
        self.thing = round_.island.book.kind(key, Bouncing).make(*self._heart)
        self._lain_ticks = 0
        world.add_thing(self.thing)

    @property
    def marker(self) -> Marker:
        return Marker("thing", self.thing.id)

    def bring_home(self) -> None:
        self.thing.place(*self._heart)
        self.thing.owner = self.thing.carrier = NOBODY

    def fetch_if_lost(self) -> None:
        """Call it every tick. It skims over lava while it is fast, but the void takes it at once."""
        thing = self.thing
        if thing.carrier != NOBODY or math.dist((thing.x, thing.y), self._heart) < thing.radius:
            self._lain_ticks = 0
            return
        self._lain_ticks = 0 if thing.speed else self._lain_ticks + 1
        ground = self._world.terrain.at(thing.x, thing.y)
        sinks = ground == Tile.VOID or (ground not in GROUND and thing.speed < _SINKING_TILES_PER_S)
        if sinks or self._lain_ticks > ticks(STRANDED_S):
            thing.show_hit(self._world, thing.x, thing.y)
            self.bring_home()
            thing.show_hit(self._world, thing.x, thing.y)
