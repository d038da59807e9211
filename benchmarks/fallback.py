"""Cuts UDP between a real client and a real server on loopback, and times the gap and the return. Then resets TCP.

python -m benchmarks.fallback
"""

import asyncio
import time
from random import Random

from benchmarks.running import running_server
from server.tools.swarm import SwarmPlayer
from shared.net.address import Address
from shared.net.connection import Connection
from shared.net.loop import run
from shared.wire.messages import Hello
from tests.relay import Relay

CUTS = {"downwards": (True, False), "upwards": (False, True), "both ways": (False, False)}
CUT_SECONDS = (0.5, 2, 5)


async def measure(port: int) -> None:
    async with Relay(port) as relay:
        connection = Connection(Address("127.0.0.1", relay.port), Hello(), {})
        player = SwarmPlayer(Random(0))
        task = asyncio.create_task(connection.run(player.play))
        await asyncio.sleep(4)
        assert connection.link
        figures = connection.link.figures
        print("| UDP cut | Longest snapshot gap | Longest input gap | Back on UDP alone |\n| --- | --- | --- | --- |")
        for name, (up, down) in CUTS.items():
            figures.longest_gap_s = figures.longest_input_gap_s = return_s = 0.0
            for seconds in CUT_SECONDS:
                relay.udp_up, relay.udp_down = up, down
                await asyncio.sleep(seconds)
                relay.udp_up = relay.udp_down = True
                return_s = max(return_s, await _until_tcp_is_quiet(relay))
            gaps = f"{figures.longest_gap_s * 1000:.0f} ms | {figures.longest_input_gap_s * 1000:.0f} ms"
            print(f"| {name} | {gaps} | {return_s:.1f} s |")
        welcome, began = connection.link.welcome, time.perf_counter()
        relay.reset_the_servers_side()
        while not connection.link.ended:  # noqa: ASYNC110 (the game looks once a frame too)
            await asyncio.sleep(1 / 60)
        assert welcome
        assert connection.was_cut_off
        again = Connection(Address("127.0.0.1", relay.port), Hello(token=welcome.token, reconnecting=True), {})
        await again.run(lambda link, now: again.leave() if link.welcome else None)
        print(f"\nBack in the seat after a reset that only the server saw: {time.perf_counter() - began:.2f} s")
        await task


async def _until_tcp_is_quiet(relay: Relay) -> float:
    began = busy_at = time.perf_counter()
    while time.perf_counter() - busy_at < 0.5:
        before = relay.tcp_bytes
        await asyncio.sleep(0.02)
        if relay.tcp_bytes != before:
            busy_at = time.perf_counter()
    return busy_at - began


if __name__ == "__main__":
    with running_server() as server:
        run(measure(server.port))
