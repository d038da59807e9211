"""Your cooldowns and statuses. They change rarely, so they ride in snapshots as events, until they are acknowledged."""

from typing import NamedTuple, NewType

from shared.sim.spell import SLOTS
from shared.sim.wizard import Status, Wizard

LowTick = NewType("LowTick", int)
"""The low 16 bits of a world's tick."""

_FURTHEST_TICKS = 30_000
"""Within half of what a LowTick counts to, and beyond any cooldown."""


class TimerSet(NamedTuple):
    timer: int
    """A slot, or a status after the slots."""
    ends: LowTick


class SentTimers:
    """What one client has been told."""

    def __init__(self) -> None:
        self.ready_ticks = [0] * len(SLOTS)
        self.statuses: dict[Status, int] = {}

    def changes(self, wizard: Wizard, tick: int) -> list[TimerSet]:
        before, after = _by_timer(self.ready_ticks, self.statuses), _by_timer(wizard.ready_ticks, wizard.statuses)
        self.ready_ticks, self.statuses = wizard.ready_ticks.copy(), wizard.statuses.copy()
        return [
            TimerSet(timer, LowTick(min(max(ends, tick), tick + _FURTHEST_TICKS) & 0xFFFF))
            for timer, (old, ends) in enumerate(zip(before, after, strict=True))
            if old != ends and max(old, ends) > tick
        ]


class KnownTimers:
    """What a client has been told."""

    def __init__(self) -> None:
        self._ends: dict[int, int] = {}

    def set(self, event: TimerSet, tick: int) -> None:
        self._ends[event.timer] = tick + (event.ends - tick + 0x8000 & 0xFFFF) - 0x8000

    def cooldown_ticks(self, tick: int) -> list[int]:
        return [max(0, self._ends.get(slot, 0) - tick) for slot in range(len(SLOTS))]

    def status_ticks(self, tick: int) -> dict[Status, int]:
        ends = {status: self._ends.get(len(SLOTS) + status, 0) for status in Status}
        return {status: at - tick for status, at in ends.items() if at > tick}


def _by_timer(ready_ticks: list[int], statuses: dict[Status, int]) -> list[int]:
    return ready_ticks + [statuses.get(status, 0) for status in Status]
