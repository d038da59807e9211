"""The thin adapter between the operating system's sockets and the hub."""

import asyncio
import contextlib
import errno
import logging
import random
import socket
import ssl
import time
import weakref
from collections.abc import AsyncIterator, Callable
from typing import cast

from server.admission.arrivals import Arrival, Arrivals
from server.admission.origin import TUNNEL, origin_of
from server.hub.hub import Hub
from server.link.link import Link
from server.net.datagrams import Datagrams
from server.net.ticker import Ticker
from shared.base.errors import UserError
from shared.net.address import Address
from shared.wire.messages import Cause

log = logging.getLogger(__name__)

HANDSHAKES_PER_S = 200
"""Each costs a millisecond or two, so a crowd is let in one by one, between ticks."""
MOST_UNSENT_BYTES = 1024 * 1024
"""Room for the largest map and all its changed tiles, however slowly a client reads them."""

_BACKLOG = 1024
_CLOSE_S = 1.0
_FREE_PORT_TRIES = 40
_DYNAMIC_PORTS = range(49152, 65536)


class _Stream(asyncio.Protocol):
    """One client's TLS stream, and its `Transport`."""

    def __init__(self, hub: Hub, udp: Datagrams, ticker: Ticker, origin: str) -> None:
        self.link: Link | None = None
        self.settled = asyncio.Event()
        """It has a seat, or it is gone."""
        self._hub, self._counts = hub, hub.counts
        self.send_udp = udp.send
        self._ticker, self._origin = ticker, origin
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._tcp = cast(asyncio.Transport, transport)
        self._ticker.wake()
        self.link = self._hub.connect(self, time.perf_counter(), self._origin)

    def data_received(self, data: bytes) -> None:
        assert self.link
        self._counts.tcp_bytes_in += len(data)
        self._hub.receive_tcp(self.link, data, time.perf_counter())
        if self._hub.is_seated(self.link):
            self.settled.set()

    def connection_lost(self, exc: Exception | None) -> None:
        if self.link:
            self._hub.drop(self.link, "The connection was lost.")
        if self._deadline:
            self._deadline.cancel()
        # The link and this refer to each other, which would keep their TLS buffers until a full garbage collection.
        self.link = self._deadline = None

    def send_tcp(self, data: bytes) -> None:
        if self._tcp.is_closing():
            return
        self._counts.tcp_bytes_out += len(data)
        self._tcp.write(data)
        if self._tcp.get_write_buffer_size() > MOST_UNSENT_BYTES:
            self._tcp.abort()

    def close(self) -> None:
        self.settled.set()
        if not self._tcp.is_closing():
            self._tcp.close()
            # A polite close waits for the other end to read, which it may never do.
            self._deadline = asyncio.get_running_loop().call_later(_CLOSE_S, self._tcp.abort)


class _Acceptor:
    """Looks after a connection from its first moment until it has a seat. A silent one costs only its socket."""

    def __init__(self, hub: Hub, udp: Datagrams, ticker: Ticker, context: ssl.SSLContext) -> None:
        self._hub, self._udp, self._ticker, self._context = hub, udp, ticker, context
        self._arrivals = Arrivals(lambda: hub.admission.limits)
        self._turn = asyncio.Lock()
        self.tunnelled = weakref.WeakValueDictionary[int, _Stream]()
        """By the port that they come from."""

    async def accept_forever(self, listener: socket.socket, *, tunnelled: bool) -> None:
        loop = asyncio.get_running_loop()
        async with asyncio.TaskGroup() as greetings:
            while True:
                try:
                    client, address = await loop.sock_accept(listener)
                except OSError as error:
                    log.warning("cannot accept a connection: %s", error.strerror)
                    await asyncio.sleep(0.1)
                else:
                    greetings.create_task(self._greet(client, address, tunnelled=tunnelled))
                    await asyncio.sleep(0)  # A flood of connections must not keep the loop from a tick.

    async def _greet(self, client: socket.socket, address: tuple[str, int], *, tunnelled: bool) -> None:
        loop = asyncio.get_running_loop()
        origin = TUNNEL if tunnelled else origin_of(address[0])
        stream = _Stream(self._hub, self._udp, self._ticker, origin)
        if tunnelled:
            self.tunnelled[address[1]] = stream
        patience = asyncio.timeout(self._hub.admission.limits.join_seconds)
        cause: Cause = "too_slow"

        def crowd_out() -> None:
            nonlocal cause
            if not patience.expired():
                cause = "crowded_out"
                patience.reschedule(loop.time())

        arrival = Arrival(origin, crowd_out)
        try:
            with contextlib.ExitStack() as until_tls:
                until_tls.enter_context(client)
                async with patience:
                    self._arrivals.add(arrival)
                    if not await _speaks(client):
                        return
                    arrival.has_spoken = True
                    async with self._turn:
                        await asyncio.sleep(1 / HANDSHAKES_PER_S)
                    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    until_tls.pop_all()
                    await loop.connect_accepted_socket(lambda: stream, client, ssl=self._context)
                    await stream.settled.wait()
        except TimeoutError:
            self._turn_away(stream, cause)
        except OSError:
            self._turn_away(stream, "protocol")
        except Exception:  # Left to its task group, it would end all accepting.
            log.exception("a connection failed")
        finally:
            self._arrivals.discard(arrival)

    def _turn_away(self, stream: _Stream, cause: Cause) -> None:
        """Before TLS is up there is no way to tell it why."""
        if stream.settled.is_set():
            return
        if stream.link is None:
            self._hub.counts.refusals[cause] += 1
        else:
            reason = "Too many are joining at once." if cause == "crowded_out" else "Your game took too long to join."
            self._hub.refuse(stream.link, f"{reason} Please try again.", cause)


async def _speaks(client: socket.socket) -> bool:
    """Waits for its first byte, and leaves that for TLS to read. False if it hangs up without one."""
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(client.fileno(), readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(client.fileno())
    return bool(client.recv(1, socket.MSG_PEEK))


class Listener:
    """The server's open port and, once there is a tunnel, the loopback port that its guests come out at."""

    def __init__(self, hub: Hub, acceptor: _Acceptor, ticker: Ticker, tcp: socket.socket) -> None:
        self.ticker = ticker
        """Run it, or nothing is read and no room steps."""
        self._hub, self._acceptor = hub, acceptor
        self._accepting: dict[socket.socket, asyncio.Task[None]] = {}
        self._tunnel_address: Address | None = None
        self.address = self._accept_on(tcp, tunnelled=False)

    def tunnel_address(self) -> Address:
        """A port of its own, or its guests would pass for loopback, which has no limits."""
        if self._tunnel_address is None:
            tcp = socket.create_server(("127.0.0.1", 0), backlog=_BACKLOG)
            self._tunnel_address = self._accept_on(tcp, tunnelled=True)
        return self._tunnel_address

    def locate_tunnelled(self, port: int, host: str) -> None:
        stream = self._acceptor.tunnelled.get(port)
        if stream and stream.link:
            self._hub.locate(stream.link, origin_of(host))

    async def aclose(self) -> None:
        for tcp, accepting in self._accepting.items():
            accepting.cancel()
            await asyncio.wait([accepting])
            tcp.close()

    def _accept_on(self, tcp: socket.socket, *, tunnelled: bool) -> Address:
        tcp.setblocking(False)
        self._accepting[tcp] = asyncio.create_task(self._acceptor.accept_forever(tcp, tunnelled=tunnelled))
        return Address(*tcp.getsockname()[:2])


@contextlib.asynccontextmanager
async def listening(
    hub: Hub,
    host: str | None,
    port: int,
    context: ssl.SSLContext,
    farewell: str = "The server is shutting down.",
    cause: Cause = "shutdown",
    note_tick_s: Callable[[float], None] = lambda seconds: None,
) -> AsyncIterator[Listener]:
    """Serves TCP and UDP on one port number. With no host, on all addresses."""
    tcp, udp_socket = bind(host, port)
    udp = Datagrams(hub, udp_socket)

    def tick(now: float) -> None:
        began = time.perf_counter()
        udp.read_for_tick(now)
        hub.tick(now)
        udp.flush()
        note_tick_s(time.perf_counter() - began)

    ticker = Ticker(tick, hub.is_idle, hub.next_tick_is_empty)
    listener = Listener(hub, _Acceptor(hub, udp, ticker, context), ticker, tcp)
    try:
        yield listener
    finally:
        await listener.aclose()
        hub.close(farewell, cause)
        await asyncio.sleep(0.2)  # Lets the goodbyes leave.
        udp.close()


def bind(host: str | None, port: int) -> tuple[socket.socket, socket.socket]:
    """A TCP listener and a UDP socket with one port number."""
    where = f"{host or 'all addresses'}, port {port}"
    try:
        # A free TCP port may be a busy UDP one. Windows offers ports in order, and reserves them by the hundred.
        for candidate in [] if port else random.sample(_DYNAMIC_PORTS, _FREE_PORT_TRIES):
            try:
                return _bind_pair(host, candidate)
            except OSError as error:
                if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                    raise
        return _bind_pair(host, port)
    except (socket.gaierror, UnicodeError) as error:
        raise UserError(f"cannot listen on {where}: there is no such host") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(f"port {port} is already in use; stop what uses it, or choose another port") from error
        if error.errno == errno.EACCES:
            raise UserError(f"port {port} is reserved by the system, or held by a program; choose another") from error
        if error.errno == errno.EADDRNOTAVAIL:
            raise UserError(f"cannot listen on {where}: that is not an address of this machine") from error
        raise UserError(f"cannot listen on {where}: {error.strerror}") from error


def _bind_pair(host: str | None, port: int) -> tuple[socket.socket, socket.socket]:
    dual_stack = host in (None, "::") and socket.has_dualstack_ipv6()
    found = socket.getaddrinfo(host or ("::" if dual_stack else "0.0.0.0"), port, type=socket.SOCK_STREAM)
    family, *_, address = found[0]
    with contextlib.ExitStack() as on_failure:
        tcp = socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=dual_stack)
        on_failure.enter_context(tcp)
        udp = on_failure.enter_context(socket.socket(family, socket.SOCK_DGRAM))
        if family == socket.AF_INET6:
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, not dual_stack)
        udp.bind(tcp.getsockname())
        on_failure.pop_all()
    return tcp, udp
