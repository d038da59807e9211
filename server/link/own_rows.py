"""The rows that only one client is sent: what it needs to predict a wizard of its own, and which world it is in."""

from math import hypot
from typing import Final

from shared.sim.spell import SLOTS
from shared.sim.units import NOBODY
from shared.sim.wizard import Status, Wizard
from shared.wire.fine_place import fine_place
from shared.wire.rows import FIRST_CHARM_TIMER, IN_WORLD, OWN_BODY, OWN_PUSH, OWN_TIMER

_FURTHEST_TICKS: Final = 30_000
"""Within half of what a LowTick counts to, and beyond any cooldown."""
_FASTEST_TILES_PER_S: Final = 127.0
"""Pushes can add up to more than a row holds. No wizard goes a quarter as fast, so little is lost by capping them."""
_NO_CHARMS: dict[int, int] = {}


class OwnRows:
    """For one wizard in one world. Like a `Journal`, it repeats a timer until a snapshot that held it has been used."""

    def __init__(self, began_tick: int) -> None:
        self._ready_ticks = [0] * len(SLOTS)
        self._statuses: dict[Status, int] = {}
        self._charm_ticks: dict[int, int] = {}
        self._unacknowledged: dict[int | None, tuple[int, bytes]] = {None: (began_tick, IN_WORLD.pack(began_tick))}
        """By timer, with the tick that each was set on."""

    def since(self, baseline: int, wizard: Wizard | None, tick: int, world_tick: int) -> bytes:
        if wizard is None:
            packed = b""
        else:
            packed = OWN_BODY.pack(wizard.id, fine_place(wizard.x, wizard.y), wizard.vx, wizard.vy)
            if wizard.pushes:
                packed += _pack_pushes(wizard)
            charm_ticks = wizard.charms.ready_ticks if wizard.charms else _NO_CHARMS
            if (
                wizard.ready_ticks != self._ready_ticks
                or wizard.statuses != self._statuses
                or charm_ticks != self._charm_ticks
            ):
                self._note_timers(wizard, charm_ticks, tick, world_tick)
        if self._unacknowledged:
            self._unacknowledged = {key: set_on for key, set_on in self._unacknowledged.items() if set_on[0] > baseline}
            packed = b"".join([row for _, row in self._unacknowledged.values()]) + packed
        return packed

    def _note_timers(self, wizard: Wizard, charm_ticks: dict[int, int], tick: int, world_tick: int) -> None:
        before = _by_timer(self._ready_ticks, self._statuses, self._charm_ticks)
        after = _by_timer(wizard.ready_ticks, wizard.statuses, charm_ticks)
        self._charm_ticks = charm_ticks.copy()
        self._ready_ticks, self._statuses = wizard.ready_ticks.copy(), wizard.statuses.copy()
        for timer in before | after:
            old, ends = before.get(timer, 0), after.get(timer, 0)
            if old != ends and max(old, ends) > world_tick:
                ends = min(max(ends, world_tick), world_tick + _FURTHEST_TICKS)
                self._unacknowledged[timer] = tick, OWN_TIMER.pack(wizard.id, timer, ends)


def _by_timer(ready_ticks: list[int], statuses: dict[Status, int], charm_ticks: dict[int, int]) -> dict[int, int]:
    timers = dict(enumerate(ready_ticks)) | {len(SLOTS) + status: ends for status, ends in statuses.items()}
    return timers | {FIRST_CHARM_TIMER + code: ends for code, ends in charm_ticks.items()}


def _pack_pushes(wizard: Wizard) -> bytes:
    """Prediction need only tell your own pushes from the rest, and the rest all decay alike, so they go as one."""
    packed, vx, vy, decay_per_s = b"", 0.0, 0.0, 0.0
    for push in wizard.pushes:
        if push.owner == wizard.id:
            own_vx, own_vy = _capped(push.vx, push.vy)
            packed += OWN_PUSH.pack(push.owner, own_vx, own_vy, push.decay_per_s)
        else:
            vx += push.vx
            vy += push.vy
            decay_per_s = push.decay_per_s
    if not decay_per_s:
        return packed
    if hypot(vx, vy) > _FASTEST_TILES_PER_S:
        vx, vy = _capped(vx, vy)
    return packed + OWN_PUSH.pack(NOBODY, vx, vy, decay_per_s)


def _capped(vx: float, vy: float) -> tuple[float, float]:
    excess = max(1.0, hypot(vx, vy) / _FASTEST_TILES_PER_S)
    return vx / excess, vy / excess
