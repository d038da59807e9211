"""What a replay is made of. Each moment is whole, so any of them can be shown without those before it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from maps.model import Arena
from shared.sim.events import Event, TileChanged
from shared.sim.makeover import Makeover
from shared.wire.messages import Choices, Highlight, RoomState
from shared.wire.snapshot import EntityRow, ThingRow, WizardRow

LONGEST_STEP_TICKS = 30
"""From one moment to the next. A longer wait, as when the link has failed, is cut down to this."""
MOST_TILE_CHANGES = 1024


class RoundMap(NamedTuple):
    number: int
    """It tells two rounds on one map apart."""
    arena: Arena
    makeover: Makeover


class Standing(NamedTuple):
    """All that changes rarely. Moments share one until any of it does."""

    room: RoomState
    choices: Choices
    """For the words that describe the mode and the twists."""
    own: tuple[int, ...]
    """The wizards of whoever recorded it. A server has none."""


class Age(NamedTuple):
    """Of a thing that gives a warning before it acts."""

    id: int
    ticks: int


class Moment(NamedTuple):
    tick: int
    """On the replay's clock, which leaves out pauses and shops."""
    world_tick: int
    progress: int
    map: RoundMap
    tiles: bytes
    """With what spells have done to them, but before any crumbling. Moments share them until one changes."""
    standing: Standing
    wizards: Sequence[WizardRow]
    entities: Sequence[EntityRow]
    things: Sequence[ThingRow]
    ages: Sequence[Age]
    events: Sequence[Event]
    """Since the moment before. Changes of tiles are not among them, since `tiles` tells those."""
    highlights: Sequence[Highlight]


class Reel(Protocol):
    """Moments in order, in a file or in memory. There is at least one."""

    @property
    def first_tick(self) -> int: ...

    @property
    def last_tick(self) -> int: ...

    def moments_from(self, tick: float) -> Iterator[Moment]:
        """It begins with the last one that is not after the tick, or else with the first."""


class ShortReel:
    def __init__(self, moments: Sequence[Moment]) -> None:
        self._moments = moments
        self.first_tick, self.last_tick = moments[0].tick, moments[-1].tick

    def moments_from(self, tick: float) -> Iterator[Moment]:
        first = bisect_right(self._moments, tick, key=lambda moment: moment.tick) - 1
        return iter(self._moments[max(0, first) :])


def edited(tiles: bytes, width: int, changes: Sequence[TileChanged]) -> bytes:
    grid = bytearray(tiles)
    for x, y, tile in changes:
        grid[y * width + x] = tile
    return bytes(grid)


def tile_changes(before: bytes, after: bytes, width: int) -> list[TileChanged] | None:
    """None if there are too many to go through one by one."""
    changed = np.flatnonzero(np.frombuffer(before, np.uint8) != np.frombuffer(after, np.uint8))
    if len(changed) > MOST_TILE_CHANGES:
        return None
    return [TileChanged(index % width, index // width, after[index]) for index in changed.tolist()]
