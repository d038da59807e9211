"""The thin adapter between the operating system's sockets and the hub."""

import asyncio
import contextlib
import errno
import socket
import ssl
import time
from collections.abc import AsyncIterator
from typing import Any, cast

from maps.errors import UserError
from server.hub import Hub
from shared.wire.messages import MAX_SERVER_MESSAGE_BYTES

HANDSHAKE_S = 5.0

_MOST_UNSENT_BYTES = 2 * MAX_SERVER_MESSAGE_BYTES
_FREE_PORT_TRIES = 20


class _Datagrams(asyncio.DatagramProtocol):
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def datagram_received(self, data: bytes, addr: Any) -> None:
        self._hub.receive_udp(data, addr, time.perf_counter())


class _Stream(asyncio.Protocol):
    """One client's TLS stream, and its `Wires`. asyncio sets TCP_NODELAY by itself."""

    def __init__(self, hub: Hub, udp: asyncio.DatagramTransport) -> None:
        self._hub = hub
        self._udp = udp

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._tcp = cast(asyncio.Transport, transport)
        self._link = self._hub.connect(self, time.perf_counter())

    def data_received(self, data: bytes) -> None:
        self._hub.receive_tcp(self._link, data, time.perf_counter())

    def connection_lost(self, exc: Exception | None) -> None:
        self._hub.drop(self._link, "The connection was lost.")

    def send_tcp(self, data: bytes) -> None:
        if self._tcp.is_closing():
            return
        self._tcp.write(data)
        if self._tcp.get_write_buffer_size() > _MOST_UNSENT_BYTES:
            self._tcp.abort()

    def send_udp(self, datagram: bytes, address: Any) -> None:
        self._udp.sendto(datagram, address)

    def close(self) -> None:
        self._tcp.close()


@contextlib.asynccontextmanager
async def listening(hub: Hub, host: str | None, port: int, context: ssl.SSLContext) -> AsyncIterator[int]:
    """Serves TCP and UDP on one port number, and gives that number. With no host, on all addresses."""
    loop = asyncio.get_running_loop()
    tcp_socket, udp_socket = _bind(host, port)
    udp, _ = await loop.create_datagram_endpoint(lambda: _Datagrams(hub), sock=udp_socket)
    tcp = await loop.create_server(
        lambda: _Stream(hub, udp),
        sock=tcp_socket,
        backlog=512,
        ssl=context,
        ssl_handshake_timeout=HANDSHAKE_S,
        ssl_shutdown_timeout=1,
    )
    try:
        yield tcp_socket.getsockname()[1]
    finally:
        tcp.close()
        hub.close("The server is shutting down.")
        await asyncio.sleep(0.1)  # Lets the goodbyes leave.
        udp.close()


def _bind(host: str | None, port: int) -> tuple[socket.socket, socket.socket]:
    where = f"{host or 'all addresses'}, port {port}"
    try:
        for _ in range(0 if port else _FREE_PORT_TRIES):
            with contextlib.suppress(OSError):  # A free TCP port may be a busy UDP one.
                return _bind_pair(host, port)
        return _bind_pair(host, port)
    except (socket.gaierror, UnicodeError) as error:
        raise UserError(f"cannot listen on {where}: there is no such host") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(
                f"port {port} is already in use; stop what uses it, or choose another with --port"
            ) from error
        if error.errno == errno.EADDRNOTAVAIL:
            raise UserError(f"cannot listen on {where}: that is not an address of this machine") from error
        raise UserError(f"cannot listen on {where}: {error.strerror}") from error


def _bind_pair(host: str | None, port: int) -> tuple[socket.socket, socket.socket]:
    dual_stack = host is None and socket.has_dualstack_ipv6()
    found = socket.getaddrinfo(host or ("::" if dual_stack else "0.0.0.0"), port, type=socket.SOCK_STREAM)
    family, *_, address = found[0]
    with contextlib.ExitStack() as on_failure:
        tcp = on_failure.enter_context(socket.create_server(address, family=family, dualstack_ipv6=dual_stack))
        udp = on_failure.enter_context(socket.socket(family, socket.SOCK_DGRAM))
        if family == socket.AF_INET6:
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, not dual_stack)
        udp.bind(tcp.getsockname())
        on_failure.pop_all()
    return tcp, udp
