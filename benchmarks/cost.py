"""What a server costs to run, beside Teeworlds in the same run. It prints the table in docs/performance.md.

    unshare --net python -m benchmarks.cost [--only WORD]... [--beside PROGRAM]

It needs root, and Debian's iproute2, nftables, teeworlds, teeworlds-server and xvfb.
"""

import argparse
import contextlib
import functools
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from benchmarks import meter, teeworlds
from benchmarks.running import SERVER, RunningServer, running_server
from maps import catalog, file
from maps.model import MAX_SIDE, Arena, Cell
from maps.tiles import Tile

_SETTLE_S = 7
"""Time for the warm-up to end, the countdown to run, and every link to leave TCP."""
_JOINS_PER_S = 80


class Loads:
    """Each method puts one load on a fresh server, and says what it cost."""

    def __init__(self, program: Path, seconds: float, peer: Callable[[], meter.Reading]) -> None:
        self._program, self._seconds, self._peer = program, seconds, peer

    def rooms(self, count: int, *options: str) -> str:
        peer, ours = self._peer(), self._metered(8 * count, *options)
        cpu, down = ours.cpu_ms_per_s / count, ours.bytes_per_s / (8 * count)
        cpu_ratio, down_ratio = cpu / peer.cpu_ms_per_s, down / (peer.bytes_per_s / teeworlds.PLAYERS)
        return f"{cpu:.1f} ms/s a room ({cpu_ratio:.2f}×), {down:.0f} B/s a player ({down_ratio:.2f}×)"

    def vast_map(self) -> str:
        with tempfile.TemporaryDirectory() as folder:
            file.save(vast_brink(), Path(folder, "vast.toml"))
            return self.rooms(1, "--map", f"{folder}/vast.toml")

    def fog(self) -> str:
        crypt, brink = (self._metered(40, "--map", name).cpu_ms_per_s for name in ("crypt", "brink"))
        return f"{crypt:.0f} against {brink:.0f} ms/s ({crypt / brink:.2f}×)"

    def bots(self) -> str:
        return f"{self._metered(64, '--room-size', '12', '--bots', '12', rooms=8).cpu_ms_per_s / 1000:.2f} core"

    def crowd(self, players: int) -> str:
        """The ticks' times come from the server's own metrics."""
        with self._playing(players, "--max-players", str(players), "--metrics-port", "0", all_join=False) as server:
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
        with self._playing(players, *options, rooms=rooms) as server:
            return meter.measure(server.pid, server.port, self._seconds)

    @contextlib.contextmanager
    def _playing(self, players: int, *options: str, rooms: int = 0, all_join: bool = True) -> Iterator[RunningServer]:
        """A server whose `swarm` players have all joined. One that is overrunning opens no more rooms."""
        options = ("--mode", "deathmatch", *(() if "--map" in options else ("--map", "brink")), *options)
        with running_server(*options, program=self._program) as server:
            address, named = f"127.0.0.1:{server.port}", [f"--room=r{number}" for number in range(rooms)]
            swarm = ["nice", self._program, "swarm", address, "--players", players, "--seconds", 600, *named]
            with meter.started(swarm, {}):
                time.sleep(_SETTLE_S + players / _JOINS_PER_S)
                yield server
                status = json.loads(subprocess.check_output([self._program, "status", address, "--json"]))
        if all_join and status["players"] != players:
            raise SystemExit(f"Only {status['players']} of {players} players were there at the end.")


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
    parser.add_argument("--beside", type=Path, metavar="PROGRAM", help="Another spellbrink-server, to measure as well.")
    parser.add_argument("--seconds", type=float, default=20, help="How long each reading takes.")
    arguments = parser.parse_args()
    meter.require_own_network()

    @functools.cache
    def peer() -> meter.Reading:
        reading = teeworlds.reading(arguments.seconds)
        down = reading.bytes_per_s / teeworlds.PLAYERS
        print(f"| Teeworlds, 8 players | {reading.cpu_ms_per_s:.1f} ms/s, {down:.0f} B/s a player |", flush=True)
        return reading

    columns = [Loads(program, arguments.seconds, peer) for program in (SERVER, arguments.beside) if program]
    print("| Load | Cost |" + " Beside it |" * bool(arguments.beside) + "\n| --- |" + " --- |" * len(columns))
    for name, row in ROWS.items():
        if any(word in name for word in arguments.only or [""]):
            print(f"| {name} | {' | '.join([row(loads) for loads in columns])} |", flush=True)


if __name__ == "__main__":
    main()
