"""The process at the host's end of the tunnel. It hands each guest's stream and datagrams to the server.

It admits nobody: the server checks the invite, and closes the stream of anyone who is refused or too slow. Nearly all
of its cost is waking for each datagram, so it does as little else as it can.
"""

import asyncio
import contextlib
import time
from ipaddress import ip_address

import iroh

from server.invites.gateway import GatewayPlan, GatewayReport
from shared.base.rate_limit import RateLimit
from shared.net.child import Parent, without_blocking
from shared.net.datagram_way import Receiver
from shared.net.loop import run
from shared.net.tunnel import Tunnel, host_of, open_endpoint, reaches_relay, relay_urls
from shared.wire.relay import parse_relay

_HANDSHAKES_AT_ONCE, _HANDSHAKE_EVERY_S = 128, 0.05
_HANDSHAKE_TIMEOUT_S = 5
_REPORT_EVERY_S = 1.0


class Forwarder:
    def __init__(self, endpoint: iroh.Endpoint, plan: GatewayPlan) -> None:
        self._endpoint, self._plan = endpoint, plan
        self._tunnels: dict[int, Tunnel] = {}
        """By the port that the server sees."""

    async def accept_forever(self) -> None:
        handshakes = RateLimit(_HANDSHAKES_AT_ONCE, _HANDSHAKE_EVERY_S)
        async with asyncio.TaskGroup() as guests:
            while incoming := await self._endpoint.accept_next():
                if handshakes.take("everyone", time.perf_counter()):
                    guests.create_task(self._serve(incoming))
                else:
                    await incoming.ignore()  # An honest guest sends its first packet again.

    def report(self, relay: str, *, reaches_relay: bool) -> GatewayReport:
        for tunnel in self._tunnels.values():
            if not tunnel.direct_address:
                tunnel.note_path()
        hosts = dict.fromkeys(map(host_of, self._endpoint.addr().direct_addresses()))
        return GatewayReport(
            relay=relay,
            reaches_relay=reaches_relay,
            public_hosts=tuple(host for host in hosts if ip_address(host).is_global),
            guests={port: tunnel.direct_address for port, tunnel in self._tunnels.items() if tunnel.direct_address},
        )

    async def _serve(self, incoming: iroh.Incoming) -> None:
        with contextlib.suppress(iroh.IrohError, OSError):
            async with contextlib.AsyncExitStack() as stack:
                async with asyncio.timeout(_HANDSHAKE_TIMEOUT_S):
                    connection = await (await incoming.accept()).connect()
                    tunnel = stack.enter_context(contextlib.closing(Tunnel(connection)))
                    stream = await connection.accept_bi()
                    reader, writer = await asyncio.open_connection(*self._plan.streams_to)
                stack.callback(writer.close)
                port = writer.get_extra_info("sockname")[1]
                self._tunnels[port] = tunnel
                stack.callback(self._tunnels.pop, port, None)
                await self._carry_datagrams(tunnel, stack)
                await tunnel.splice(stream, reader, writer)

    async def _carry_datagrams(self, tunnel: Tunnel, stack: contextlib.AsyncExitStack) -> None:
        """Each guest gets a socket, so that the server's answers find their way back."""
        udp, _ = await asyncio.get_running_loop().create_datagram_endpoint(
            lambda: Receiver(tunnel.send_datagram), remote_addr=self._plan.datagrams_to
        )
        stack.callback(udp.close)
        await stack.enter_async_context(tunnel.open(udp.sendto))


async def settle_on_nearest(endpoint: iroh.Endpoint, relays: list[str]) -> str:
    """Left with a choice, iroh would move to whichever is quickest for the moment, where no guest would look."""
    if len(relays) == 1:
        return parse_relay(relays[0])
    while not (nearest := endpoint.addr().relay_url()):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    for other in relays:
        if parse_relay(other) != parse_relay(nearest):
            await endpoint.remove_relay(other)
    return parse_relay(nearest)


async def _forward(plan: GatewayPlan, parent: Parent) -> None:
    relays = relay_urls(plan.relay)
    async with open_endpoint(relays, plan.public_address, bytes.fromhex(plan.private_key)) as endpoint:
        forwarder = Forwarder(endpoint, plan)
        async with asyncio.TaskGroup() as jobs:
            jobs.create_task(forwarder.accept_forever())
            relay = await settle_on_nearest(endpoint, relays)
            while True:
                reaches = await reaches_relay(endpoint, _REPORT_EVERY_S)
                parent.tell(forwarder.report(relay, reaches_relay=reaches))
                await asyncio.sleep(_REPORT_EVERY_S if reaches else 0)


async def _serve_parent(parent: Parent) -> None:
    async with asyncio.TaskGroup() as jobs:
        forwarding = [
            jobs.create_task(_forward(GatewayPlan.model_validate_json(line), parent))
            async for line in without_blocking(parent.lines())
        ]
        for job in forwarding:
            job.cancel()


if __name__ == "__main__":
    run(_serve_parent(Parent()))
