"""How a client's datagrams travel beside its TLS stream: to the server's own port, or through the tunnel."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Callable
from typing import Protocol

Deliver = Callable[[bytes], None]


class DatagramWay(Protocol):
    @property
    def is_relayed(self) -> bool:
        """It can change at any moment. Any thread may ask."""

    def open(self, receive: Deliver) -> contextlib.AbstractAsyncContextManager[Deliver]:
        """Gives the function that sends one."""


class OwnPort:
    is_relayed = False

    def __init__(self, tcp: asyncio.StreamWriter) -> None:
        self._family = tcp.get_extra_info("socket").family
        self._ours, self._server = tcp.get_extra_info("sockname"), tcp.get_extra_info("peername")

    @contextlib.asynccontextmanager
    async def open(self, receive: Deliver) -> AsyncIterator[Deliver]:
        """On the interface that the TCP stream left by, so a local match opens nothing to the network."""
        host, _, *scope = self._ours
        udp = socket.socket(self._family, socket.SOCK_DGRAM)
        udp.bind((host, 0, *scope))
        # Unconnected, since a server with several addresses may answer from another. The seal says who sent it.
        transport, _ = await asyncio.get_running_loop().create_datagram_endpoint(lambda: Receiver(receive), sock=udp)
        with contextlib.closing(transport):
            yield lambda datagram: transport.sendto(datagram, self._server)


class Receiver(asyncio.DatagramProtocol):
    def __init__(self, receive: Deliver) -> None:
        self._receive = receive

    def datagram_received(self, data: bytes, addr: object) -> None:
        self._receive(data)
