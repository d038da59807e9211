"""What a server costs to run, beside Teeworlds in the same run. It prints the table in docs/performance.md.

    python -m benchmarks.cost METER [--only WORD]

METER is the program that measures a server from outside, inside a network namespace: see that page. It needs root.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks.running import SERVER, running_server
from maps import catalog, file
from maps.model import MAX_SIDE, Arena, Cell
from maps.tiles import Tile

SECONDS = 20


def metered(meter: str, players: int, *options: str, rooms: int = 0) -> dict[str, float]:
    server = f"{SERVER} --host 127.0.0.1 --mode deathmatch {' '.join(options)}"
    clients = f"{SERVER} swarm 127.0.0.1 --players {players} --seconds {SECONDS + 30}"
    clients += "".join(f" --room r{number}" for number in range(rooms))
    line = [meter, "command", "--players", str(players), "--server", server, "--clients", clients]
    with tempfile.TemporaryDirectory() as home:
        return json.loads(
            subprocess.check_output(line, env=os.environ | {"SPELLBRINK_HOME": home, "SPELLBRINK_LAN": "0"})
        )


def vast_brink() -> Arena:
    """The default arena in the middle of the largest map, with 3,000 walls round it, so that the fight is the same."""
    brink, rng = catalog.playable(catalog.DEFAULT), Random(0)
    left, top = (MAX_SIDE - brink.width) // 2, (MAX_SIDE - brink.height) // 2
    tiles = bytearray(Tile.WALL if rng.random() < 0.05 else Tile.LAVA for _ in range(MAX_SIDE**2))
    for y in range(-4, brink.height + 4):
        for x in range(-4, brink.width + 4):
            tiles[(top + y) * MAX_SIDE + left + x] = brink.tile(x, y)
    spawns = tuple(Cell(x + left, y + top) for x, y in brink.spawn_cells)
    return Arena(width=MAX_SIDE, height=MAX_SIDE, tiles=bytes(tiles), spawns=spawns)


def crowd(players: int) -> str:
    """Read from the server's own metrics, once all have joined."""
    with running_server("--mode", "deathmatch", "--metrics-port", "0") as server:
        line = [
            "nice",
            SERVER,
            "swarm",
            f"127.0.0.1:{server.port}",
            "--players",
            str(players),
            "--seconds",
            "40",
            "--json",
        ]
        with subprocess.Popen(line, stdout=subprocess.PIPE) as swarm:
            time.sleep(15)
            before = server.metrics()
            time.sleep(SECONDS)
            after = server.metrics()
            report = json.load(swarm.stdout)
    grew = {name: after[name] - before.get(name, 0) for name in after}
    ticks = grew["spellbrink_tick_seconds_count"]
    buckets = {float(found[1]): count for name, count in grew.items() if (found := re.search(r'le="(.+)"', name))}
    p99_ms = 1000 * min(edge for edge, count in buckets.items() if count >= 0.99 * ticks)
    return (
        f"{after['spellbrink_players']:.0f} playing, {report['dropped']} dropped, {ticks / grew['at']:.1f} Hz, "
        f"p99 tick at most {p99_ms:g} ms ({buckets[0.016] / ticks:.1%} under 16), "
        f"{after['process_resident_memory_bytes'] / 1e6:.0f} MB, "
        f"{grew['process_cpu_seconds_total'] / grew['at']:.2f} core"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("meter")
    parser.add_argument("--only", default="", help="Just the rows whose names hold this word.")
    arguments = parser.parse_args()
    meter = arguments.meter
    peer = json.loads(subprocess.check_output([meter, "teeworlds"]))
    peer_cpu, peer_bytes = peer["cpu_ms_per_s"], peer["down_bytes_per_s_per_player"]

    def rooms(count: int, *options: str) -> str:
        ours = metered(meter, 8 * count, *options)
        cpu, down = ours["cpu_ms_per_s"] / count, ours["down_bytes_per_s_per_player"]
        return f"{cpu:.1f} ms/s a room ({cpu / peer_cpu:.2f}×), {down} B/s a player ({down / peer_bytes:.2f}×)"

    def vast() -> str:
        with tempfile.TemporaryDirectory() as folder:
            file.save(vast_brink(), Path(folder, "vast.toml"))
            return rooms(1, "--map", f"{folder}/vast.toml")

    def with_bots() -> str:
        ours = metered(meter, 64, "--room-size", "12", "--bots", "12", rooms=8)
        return f"{ours['cpu_ms_per_s'] / 1000:.2f} core"

    rows = {
        "One room of 8": lambda: rooms(1),
        "One room of 8, in rounds": lambda: rooms(1, "--mode", "rounds"),
        "One room of 8, on a 256×256 map": vast,
        "5 rooms of 8": lambda: rooms(5),
        "20 rooms of 8": lambda: rooms(20),
        "64 players and 32 bots": with_bots,
        "400 players": lambda: crowd(400),
    }
    print(f"| Load | Cost |\n| --- | --- |\n| Teeworlds, 8 players | {peer_cpu} ms/s, {peer_bytes} B/s a player |")
    for name, measure in rows.items():
        if arguments.only in name:
            print(f"| {name} | {measure()} |", flush=True)


if __name__ == "__main__":
    main()
