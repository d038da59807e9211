"""Things are drawn where they are at your predicted time, so that your own touch answers at once.

Those that bounce, and your own ghost, are put into the predicting world and replayed with your inputs. The others are
only carried on in a straight line. Either way, the difference that a snapshot makes is eased away.
"""

import math
from collections.abc import Container
from dataclasses import dataclass

from client.play.guesses import Guesses
from shared.sim.events import ThingHit
from shared.sim.spellbook import Spellbook
from shared.sim.things.bouncing import Bouncing, BouncingThing
from shared.sim.things.haunting import Haunting
from shared.sim.things.sliding import Sliding
from shared.sim.things.thing import Kind, Thing
from shared.sim.units import TICK_S
from shared.sim.world import World
from shared.wire.news import Snapshot
from shared.wire.snapshot import ThingRow

_EASE_S = 0.07
_SNAP_TILES = 5.0
_MOST_LEAD_TICKS = 24
_MOST_PREDICTED = 8
_HIT_TILES_PER_S = 2.5
"""A change of velocity from one frame to the next that is worth a thump."""
_HIT_EVERY_S = 0.12


@dataclass(slots=True)
class _Track:
    row: ThingRow
    predicted: Thing[Kind] | None
    first_tick: int
    error: complex = 0j
    shown_velocity: complex = 0j
    quiet_s: float = 0


def is_a_thump(velocity_before: complex, velocity: complex) -> bool:
    return abs(velocity - velocity_before) > _HIT_TILES_PER_S and abs(velocity) > 0


class Things:
    def __init__(self, world: World, book: Spellbook) -> None:
        self.last_miss_tiles = 0.0
        self._world, self._book = world, book
        self._tracks: dict[int, _Track] = {}
        self._shown_at: dict[int, complex] = {}
        self._snapshot: Snapshot | None = None
        self._guesses: Guesses | None = None
        self._ticks_ahead = 0
        self._own_thing_ticks: dict[int, int] = {}

    @property
    def spent_bolts(self) -> set[int]:
        return self._guesses.spent_bolts if self._guesses else set()

    def age_s(self, thing_id: int) -> float:
        """Since it was first seen, at your predicted time."""
        return (self._world.tick - self._tracks[thing_id].first_tick) * TICK_S

    def since_own_thing_s(self, wizard_id: int) -> float:
        """Since your ghost, or its latest puff, appeared. That is when its wait for the next puff began."""
        return (self._world.tick - self._own_thing_ticks.get(wizard_id, 0)) * TICK_S

    def after_step(self) -> None:
        self._ticks_ahead += 1
        if self._guesses:
            self._guesses.advance(self._world, self._bouncing())

    def restore(self, snapshot: Snapshot, mine: Container[int]) -> None:
        """Before your inputs are replayed."""
        old, world = self._tracks, self._world
        self._shown_at = {number: self._place_of(track) for number, track in old.items()}
        self._tracks, self._ticks_ahead = {}, 0
        for thing in world.things:
            thing.gone = True
        world.sweep_up_things()
        for row in snapshot.things:
            track = old.get(row.id)
            if track is None or track.row.kind != row.kind:
                track = _Track(row, None, snapshot.world_tick, shown_velocity=complex(row.vx, row.vy))
                self._shown_at.pop(row.id, None)
                if row.carrier in mine:
                    self._own_thing_ticks[row.carrier] = snapshot.world_tick
            track.row, track.predicted = row, self._predict(row, mine)
            self._tracks[row.id] = track
        self._guesses = Guesses(snapshot, self._snapshot, self._book, mine) if self._bouncing() else None
        self._snapshot = snapshot

    def settle(self) -> None:
        """After they have been replayed."""
        self.last_miss_tiles = 0
        for number in self._shown_at.keys() & self._tracks.keys():
            track = self._tracks[number]
            miss = self._shown_at[number] - self._place_of(track)
            self.last_miss_tiles = max(self.last_miss_tiles, abs(miss))
            track.error = track.error + miss if abs(track.error + miss) < _SNAP_TILES else 0j

    def rows(self, tick_share: float, elapsed_s: float) -> tuple[list[ThingRow], list[ThingHit]]:
        """Also gives the hits that show in this frame. The server sends none for a thing that is predicted."""
        rows, hits, kept = [], [], math.exp(-elapsed_s / _EASE_S)
        for track in self._tracks.values():
            moving = track.predicted or track.row
            velocity = complex(moving.vx, moving.vy)
            track.error *= kept
            pace = track.predicted.pace if track.predicted else 1
            place = self._place_of(track) + velocity * pace * tick_share * TICK_S + track.error
            rows.append(track.row._replace(x=place.real, y=place.imag, vx=velocity.real, vy=velocity.imag))
            track.quiet_s += elapsed_s
            was_hit = is_a_thump(track.shown_velocity, velocity)
            if isinstance(track.predicted, BouncingThing) and was_hit and track.quiet_s > _HIT_EVERY_S:
                track.quiet_s = 0
                hits.append(ThingHit(track.row.kind, place.real, place.imag))
            track.shown_velocity = velocity
        return rows, hits

    def _bouncing(self) -> list[BouncingThing]:
        return [thing for thing in self._world.things if isinstance(thing, BouncingThing)]

    def _predict(self, row: ThingRow, mine: Container[int]) -> Thing[Kind] | None:
        kind, world = self._book.things[row.kind], self._world
        is_my_ghost = isinstance(kind, Haunting) and row.carrier in mine
        if not (is_my_ghost or isinstance(kind, Bouncing)) or len(world.things) >= _MOST_PREDICTED:
            return None
        thing = kind.make(row.x, row.y)
        thing.vx, thing.vy, thing.carrier = row.vx, row.vy, row.carrier
        world.add_thing(thing)
        return thing

    def _place_of(self, track: _Track) -> complex:
        if track.predicted:
            return complex(track.predicted.x, track.predicted.y)
        row, seconds = track.row, min(self._ticks_ahead, _MOST_LEAD_TICKS) * TICK_S
        dx, dy = row.vx * seconds, row.vy * seconds
        is_stopped_by_walls = (dx or dy) and isinstance(self._book.things[row.kind], Sliding)
        wall = self._world.props.first_barrier(row.x, row.y, dx, dy) if is_stopped_by_walls else None
        return complex(row.x, row.y) + complex(dx, dy) * (wall.share if wall else 1)
