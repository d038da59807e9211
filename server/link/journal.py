"""What has changed in a world, and when. A snapshot carries all that is newer than the last one its client used.

State is kept under a key, and a newer row replaces an older one. So however far a client falls behind, the journal
holds one row for each wizard, entity, thing and tile, and a client costs only the tick that it has acknowledged.
"""

import sys
from collections import deque
from collections.abc import Hashable
from typing import Final

from shared.sim.units import ticks
from shared.wire.rows import AGO

SPARK_TICKS: Final = ticks(0.5)
"""A flash or a sound that would come later than this is not worth showing."""
MOST_SPARK_BYTES: Final = 2000
"""In one snapshot. Beyond this the older ones are left out, rather than hold up the state."""
REPORT_TICKS: Final = ticks(30)
"""For an event that tells a player something, such as a death."""
MOST_BYTES_BY_DATAGRAM: Final = 7000
"""Every entity and thing at once fits in this. With the wizards' rows it is still within MAX_PARTS."""


class Journal:
    def __init__(self) -> None:
        self.tick = 0
        self._rows: dict[Hashable, tuple[int, bytes, bool]] = {}
        """Oldest first, with their tick and whether they are sparks."""
        self._sparks: deque[tuple[int, str]] = deque()
        self._reports: deque[tuple[int, str]] = deque()
        """The keys of the events that are still in it, which say when each ends."""
        self._answers: dict[int, bytes | None] = {}

    def turn_to(self, tick: int) -> None:
        """The rows put from now on are of this snapshot."""
        self.tick, self._answers = tick, {}
        while self._sparks and self._sparks[0][0] <= tick:
            del self._rows[self._sparks.popleft()]
        while self._reports and self._reports[0][0] <= tick:
            del self._rows[self._reports.popleft()]

    def put(self, key: Hashable, row: bytes) -> None:
        self._rows.pop(key, None)
        self._rows[key] = self.tick, row, False

    def remove(self, key: Hashable) -> None:
        self._rows.pop(key, None)

    def add_events(self, sparks: bytes, reports: bytes) -> None:
        """At most once a snapshot."""
        if sparks:
            self._sparks.append((self.tick + SPARK_TICKS, "sparks"))
            self._rows[self._sparks[-1]] = self.tick, sparks, True
        if reports:
            self._reports.append((self.tick + REPORT_TICKS, "reports"))
            self._rows[self._reports[-1]] = self.tick, reports, False

    def since(self, baseline: int) -> bytes | None:
        """None if they are more than datagrams should carry. Those who are equally far behind share one answer."""
        if baseline not in self._answers:
            self._answers[baseline] = self._gather(baseline, MOST_BYTES_BY_DATAGRAM)
        return self._answers[baseline]

    def all_since(self, baseline: int) -> bytes:
        return self._gather(baseline, sys.maxsize) or b""

    def _gather(self, baseline: int, most_bytes: int) -> bytes | None:
        newest_first: list[bytes] = []
        group_tick, spark_bytes = self.tick, 0
        for tick, row, are_sparks in reversed(self._rows.values()):
            if tick <= baseline:
                break
            if are_sparks and (spark_bytes := spark_bytes + len(row)) > MOST_SPARK_BYTES:
                continue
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
