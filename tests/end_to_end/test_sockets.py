"""A real server process, over real sockets. These assert the order of events; benchmarks/ has the milliseconds."""

import asyncio
import contextlib
import json
import socket

import pytest

from shared.net.address import Address
from shared.net.connection import Connection
from shared.net.dialling import dial
from shared.wire.messages import Hello
from shared.wire.path import Route
from tests.hosting import until
from tests.patience import PATIENCE_S
from tests.relay import Relay


@contextlib.asynccontextmanager
async def playing(port):
    connection = Connection(Address("127.0.0.1", port), Hello(), {})
    task = asyncio.create_task(connection.run(lambda link, now: link.take_news()))
    await until(lambda: connection.link and connection.link.welcome)
    yield connection.link
    assert connection.link.ended is None
    connection.leave()
    await task


async def keeps_playing(link, way):
    """Fresh snapshots come that way, and the server goes on acknowledging inputs."""
    figures = link.figures
    before = getattr(figures, way)
    await until(lambda: getattr(figures, way) > before + 15)
    acked_at = figures.input_ack_at
    await until(lambda: figures.input_ack_at > acked_at)


async def is_on_udp_alone(link, relay):
    while True:
        await until(lambda: link.path.route is Route.UDP)
        before = relay.tcp_bytes
        await keeps_playing(link, "snapshots_udp")
        if relay.tcp_bytes == before:
            return


async def test_play_carries_on_through_each_kind_of_udp_cut_and_returns_to_udp(processes):
    server = processes.server()
    async with asyncio.timeout(PATIENCE_S), Relay(server.port) as relay, playing(relay.port) as link:
        await is_on_udp_alone(link, relay)
        for up, down in ((True, False), (False, True), (False, False)):
            relay.udp_up, relay.udp_down = up, down
            await until(lambda: link.path.route is not Route.UDP)
            await keeps_playing(link, "snapshots_udp" if down else "snapshots_tcp")
            relay.udp_up = relay.udp_down = True
            await is_on_udp_alone(link, relay)


async def test_with_udp_blocked_from_the_start_play_simply_works(processes):
    async with Relay(processes.server().port) as relay:
        relay.udp_up = relay.udp_down = False
        async with playing(relay.port) as link:
            await keeps_playing(link, "snapshots_tcp")
            assert link.figures.snapshots_udp == 0


async def test_junk_costs_only_its_sender(processes):
    server = processes.server()
    async with playing(server.port) as link:
        with socket.socket(type=socket.SOCK_DGRAM) as udp:
            udp.setblocking(False)
            for size in (0, 1, 24, 1200, 60_000):
                udp.sendto(link.welcome.connection_id[:size] + bytes(size), ("127.0.0.1", server.port))
            reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
            writer.write(b"GET / HTTP/1.1\r\n\r\n")
            with contextlib.suppress(ConnectionResetError):
                assert b"HTTP" not in await reader.read()
            writer.close()
            async with dial(Address("127.0.0.1", server.port)) as stream:
                stream.writer.write(b"\xff" * 64)
                assert b"larger than the limit" in await stream.reader.read()
            await keeps_playing(link, "snapshots_udp")
            with pytest.raises(BlockingIOError):
                udp.recv(2000)
    assert "Traceback" not in server.log.read_text()


def test_swarm_and_status_report_on_a_real_server(processes):
    server = processes.server("--mode", "deathmatch")
    swarm = "spellbrink-server", "swarm", server.address, "--players", 3, "--json", "--seconds"
    report = json.loads(processes.run(*swarm, 5).stdout)
    assert (report["joined"], report["dropped"]) == (3, 0)
    assert min(report["snapshots_udp"], report["casts"], report["longest_gap_ms"], report["longest_input_gap_ms"]) > 0
    processes.spawn(*swarm, PATIENCE_S)

    def status_with_all_three():
        status = json.loads(processes.run("spellbrink-server", "status", server.address, "--json").stdout)
        return status if status["players"] == 3 else None

    status = processes.wait_for(status_with_all_three)
    assert [room["players"] for room in status["rooms"]] == [3]
    assert status["tick_hz"] > 0
