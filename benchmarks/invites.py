"""What an invite costs, between homes in network namespaces. It prints the table in docs/performance.md.

    python -m benchmarks.invites

It needs what tests/internet.py needs: root, iproute2, nftables and iroh-relay.
"""

import asyncio
import contextlib
import json
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.in_homes import children_of, metrics_of, run_module
from client.online.session import Session
from server.invites.gateway import Gateway, GatewayPlan
from server.invites.keys import KeyStore
from shared.net.address import Address, chosen_public_address
from shared.net.datagram_way import Receiver
from shared.net.destination import parse_destination
from shared.net.invite import Invite
from shared.net.loop import run
from shared.wire.messages import Hello
from shared.wire.news import Snapshot
from tests.end_to_end.conftest import wait_for
from tests.internet import RELAY_URL, Internet, Machine, what_is_missing

JOINS = 3
ECHOES = 200
ECHO_PORT = 7
GUESTS = 7
SECONDS = 10


def main(internet: Internet) -> None:
    home = internet.home()
    host = home.machine()
    guests = {kind: internet.home(kind).machine() for kind in ("port-keeping", "strict", "no-udp")}
    server = host.server("--mode", "deathmatch", "--metrics-port", 0, host="0.0.0.0")
    invite = host.tool("admin", "invite")["invite"]
    print("| What | Figure |\n| --- | --- |")
    for kind, guest in guests.items():
        seconds = [float(inside(guest, "join", invite).communicate()[0]) for _ in range(JOINS)]
        print(f"| From pasting to playing, behind a {kind} router | At most {max(seconds):.2f} s |", flush=True)

    home.forward(ECHO_PORT, host)
    echoes = inside(host, "echo").stdout.readline()
    plain = json.loads(inside(guests["port-keeping"], "ping_plainly", home.address).communicate()[0])
    for kind, way in (("port-keeping", "direct"), ("strict", "relayed")):
        through = json.loads(inside(guests[kind], "ping_through", echoes).communicate()[0])
        added = f"{through[0] - plain[0]:.2f} ms at the median, {through[1] - plain[1]:.2f} at p99"
        print(f"| Added to a round trip, {way} | {added} |", flush=True)

    for kind, way in (("port-keeping", "direct"), ("strict", "relayed")):
        print(f"| {GUESTS} guests, {way} | {under_load(host, server, guests[kind], invite)} |", flush=True)
    home.forward(server.port, host)
    by_address = under_load(host, server, guests["port-keeping"], f"{home.address}:{server.port}")
    print(f"| {GUESTS} guests, by address | {by_address} |")


def under_load(host: Machine, server: subprocess.Popen[bytes], guest: Machine, where: str) -> str:
    def reading() -> dict[str, float]:
        threads = (path for child in children_of(server) for path in Path(f"/proc/{child}/task").glob("*/schedstat"))
        return metrics_of(host, server) | {"tunnel_ns": sum(int(path.read_text().split()[0]) for path in threads)}

    joined = server.log.read_text().count("joined")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    swarm = guest.spawn("spellbrink-server", "swarm", where, "--players", GUESTS, "--seconds", SECONDS + 9, **quiet)
    wait_for(lambda: server.log.read_text().count("joined") == joined + GUESTS)
    time.sleep(5)  # For the warm-up and the countdown.
    before = reading()
    time.sleep(SECONDS)
    after = reading()
    swarm.wait()
    assert after["spellbrink_players"] == GUESTS
    used = {name: after[name] - before[name] for name in before}
    ticks = used["spellbrink_tick_seconds_count"]
    return (
        f"The tunnel takes {used['tunnel_ns'] / 1e9 / used['at']:.3f} core. "
        f"{ticks / used['at']:.0f} ticks a second, of {1000 * used['spellbrink_tick_seconds_sum'] / ticks:.2f} ms"
    )


def inside(machine: Machine, role: str, *arguments: str) -> subprocess.Popen[str]:
    return run_module(machine, "benchmarks.invites", role, *arguments)


# What runs in the homes.


async def join(pasted: str) -> None:
    """As the game does it, in a process that has not yet loaded iroh: until a snapshot has our wizard in it."""
    began = time.perf_counter()
    session, news = Session(parse_destination(pasted), Hello()), []
    while not any(isinstance(one, Snapshot) and one.own for one in news):
        await asyncio.sleep(0.005)
        assert not session.ended, session.ended
        if session.link:
            with session.connection.lock:
                news = session.link.take_news()
    print(time.perf_counter() - began)
    session.close(wait_s=3)


async def echo() -> None:
    """The host's real end of the tunnel, in front of a socket that sends each datagram back. Prints an invite to it."""
    udp, tcp, keys = socket.socket(type=socket.SOCK_DGRAM), socket.create_server(("127.0.0.1", 0)), KeyStore().keys()
    udp.bind(("0.0.0.0", ECHO_PORT))

    def answer() -> None:
        while True:
            udp.sendto(*udp.recvfrom(2048))

    threading.Thread(target=answer, daemon=True).start()
    plan = GatewayPlan(
        private_key=keys.tunnel_private_key,
        relay=RELAY_URL,
        public_address=chosen_public_address(),
        streams_to=Address(*tcp.getsockname()),
        datagrams_to=Address("127.0.0.1", ECHO_PORT),
    )
    ready, gateway = asyncio.Event(), Gateway()
    gateway.start(lambda: plan, lambda report: ready.set() if report.reaches_relay else None)
    await ready.wait()
    print(Invite(bytes(16), bytes(12), (), RELAY_URL, keys.tunnel_key).text, flush=True)
    await asyncio.Event().wait()


async def ping_plainly(host: str) -> None:
    answers = asyncio.Queue[bytes]()
    udp, _ = await asyncio.get_running_loop().create_datagram_endpoint(
        lambda: Receiver(answers.put_nowait), remote_addr=(host, ECHO_PORT)
    )
    await ping(udp.sendto, answers)


async def ping_through(invite: str) -> None:
    from shared.net.tunnel import tunnel_to  # Late, so that `join` pays for loading iroh, as the game does.

    answers = asyncio.Queue[bytes]()
    async with tunnel_to(parse_destination(invite), 8) as (stream, tunnel), tunnel.open(answers.put_nowait) as send:
        with stream:
            stream.send(b"!")  # The host hears of a stream only with its first byte.
            await asyncio.sleep(1)
            await ping(send, answers)


async def ping(send: Callable[[bytes], None], answers: asyncio.Queue[bytes]) -> None:
    """Datagrams of a snapshot's size, at its rate. Prints the median and p99 in milliseconds."""
    times = []
    for _ in range(ECHOES):
        began = time.perf_counter()
        send(bytes(120))
        await asyncio.wait_for(answers.get(), 2)
        times.append(1000 * (time.perf_counter() - began))
        await asyncio.sleep(1 / 30)
    print(json.dumps([statistics.median(times), statistics.quantiles(times, n=100)[-1]]))


if __name__ == "__main__":
    if sys.argv[1:]:
        run({role.__name__: role for role in (join, echo, ping_plainly, ping_through)}[sys.argv[1]](*sys.argv[2:]))
    elif missing := what_is_missing():
        sys.exit(missing)
    else:
        with tempfile.TemporaryDirectory() as folder, contextlib.closing(Internet(Path(folder))) as internet:
            main(internet)
