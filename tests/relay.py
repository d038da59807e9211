"""A loopback relay in front of a real server. It passes TCP, and passes or drops UDP in each direction."""

import asyncio
import contextlib

from server.net.listener import bind


class _Datagrams(asyncio.DatagramProtocol):
    def __init__(self, receive):
        self.datagram_received = receive


class Relay:
    """For one client. Use it with `async with`."""

    def __init__(self, server_port):
        self.udp_up = self.udp_down = True
        self.tcp_bytes = 0
        self._server = ("127.0.0.1", server_port)
        self._client = None
        self._server_writer = self._pumps = None
        self._client_writers = []

    async def __aenter__(self):
        loop = asyncio.get_running_loop()
        tcp, udp = bind("127.0.0.1", 0)
        self.port = tcp.getsockname()[1]
        self._tcp = await asyncio.start_server(self._carry_stream, sock=tcp)
        self._near, _ = await loop.create_datagram_endpoint(lambda: _Datagrams(self._up), sock=udp)
        self._far, _ = await loop.create_datagram_endpoint(lambda: _Datagrams(self._down), ("127.0.0.1", 0))
        return self

    async def __aexit__(self, *_):
        for end in (self._tcp, self._near, self._far, *self._client_writers):
            end.close()

    def reset_the_servers_side(self):
        """As a router may, that forgets the connection: the client's side stays open, and hears nothing."""
        self._pumps.cancel()
        self._server_writer.transport.abort()

    def _up(self, datagram, client):
        self._client = client
        if self.udp_up:
            self._far.sendto(datagram, self._server)

    def _down(self, datagram, _):
        if self.udp_down:
            self._near.sendto(datagram, self._client)

    async def _carry_stream(self, reader, writer):
        server_reader, self._server_writer = await asyncio.open_connection(*self._server)
        self._client_writers.append(writer)
        self._pumps = asyncio.gather(self._pump(reader, self._server_writer), self._pump(server_reader, writer))
        with contextlib.suppress(asyncio.CancelledError):
            await self._pumps

    async def _pump(self, reader, writer):
        with contextlib.suppress(OSError):
            while data := await reader.read(65536):
                self.tcp_bytes += len(data)
                writer.write(data)
        writer.close()
