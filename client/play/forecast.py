"""What prediction expects of the coming snapshots. One that bears it out needs no replay, which is most of its cost.

A replay can only come out otherwise if it starts otherwise. So this compares all that `Prediction` restores from a
snapshot: the wizards' motion with what was predicted for that input, and the rest with what the last replay took.
"""

import math
from collections.abc import Container, Mapping

from shared.sim.wizard import Wizard
from shared.sim.world import World
from shared.wire.messages import SeatState
from shared.wire.snapshot import OwnState, Snapshot

_SAME_TILES, _SAME_TILES_PER_S = 0.001, 0.01
"""A little more than the rounding of a snapshot's numbers."""

_Motion = tuple[tuple[float, float], list[float]]
"""A place; then the velocity and the pushes."""


class Forecast:
    def __init__(
        self, world: World, snapshot: Snapshot, seats: Mapping[int, SeatState], spells_with_stand_ins: Container[int]
    ) -> None:
        """For the replay that starts from this snapshot."""
        self._world, self._spells_with_stand_ins = world, spells_with_stand_ins
        self._premises = self._premises_of(snapshot, seats)
        self._motions: dict[int, dict[int, _Motion]] = {}
        """By input, and by wizard."""
        self._has_ended = False

    def note(self, input_number: int) -> None:
        """After that input's step."""
        if not self._has_ended:
            self._motions[input_number] = {number: _motion_of(it) for number, it in self._world.wizards.items()}

    def end(self) -> None:
        """For a step that did what only a replay can check, such as a cast."""
        self._has_ended = True

    def miss_tiles(self, snapshot: Snapshot, seats: Mapping[int, SeatState]) -> float | None:
        """How far off it was, if that is next to nothing and all else is as it was. Otherwise None."""
        expected = self._motions.get(snapshot.applied_input)
        if expected is None or expected.keys() != snapshot.own.keys():
            return None
        worst = 0.0
        for number, (place, speeds) in expected.items():
            real_place, real_speeds = _motion_of(snapshot.own[number])
            worst = max(worst, math.dist(place, real_place))
            if len(speeds) != len(real_speeds) or math.dist(speeds, real_speeds) > _SAME_TILES_PER_S:
                return None
        self._motions = {number: it for number, it in self._motions.items() if number > snapshot.applied_input}
        return worst if worst <= _SAME_TILES and self._premises_of(snapshot, seats) == self._premises else None

    def _premises_of(self, snapshot: Snapshot, seats: Mapping[int, SeatState]) -> object:
        tick, terrain = snapshot.world_tick, self._world.terrain
        timers = [
            [(timer, tick + left) for timer, left in timers if left]
            for own in snapshot.own.values()
            for timers in (enumerate(own.cooldown_ticks), own.status_ticks.items(), own.charm_ticks.items())
        ]
        stand_ins = [(row.id, row.spell) for row in snapshot.entities if row.spell in self._spells_with_stand_ins]
        ground = terrain.melted, terrain.edits.copy()
        return tick - snapshot.applied_input, seats, timers, stand_ins, snapshot.things, ground


def _motion_of(it: Wizard | OwnState) -> _Motion:
    speeds = [it.vx, it.vy]
    for push in it.pushes:
        speeds += push.vx, push.vy
    return (it.x, it.y), speeds
