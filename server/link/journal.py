"""What has changed in a world, and when. A snapshot carries all that is newer than the last one its client used.

State is kept under a key, and a newer row replaces an older one. So however far a client falls behind, the journal
holds one row for each wizard, entity, thing and tile, and a client costs only the tick that it has acknowledged.
"""

import sys
from collections import deque
from collections.abc import Hashable

from shared.sim.units import ticks
from shared.wire.rows import AGO

SPARK_TICKS = ticks(0.5)
"""A flash or a sound that would come later than this is not worth showing."""
REPORT_TICKS = ticks(30)
"""For an event that tells a player something, such as a death."""
MOST_BYTES_BY_DATAGRAM = 7000
"""Every entity and thing at once fits in this. With the wizards' rows it is still within MAX_PARTS."""


class Journal:
    def __init__(self) -> None:
        self.tick = 0
        self._rows: dict[Hashable, tuple[int, bytes]] = {}
        """Oldest first."""
        self._events: dict[int, deque[tuple[int, int]]] = {SPARK_TICKS: deque(), REPORT_TICKS: deque()}
        """Their keys, by how long they last."""
        self._answers: dict[int, bytes | None] = {}

    def turn_to(self, tick: int) -> None:
        """The rows put from now on are of this snapshot."""
        self.tick = tick
        self._answers.clear()
        for keys in self._events.values():
            while keys and keys[0][0] <= tick:
                del self._rows[keys.popleft()]

    def put(self, key: Hashable, row: bytes) -> None:
        self._rows.pop(key, None)
        self._rows[key] = self.tick, row

    def remove(self, key: Hashable) -> None:
        self._rows.pop(key, None)

    def add_events(self, rows: bytes, lasts_ticks: int) -> None:
        """At most once a snapshot for each lifetime."""
        key = self.tick + lasts_ticks, lasts_ticks
        self._events[lasts_ticks].append(key)
        self._rows[key] = self.tick, rows

    def since(self, baseline: int) -> bytes | None:
        """None if they are more than datagrams should carry. Those who are equally far behind share one answer."""
        if baseline not in self._answers:
            self._answers[baseline] = self._gather(baseline, MOST_BYTES_BY_DATAGRAM)
        return self._answers[baseline]

    def all_since(self, baseline: int) -> bytes:
        return self._gather(baseline, sys.maxsize) or b""

    def _gather(self, baseline: int, most_bytes: int) -> bytes | None:
        newest_first: list[bytes] = []
        group_tick = self.tick
        for tick, row in reversed(self._rows.values()):
            if tick <= baseline:
                break
            if tick != group_tick:
                if newest_first:
                    newest_first.append(AGO.pack(self.tick - group_tick))
                    most_bytes -= AGO.size
                group_tick = tick
            newest_first.append(row)
            most_bytes -= len(row)
            if most_bytes < 0:
                return None
        if group_tick != self.tick:
            newest_first.append(AGO.pack(self.tick - group_tick))
        newest_first.reverse()
        return b"".join(newest_first)
