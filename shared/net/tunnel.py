"""The tunnel of an invite, made with iroh: it dials by key, punches through routers, and falls back on a relay.

One QUIC stream carries the bytes of our TLS stream, and QUIC datagrams carry ours, so the protocol knows nothing of it.
An endpoint probes the router and listens on every address. So only an invite starts one, and tests do so only in a
network namespace. Import this module late: some systems have no iroh.
"""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Sequence

import iroh

from shared.base.errors import UserError
from shared.net.address import Address
from shared.net.datagram_way import Deliver
from shared.net.destination import ByInvite
from shared.wire.relay import PUBLIC, relay_name

ALPN = b"spellbrink/tunnel/1"

_CHUNK_BYTES = 16 * 1024
_UNREAD_BYTES = 1024 * 1024
"""The most that the other end can make us hold."""
_LAST_WORDS_S = 1.0
_RELAY_TIMEOUT_S = 5.0
_ASK_PATH_EVERY_S = 0.25


def relay_urls(relay: str) -> list[str]:
    return iroh.RelayMode.default_mode().relay_map().urls() if relay == PUBLIC else [relay]


@contextlib.asynccontextmanager
async def open_endpoint(
    relays: Sequence[str], public_address: Address | None, host_key: bytes | None = None
) -> AsyncIterator[iroh.Endpoint]:
    """It contacts those relays and no other service. Only with a host's key does it take connections."""
    relay_map = iroh.RelayMap.from_urls([url for url in relays if url.startswith("https:")])
    for url in relays:
        if url.startswith("http:"):  # Without TLS it cannot tell us our address, and asking would take 3 s to fail.
            relay_map.insert(iroh.RelayConfig(url=url, quic_port=None))
    options = iroh.EndpointOptions(
        preset=iroh.preset_minimal(),  # Any other also publishes the endpoint in its makers' directory.
        secret_key=host_key,
        alpns=[ALPN] if host_key else [],
        relay_mode=iroh.RelayMode.custom(relay_map),
    )
    endpoint = await iroh.Endpoint.bind(options)
    try:
        if public_address:
            for bound in endpoint.bound_sockets():
                if bound.startswith("[") == (":" in public_address.host):
                    await endpoint.add_external_addr(str(Address(public_address.host, int(bound.rpartition(":")[2]))))
        yield endpoint
    finally:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(endpoint.close(), _LAST_WORDS_S)


async def reaches_relay(endpoint: iroh.Endpoint, timeout_s: float) -> bool:
    try:
        await asyncio.wait_for(endpoint.online(), timeout_s)
    except TimeoutError:
        return False
    return True


def host_of(socket_address: str) -> str:
    return socket_address.rpartition(":")[0].strip("[]").partition("%")[0]


class Tunnel:
    """One guest's tunnel, from either end. It is also the guest's `DatagramWay`."""

    def __init__(self, connection: iroh.Connection) -> None:
        self.direct_address = ""
        """The other end's IP address, if packets went straight there at the last `note_path`."""
        self._connection = connection
        connection.set_receive_window(_UNREAD_BYTES)

    @property
    def is_relayed(self) -> bool:
        return not self.direct_address

    @contextlib.asynccontextmanager
    async def open(self, receive: Deliver) -> AsyncIterator[Deliver]:
        async def read() -> None:
            with contextlib.suppress(iroh.IrohError):
                while True:
                    receive(await self._connection.read_datagram())

        reading = asyncio.create_task(read())
        try:
            yield self.send_datagram
        finally:
            reading.cancel()

    def send_datagram(self, datagram: bytes) -> None:
        with contextlib.suppress(iroh.IrohError):  # One more lost datagram.
            self._connection.send_datagram(datagram)

    async def splice(self, stream: iroh.BiStream, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Copies both ways between the tunnel and a socket. When either ends, the other gets its last bytes."""
        inward, outward = stream.recv(), stream.send()

        async def copy_in() -> None:
            with contextlib.suppress(iroh.IrohError, OSError), contextlib.closing(writer):
                while (data := await inward.read(_CHUNK_BYTES)) and not writer.is_closing():
                    writer.write(data)
                    await writer.drain()

        async def copy_out() -> None:
            with contextlib.suppress(iroh.IrohError):
                with contextlib.suppress(OSError):
                    while data := await reader.read(_CHUNK_BYTES):
                        await outward.write_all(data)
                await outward.finish()

        copies = [asyncio.create_task(copy_in()), asyncio.create_task(copy_out())]
        try:
            await asyncio.wait(copies, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.wait(copies, timeout=_LAST_WORDS_S)
        finally:
            for copy in copies:
                copy.cancel()
            writer.close()
            self.close()

    def close(self) -> None:
        self._connection.close(0, b"")

    def note_path(self) -> None:
        for path in self._connection.paths():
            if path.is_selected:
                self.direct_address = host_of(path.remote_addr) if path.is_ip else ""


@contextlib.asynccontextmanager
async def tunnel_to(where: ByInvite, timeout_s: float) -> AsyncIterator[tuple[socket.socket, Tunnel]]:
    """The guest's end: a socket that comes out at the server, for the caller to close, and the way for datagrams."""
    async with contextlib.AsyncExitStack() as stack:
        try:
            endpoint = await stack.enter_async_context(open_endpoint([where.invite.relay], where.public_address))
            connection = await _connect(endpoint, where, timeout_s)
            tunnel, stream = Tunnel(connection), await connection.open_bi()
        except iroh.IrohError as error:
            raise UserError(f"No way to the host could be opened ({error.message()[:100]}).") from error
        near_end, far_end = _socket_pair()
        splicing = asyncio.create_task(tunnel.splice(stream, *await asyncio.open_connection(sock=far_end)))
        watching = asyncio.create_task(_watch_path(tunnel))
        try:
            yield near_end, tunnel
        finally:
            watching.cancel()
            await asyncio.wait([splicing], timeout=_LAST_WORDS_S)
            splicing.cancel()


async def _connect(endpoint: iroh.Endpoint, where: ByInvite, timeout_s: float) -> iroh.Connection:
    invite = where.invite
    host = iroh.EndpointAddr(iroh.EndpointId.from_bytes(invite.tunnel_key), invite.relay, [])
    connecting = asyncio.create_task(asyncio.wait_for(endpoint.connect(host, ALPN), timeout_s))
    try:
        await asyncio.wait([connecting], timeout=_RELAY_TIMEOUT_S)
        if not connecting.done() and not await reaches_relay(endpoint, 0.1):
            raise UserError(f"Cannot reach {relay_name(invite.relay)}. It may be down, or you may be offline.")
        return await connecting
    except TimeoutError as error:
        raise UserError("The host is not there. They may have closed the game, or lost their connection.") from error
    finally:
        connecting.cancel()


async def _watch_path(tunnel: Tunnel) -> None:
    while True:
        tunnel.note_path()
        await asyncio.sleep(_ASK_PATH_EVERY_S)


def _socket_pair() -> tuple[socket.socket, socket.socket]:
    pair = socket.socketpair()
    for end in pair:
        if end.family in (socket.AF_INET, socket.AF_INET6):  # On Windows a pair is TCP over loopback.
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return pair
