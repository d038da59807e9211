"""A server under a long, restless crowd. Exits 1 on an error, on growth, or if a feature never came up.

    python -m benchmarks.soak [MINUTES]

Players keep joining, leaving, vanishing and losing UDP, by address and by invite. They play every mode, share screens
and use the room's powers, while the server records their matches and reloads. See benchmarks/visitors.py.

It needs what tests/internet.py needs: root, iproute2, nftables and iroh-relay.
"""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from benchmarks.in_homes import children_of, metrics_of, run_module
from maps.modes import MODE_NAMES
from shared.replay.reader import Replay
from shared.wire.messages import REJOIN_S
from tests.internet import Internet, Machine, what_is_missing

BY_ADDRESS, BEHIND_EACH_ROUTER = 6, 2
REPLAYS_MB = 1
"""So little that old ones are pruned."""
READINGS, READINGS_A_RELOAD = 20, 4
MOST_GROWTH_MB = 5
KEPT_FOR_GOOD = {"server_files": 4, "tunnel_files": 1}
"""The server's pipes to its worker, and the spare file that the tunnel's event loop opens with its first stream."""

MUST_HAPPEN = (
    *(f"fights in {mode}" for mode in MODE_NAMES),
    *("by address", "by invite, direct", "by invite, relayed", "fallbacks", "couch seats", "replays kept", "reloads"),
    *("changes of leader", "locks seen", "votes cast", "ended: removed", "matches finished", "matches ended_early"),
)
FAIR_ENDINGS = {f"ended: {cause}" for cause in ("removed", "room_locked", "room_full", "replaced", "busy")}
"""The server is "busy", and opens no room, while other programs make its ticks late."""


class Reading(NamedTuple):
    server_mb: float
    tunnel_mb: float
    worker_mb: float
    server_files: int
    tunnel_files: int
    tasks: int
    rooms: int
    players: int


def soak(internet: Internet, minutes: float) -> list[str]:
    """Gives what went wrong."""
    host = internet.home().machine()
    server = host.server("--metrics-port", 0, "--replays-mb", REPLAYS_MB, host="0.0.0.0")
    invite = host.tool("admin", "invite")["invite"]
    before, began = read(host, server), time.perf_counter()
    crowds = [(host, f"127.0.0.1:{server.port}", BY_ADDRESS)]
    crowds += [(internet.home(kind).machine(), invite, BEHIND_EACH_ROUTER) for kind in ("port-keeping", "strict")]
    visitors = [
        run_module(machine, "benchmarks.visitors", where, players, minutes * 60, seed)
        for seed, (machine, where, players) in enumerate(crowds)
    ]
    readings = []
    for number in range(1, READINGS + 1):
        time.sleep(max(0, began + minutes * 60 * number / READINGS - time.perf_counter()))
        readings.append(read(host, server))
        print(readings[-1], flush=True)
        if number % READINGS_A_RELOAD == 1:
            server.send_signal(signal.SIGHUP)
    tally = sum((Counter(json.loads(crowd.communicate()[0])) for crowd in visitors), Counter())
    time.sleep(REJOIN_S + 2)
    after, metrics, log = read(host, server), metrics_of(host, server), server.log.read_text()

    replays = list((host.home / "server" / "replays").iterdir())
    tally.update(f"matches {outcome}" for outcome in re.findall(r'match over.*outcome="(\w+)', log))
    tally.update({"fallbacks": int(metrics["spellbrink_fallbacks_total"]), "replays kept": len(replays)})
    tally["reloads"] = log.count("info reloaded")
    print(json.dumps(tally, indent=2, sort_keys=True))
    print(f"Before: {before}\nAfter:  {after}")
    print(f"The server took {metrics['process_cpu_seconds_total'] / (metrics['at'] - began):.2f} core.")
    return [*errors(log, tally), *growth(before, readings, after), *faults_of(replays)]


def read(host: Machine, server: subprocess.Popen[bytes]) -> Reading:
    metrics, children = metrics_of(host, server), children_of(server)
    tunnel = next(pid for pid in children if b"forwarder" in Path(f"/proc/{pid}/cmdline").read_bytes())
    return Reading(
        server_mb=round(memory_mb(server.pid), 1),
        tunnel_mb=round(memory_mb(tunnel), 1),
        worker_mb=round(sum(memory_mb(pid) for pid in children if pid != tunnel), 1),
        server_files=open_files(server.pid),
        tunnel_files=open_files(tunnel),
        **{name: int(metrics[f"spellbrink_{name}"]) for name in ("tasks", "rooms", "players")},
    )


def memory_mb(pid: int) -> float:
    resident_pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return resident_pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def open_files(pid: int) -> int:
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


def errors(log: str, tally: Counter[str]) -> list[str]:
    return [
        *(f"The log has: {line}" for line in re.findall(r"(?m)^\S+ (?:warning|error|critical) .*|Traceback", log)),
        *(f"A visit {key}" for key in tally if key.startswith("ended: ") and key not in FAIR_ENDINGS),
        *(f"This never came up: {key}" for key in MUST_HAPPEN if not tally[key]),
    ]


def growth(before: Reading, readings: list[Reading], after: Reading) -> list[str]:
    found = []
    for name in ("server_mb", "tunnel_mb", "worker_mb"):
        sizes = [getattr(reading, name) for reading in readings]
        grown_mb = max(sizes[-READINGS // 4 :]) - max(sizes[: READINGS // 2])
        print(f"{name} grew by {grown_mb:.1f} in the second half.")
        if grown_mb > MOST_GROWTH_MB:
            found.append(f"{name} keeps growing")
    for name in ("server_files", "tunnel_files", "tasks", "rooms", "players"):
        if getattr(after, name) > getattr(before, name) + KEPT_FOR_GOOD.get(name, 0):
            found.append(f"Some {name} were left behind")
    return found


def faults_of(replays: list[Path]) -> list[str]:
    """Plays each one through. A damaged one raises."""
    seconds, size_mb = 0.0, sum(path.stat().st_size for path in replays) / 1e6
    for path in replays:
        with Replay(path) as replay:
            seconds += replay.seconds
            for _ in replay.moments_from(0):
                pass
    print(f"The replays that are left hold {seconds / 60:.1f} minutes in {size_mb:.2f} MB.")
    return ["The replays outgrew their room"] * (size_mb > REPLAYS_MB)


if __name__ == "__main__":
    if missing := what_is_missing():
        sys.exit(missing)
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Internet(Path(folder))) as internet:
        wrong = soak(internet, float(sys.argv[1]) if len(sys.argv) > 1 else 20)
    sys.exit("\n".join(wrong) or None)
