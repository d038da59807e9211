"""How far a client's reading lags behind what it has been sent over TCP.

The kernel would take minutes of snapshots without complaint, so only the client's own count of bytes can tell.
"""

import math
from collections.abc import Callable

BACKLOG_S = 0.25
MOST_UNREAD_BYTES = 64 * 1024
"""More than a Welcome. Beyond this, no snapshot is sent, and only the newest of the room's states is kept."""


class TcpFlow:
    def __init__(self, send: Callable[[bytes], None]) -> None:
        self.low_bytes_read = 0
        """The low 32 bits of the client's count."""
        self._send = send
        self._sent = self._read = self._backlog_end = 0
        self._timed: tuple[int, float] | None = None
        """A count of bytes sent that the client has yet to reach, and since when."""
        self._round_trip_s = math.inf
        """The shortest yet, since a longer one may be the very backlog that it is there to notice."""
        self._held_state = b""

    def send(self, data: bytes) -> None:
        self._sent += len(data)
        self._send(data)

    def send_state(self, data: bytes) -> None:
        """For a message that makes those of its kind before it needless."""
        if self._sent - self._read > MOST_UNREAD_BYTES:
            self._held_state = data
        else:
            self._held_state = b""
            self.send(data)

    def has_room(self, now: float) -> bool:
        """For a snapshot, which a backlog would make stale. Once there is one, all of it must clear first."""
        patience_s = BACKLOG_S + (self._round_trip_s if self._round_trip_s < math.inf else 0)
        is_late = self._timed is not None and now - self._timed[1] > patience_s
        if self._read >= self._backlog_end and (is_late or self._sent - self._read > MOST_UNREAD_BYTES):
            self._backlog_end = self._sent
        return self._read >= self._backlog_end

    def send_snapshot(self, data: bytes, now: float) -> None:
        self.send(data)
        self._timed = self._timed or (self._sent, now)

    def client_reported(self, low_bytes_read: int, now: float) -> None:
        read = self._sent - (self._sent - low_bytes_read & 0xFFFF_FFFF)
        if read <= self._read:
            return
        self._read, self.low_bytes_read = read, low_bytes_read
        if self._timed and read >= self._timed[0]:
            self._round_trip_s, self._timed = min(self._round_trip_s, now - self._timed[1]), None
        if self._held_state:
            self.send_state(self._held_state)
