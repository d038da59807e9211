"""A dedicated server as a host runs it, and its sockets under a crowd."""

import asyncio
import contextlib
import http.client
import json
import os
import re
import socket

import pytest

from client.online import known_servers
from server.tools.swarm import swarm
from shared.net.address import Address, parse_address
from shared.net.dialling import dial
from shared.net.status import ask_status
from shared.wire import messages
from shared.wire.messages import Hello, MapFile
from tests.hosting import limited, serving, until, visiting
from tests.patience import PATIENCE_S

NEVER_BUSY = "from server import cli; from server.hub.hub import TickMeter; TickMeter.overrunning = False; cli.app()"
"""A server whose ticks are late opens no more rooms, and other programs on this machine can make them so."""


@pytest.fixture
def server_for_forty(processes):
    options = "--max-players", 40, "--metrics-port", 0, "--log-format", "json"
    return processes.server(*options, program=("python", "-c", NEVER_BUSY))


async def test_forty_players_play_and_each_join_is_logged(server_for_forty):
    report = await swarm(parse_address(server_for_forty.address), 40, 4)
    assert (report["joined"], report["dropped"], report["casts"] > 0) == (40, 0, True)
    assert [json.loads(line)["message"] for line in server_for_forty.log.read_text().splitlines()].count("joined") == 40


async def test_forty_players_fill_five_rooms_and_a_full_server_says_so(server_for_forty):
    server, address = server_for_forty, parse_address(server_for_forty.address)
    playing = asyncio.create_task(swarm(address, 40, PATIENCE_S))
    async with asyncio.timeout(PATIENCE_S):
        while (status := (await ask_status(address)).status).players < 40:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert [room.players for room in status.rooms] == [8] * 5
    async with visiting(address) as late:
        assert late.link.ended == "The server is full, with 40 players."

    port = int(re.search(r"metrics on 127.0.0.1, port (\d+)", server.log.read_text())[1])
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as page:
        page.request("GET", "/metrics")
        metrics = dict(re.findall(r"^spellbrink_(\S+) (\S+)$", page.getresponse().read().decode(), re.M))
    assert (metrics["players"], metrics["rooms"], metrics['refusals_total{cause="server_full"}']) == (
        "40.0",
        "5.0",
        "1.0",
    )
    assert (
        min(float(metrics[name]) for name in ("tick_seconds_sum", 'bytes_total{direction="out",transport="tcp"}')) > 0
    )
    playing.cancel()
    await asyncio.wait([playing])


async def test_a_ban_outlasts_a_restart_and_sigterm_tells_the_players(processes):
    processes.env["SPELLBRINK_PASSWORD"] = "open sesame"
    eve = {"introduce": known_servers.introduce, "name": "[red]Eve", "password": "open sesame"}
    first = processes.server()
    address = parse_address(first.address)
    async with visiting(address, **eve) as banned, visiting(address, password="open sesame") as other:
        listing = await asyncio.to_thread(processes.run, "spellbrink-server", "admin", "list")
        assert "[red]Eve" in listing.stdout
        await asyncio.to_thread(processes.run, "spellbrink-server", "admin", "ban", "[red]Eve", "--reason", "Spam.")
        assert await until(lambda: banned.link.ended) == "You are banned from this server. Spam."
        first.terminate()
        if os.name == "posix":  # Windows has no SIGTERM, so there it is killed outright.
            assert await until(lambda: other.link.ended) == "The server is shutting down."
            assert (first.wait(PATIENCE_S), other.was_cut_off) == (0, False)
    assert "sesame" not in first.log.read_text()
    async with visiting(parse_address(processes.server().address), **eve) as again:
        assert again.link.goodbye.cause == "banned"


async def test_a_changed_certificate_is_sent_nothing_until_it_is_trusted(tmp_path):
    async with serving(tmp_path) as (hub, address):
        known_servers.remember(address, "0" * 64, b"t" * 16)
        async with visiting(address, known_servers.introduce) as wary:
            assert isinstance(wary.failure, known_servers.CertificateChangedError)
        assert hub.counts.tcp_bytes_in == 0
        known_servers.remember(address, wary.failure.fingerprint)
        async with visiting(address, known_servers.introduce) as trusting:
            assert trusting.link.welcome


def test_a_players_key_is_the_same_at_each_address_of_a_server_and_differs_between_servers():
    def key(host, fingerprint):
        return known_servers.introduce(Address(host), fingerprint * 64, Hello()).key

    assert key("a.example", "1") == key("b.example", "1") != key("c.example", "2")


async def test_play_over_ipv6(tmp_path):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    async with serving(tmp_path, host="::1") as (_, address), visiting(parse_address(str(address))) as player:
        await until(lambda: player.link.figures.snapshots_udp > 5)


async def test_idle_connections_cannot_lock_a_newcomer_out_and_are_closed_in_time(tmp_path):
    async with serving(tmp_path, limited(max_joining=8, join_seconds=1)) as (hub, address):
        idle = [await asyncio.open_connection(*address) for _ in range(30)]
        for _, writer in idle[::2]:
            writer.write(b"\x16")  # The start of a handshake, and no more.
        async with visiting(address) as player, dial(address) as mute:
            assert b"took too long" in await mute.reader.read()
            for reader, writer in idle:
                with contextlib.closing(writer), contextlib.suppress(ConnectionResetError):
                    assert await reader.read() == b""
            assert player.link.ended is None
        assert hub.counts.refusals["crowded_out"] + hub.counts.refusals["too_slow"] == 31
        assert hub.counts.refusals["crowded_out"] > 0


async def test_a_client_that_never_reads_is_cut_off_at_the_cap_on_its_buffer(tmp_path):
    async with serving(tmp_path) as (hub, address), visiting(address) as other, dial(address) as deaf:
        deaf.writer.transport.pause_reading()
        deaf.writer.write(messages.encode(Hello(name="Deaf")))
        link = (await until(lambda: [guest for guest in hub.guests.values() if guest.seat.name == "Deaf"]))[0].link
        for _ in range(300):
            link.send(MapFile(content=bytes(100_000)))
            await asyncio.sleep(0)
        assert (link.closed, other.link.ended) == (True, None)
        deaf.writer.transport.abort()
