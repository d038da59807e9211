"""The server's UDP socket.

Inputs are only used on a tick, and waking for each datagram costs more than handling it. So the socket is emptied once
a tick, and the event loop watches it only while so much arrives that the kernel's buffer might overflow in between.

Datagrams are read in one go and sent in one go. Going to and fro between the kernel and the game keeps the CPU's caches
cold for both.
"""

import asyncio
import socket
import time
from typing import Any

from server.hub.hub import Hub
from shared.wire.sealing import MAX_DATAGRAM_BYTES

_BUSY_DATAGRAMS_A_TICK = 120
"""Linux's default buffer holds about 250 small ones."""
_MOST_AT_ONCE = 400
"""So that a flood cannot keep the loop from a tick."""
_BUFFER_BYTES = 1024 * 1024


class Datagrams:
    def __init__(self, hub: Hub, udp: socket.socket) -> None:
        self._hub, self._counts, self._socket = hub, hub.counts, udp
        self._loop = asyncio.get_running_loop()
        self._since_tick = 0
        self._tick_at = 0.0
        self._watched = False
        self._outbox: list[tuple[bytes, Any]] = []
        udp.setblocking(False)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)

    def send(self, datagram: bytes, address: Any) -> None:
        """It leaves with the next `flush`."""
        self._outbox.append((datagram, address))

    def flush(self) -> None:
        send, counts = self._socket.sendto, self._counts
        for datagram, address in self._outbox:
            try:  # noqa: SIM105 (a context manager costs as much as the rest of the call)
                counts.udp_bytes_out += send(datagram, address)
            except OSError:
                pass  # A full buffer or a missing route is one more lost datagram.
        self._outbox.clear()

    def close(self) -> None:
        self._loop.remove_reader(self._socket.fileno())
        self._socket.close()

    def read_for_tick(self, now: float) -> None:
        if now == self._tick_at:
            return  # An empty tick runs right after the one before.
        self._tick_at = now
        self._read(now)
        busy, self._since_tick = self._since_tick > _BUSY_DATAGRAMS_A_TICK, 0
        if busy and not self._watched:
            self._loop.add_reader(self._socket.fileno(), lambda: self._read(time.perf_counter()))
        elif self._watched and not busy:
            self._loop.remove_reader(self._socket.fileno())
        self._watched = busy

    def _read(self, now: float) -> None:
        receive, arrived = self._socket.recvfrom, []
        for _ in range(_MOST_AT_ONCE):
            try:
                arrived.append(receive(MAX_DATAGRAM_BYTES + 1))
            except BlockingIOError:
                break
            except OSError:
                continue  # Windows reports an oversized datagram, and an earlier one that bounced, as errors.
        self._since_tick += len(arrived)
        take, counts = self._hub.receive_udp, self._counts
        for datagram, address in arrived:
            counts.udp_bytes_in += len(datagram)
            take(datagram, address, now)
