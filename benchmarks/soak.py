"""Players keep joining, leaving, vanishing and losing UDP. Exits 1 on an exception, growing memory or a leak.

python -m benchmarks.soak [MINUTES]
"""

import asyncio
import sys
import time
from collections import Counter
from random import Random

from benchmarks.running import RunningServer, running_server
from maps import catalog
from maps.modes import MODE_NAMES
from server.hosted_maps.hosted_map import RANDOM_NAMES, load_maps
from server.tools.swarm import SwarmPlayer
from shared.net.address import Address
from shared.net.connection import Connection
from shared.net.loop import run
from shared.wire.messages import REJOIN_S, Configure, Hello, RoomSettings, Say
from tests.relay import Relay

PLAYERS = 24
MAPS = list(load_maps([*catalog.bundled_names(), *RANDOM_NAMES]))
MOST_GROWTH_MB = 5
WATCHED = ("spellbrink_rooms", "spellbrink_players", "spellbrink_tasks", "process_open_fds")


async def visit(port: int, rng: Random, token: bytes, tally: Counter[str]) -> bytes:
    """One stay. If it ends without a goodbye, it gives the token to come back with."""
    async with Relay(port) as relay:
        hello = Hello(name="Soak", room=rng.choice(["", "", "a", "b", "c"]) * (not token), token=token)
        connection, player = Connection(Address("127.0.0.1", relay.port), hello, {}), SwarmPlayer(rng)
        name = rng.choice(MAPS)
        connection.send(
            Configure(
                settings=RoomSettings(map=name, mode=rng.choice(MODE_NAMES), rounds=3, bots=rng.choice([0, 4, 6]))
            )
        )
        playing = asyncio.create_task(connection.run(player.play))
        for _ in range(rng.randrange(1, 16)):
            await asyncio.sleep(rng.uniform(0.1, 8))
            relay.udp_up, relay.udp_down = rng.random() < 0.75, rng.random() < 0.75
            connection.send(Say(text="still here"))
        link = connection.link
        tally["visits"] += 1
        if link is None or link.ended:
            tally[f"ended: {link.ended if link else connection.failure}"] += 1
        if link and link.welcome and rng.random() < 0.3:
            playing.cancel()
            await asyncio.wait([playing])
            return link.welcome.token if rng.random() < 0.6 else b""
        connection.leave()
        await playing
        return b""


async def keep_visiting(port: int, seed: int, until: float, tally: Counter[str]) -> None:
    rng, token = Random(seed), b""
    while time.perf_counter() < until:
        await asyncio.sleep(rng.uniform(0, 5))
        token = await visit(port, rng, token, tally)


async def soak(server: RunningServer, minutes: float) -> bool:
    tally: Counter[str] = Counter()
    until, memory_mb = time.perf_counter() + minutes * 60, []
    visitors = asyncio.gather(*(keep_visiting(server.port, seed, until, tally) for seed in range(PLAYERS)))
    before = server.metrics()
    while not visitors.done():
        await asyncio.wait([visitors], timeout=minutes * 3)
        now = await asyncio.to_thread(server.metrics)
        memory_mb.append(round(now["process_resident_memory_bytes"] / 1e6, 1))
        print(f"{memory_mb[-1]} MB,", {name: int(now[name]) for name in WATCHED}, flush=True)
    visitors.result()
    await asyncio.sleep(REJOIN_S + 2)
    after = server.metrics()

    growth_mb = max(memory_mb[-5:]) - max(memory_mb[: len(memory_mb) // 2])
    tracebacks = server.log.read_text().count("Traceback")
    print(dict(tally), f"{after['spellbrink_fallbacks_total']:.0f} fallbacks, {tracebacks} tracebacks")
    print(f"Memory grew by {growth_mb:.1f} MB in the second half.")
    print("Before and after:", {name: (int(before[name]), int(after[name])) for name in WATCHED})
    # The worker process, once a room has asked for a generated map, keeps a few pipes open for good.
    leaked = any(after[name] > before[name] + 10 * (name == "process_open_fds") for name in WATCHED)
    return not (tracebacks or leaked or growth_mb > MOST_GROWTH_MB)


if __name__ == "__main__":
    with running_server("--metrics-port", "0") as running:
        time.sleep(1)
        sys.exit(not run(soak(running, float(sys.argv[1]) if len(sys.argv) > 1 else 20)))
