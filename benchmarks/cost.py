"""What a server costs to run, beside Teeworlds in the same run. It prints the table in docs/performance.md.

    unshare --net python -m benchmarks.cost [--only WORD]... [--beside PROGRAM]...

It measures the server as the container image has it, with its busiest modules compiled. To see it as plain Python, add
`--beside .venv/bin/spellbrink-server`. It needs root, a C compiler, Python's headers, and Debian's iproute2, nftables,
teeworlds, teeworlds-server and xvfb.
"""

import argparse
import contextlib
import functools
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from benchmarks import crowd, meter, teeworlds
from benchmarks.running import SERVER, running_server
from maps import catalog, file
from maps.model import MAX_SIDE, Arena, Cell
from maps.tiles import Tile

_SETTLE_S = 7
"""Time for the warm-up to end, the countdown to run, and every link to leave TCP."""


class Loads:
    """Each method puts one load on a fresh server, and says what it cost."""

    def __init__(self, program: Path, seconds: float, repeats: int) -> None:
        self._program, self._seconds, self._repeats = program, seconds, repeats

    def rooms(self, count: int, *options: str) -> str:
        """A shared machine's speed drifts, so each reading has one of the peer's just before it."""
        pairs = [(teeworlds.reading(self._seconds), self._metered(8 * count, *options)) for _ in range(self._repeats)]
        cpus = [(ours.cpu_ms_per_s / count, peer.cpu_ms_per_s) for peer, ours in pairs]
        downs = [(ours.bytes_per_s / (8 * count), peer.bytes_per_s / teeworlds.PLAYERS) for peer, ours in pairs]
        return f"{_ratio(cpus, 'ms/s a room')}; {_ratio(downs, 'B/s a player')}"

    def vast_map(self) -> str:
        with tempfile.TemporaryDirectory() as folder:
            file.save(vast_brink(), Path(folder, "vast.toml"))
            return self.rooms(1, "--map", f"{folder}/vast.toml")

    def fog(self) -> str:
        pairs = [
            tuple(self._metered(40, "--map", name).cpu_ms_per_s for name in ("crypt", "brink"))
            for _ in range(self._repeats)
        ]
        return _ratio(pairs, "ms/s")

    def bots(self) -> str:
        return f"{self._metered(64, '--room-size', '12', '--bots', '12', rooms=8).cpu_ms_per_s / 1000:.2f} core"

    def crowd(self, players: int) -> str:
        """The ticks' times come from the server's own metrics. One that is overrunning opens no more rooms."""
        options = "--mode", "deathmatch", "--map", "brink", "--max-players", str(players), "--metrics-port", "0"
        with (
            running_server(*options, program=self._program) as server,
            meter.started([sys.executable, "-m", "benchmarks.crowd", server.port, players], {}),
        ):
            time.sleep(_SETTLE_S + players / crowd.JOINS_PER_S)
            before = server.metrics()
            reading = meter.measure(server.pid, server.port, self._seconds)
            after = server.metrics()
        grew = {name: after[name] - before.get(name, 0) for name in after}
        ticks = grew["spellbrink_tick_seconds_count"]
        buckets = {float(found[1]): count for name, count in grew.items() if (found := re.search(r'le="(.+)"', name))}
        p99_ms = 1000 * min(edge for edge, count in buckets.items() if count >= 0.99 * ticks)
        return (
            f"{after['spellbrink_players']:.0f} playing, {ticks / grew['at']:.1f} Hz, "
            f"p99 tick at most {p99_ms:g} ms ({buckets[0.016] / ticks:.1%} under 16), "
            f"{reading.resident_mb:.0f} MB, {reading.cpu_ms_per_s / 1000:.2f} core"
        )

    def _metered(self, players: int, *options: str, rooms: int = 0) -> meter.Reading:
        """With `swarm` players, who must all stay."""
        options = ("--mode", "deathmatch", *(() if "--map" in options else ("--map", "brink")), *options)
        with running_server(*options, program=self._program) as server:
            address, named = f"127.0.0.1:{server.port}", [f"--room=r{number}" for number in range(rooms)]
            swarm = ["nice", self._program, "swarm", address, "--players", players, "--seconds", 600, *named]
            with meter.started(swarm, {}):
                time.sleep(_SETTLE_S + players / crowd.JOINS_PER_S)
                reading = meter.measure(server.pid, server.port, self._seconds)
                status = json.loads(subprocess.check_output([self._program, "status", address, "--json"]))
        if status["players"] != players:
            raise SystemExit(f"Only {status['players']} of {players} players were there at the end.")
        return reading


def _ratio(pairs: list[tuple[float, ...]], unit: str) -> str:
    """The median of each, and the range of the ratios."""
    ratios = sorted(first / second for first, second in pairs)
    first, second = (statistics.median(side) for side in zip(*pairs, strict=True))
    middle, least, most = statistics.median(ratios), ratios[0], ratios[-1]
    return f"{first:.0f} against {second:.0f} {unit}: {middle:.2f}× ({least:.2f} to {most:.2f})"


@contextlib.contextmanager
def compiled_server() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for package in "maps", "server", "shared":
            shutil.copytree(package, Path(folder, package))
        subprocess.run([sys.executable, "scripts/compile.py", folder], check=True, stdout=subprocess.DEVNULL)
        program = Path(folder, SERVER.name)  # Python looks for modules beside its script first.
        program.write_text(f"#!{sys.executable}\nfrom server.cli import app\nif __name__ == '__main__':\n    app()\n")
        program.chmod(0o755)
        yield program


ROWS: dict[str, Callable[[Loads], str]] = {
    "One room of 8, in deathmatch": lambda loads: loads.rooms(1),
    "One room of 8, in rounds": lambda loads: loads.rooms(1, "--mode", "rounds"),
    "One room of 8, on a 256×256 map": Loads.vast_map,
    "20 rooms of 8": lambda loads: loads.rooms(20),
    "40 players on Crypt, against Brink": Loads.fog,
    "64 players and 32 bots": Loads.bots,
    **{f"A crowd of {players}": functools.partial(Loads.crowd, players=players) for players in (200, 300, 400, 500)},
}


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", action="append", metavar="WORD", help="Just the rows whose names hold this word.")
    parser.add_argument(
        "--beside", type=Path, action="append", default=[], help="Another spellbrink-server to measure."
    )
    parser.add_argument("--seconds", type=float, default=10, help="How long each reading takes.")
    parser.add_argument("--repeats", type=int, default=3, help="How many readings make a ratio.")
    arguments = parser.parse_args()
    meter.require_own_network()

    with compiled_server() as compiled:
        columns = [Loads(program, arguments.seconds, arguments.repeats) for program in (compiled, *arguments.beside)]
        print(" | ".join(["| Load", "Compiled", *map(str, arguments.beside)]) + " |\n| --- |" + " --- |" * len(columns))
        for name, row in ROWS.items():
            if any(word in name for word in arguments.only or [""]):
                print(f"| {name} | {' | '.join([row(loads) for loads in columns])} |", flush=True)


if __name__ == "__main__":
    main()
