"""A server under a long, restless crowd. Exits 1 on an error, on growth, or if a feature never came up.

    python -m benchmarks.soak [MINUTES]

Players keep joining, leaving, vanishing and losing UDP, by address and by invite. They play every mode, share screens
and use the room's powers, while the server records their matches and reloads. See benchmarks/visitors.py.

The crowd comes twice, and the server is read when each has gone. The first sets up whatever is made on first use, so
all that the second leaves on top of that is growth. Waiting for those two readings adds four minutes.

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
from server.operation.memory import RELEASE_EVERY_S
from shared.replay.reader import Replay
from shared.wire.messages import REJOIN_S
from tests.internet import Internet, Machine, what_is_missing

BY_ADDRESS, BEHIND_EACH_ROUTER = 6, 2
REPLAYS_MB = 1
"""So little that old ones are pruned."""
READINGS, READINGS_A_RELOAD = 10, 4
"""For each crowd."""
MOST_GROWTH = {"server_mb": 3, "server_blocks": 10_000, "tunnel_mb": 2, "worker_mb": 3}
"""The rest may not grow at all. Blocks vary with the generated maps on offer, and with the list of recent leavers."""
CROWDED_MACHINE = 0.05
"""The share of the time that the server has to wait for a core, above which it may refuse rooms as "busy"."""

MUST_HAPPEN = (
    *(f"fights in {mode}" for mode in MODE_NAMES),
    *("by address", "by invite, direct", "by invite, relayed", "fallbacks", "couch seats", "replays kept", "reloads"),
    *("changes of leader", "locks seen", "votes cast", "ended: removed", "matches finished", "matches ended_early"),
)
FAIR_ENDINGS = {f"ended: {cause}" for cause in ("removed", "room_locked", "room_full", "replaced")}


class Reading(NamedTuple):
    server_mb: float
    server_blocks: int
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
    crowds = [(host, f"127.0.0.1:{server.port}", BY_ADDRESS)]
    crowds += [(internet.home(kind).machine(), invite, BEHIND_EACH_ROUTER) for kind in ("port-keeping", "strict")]
    print(f"At the start: {read(host, server)}")
    tally, idle = Counter[str](), []
    for half in range(2):
        visitors = [
            run_module(machine, "benchmarks.visitors", where, players, minutes * 30, 10 * half + seed)
            for seed, (machine, where, players) in enumerate(crowds)
        ]
        watch_and_reload(host, server, minutes * 30)
        for crowd in visitors:
            tally.update(json.loads(crowd.communicate()[0]))
        time.sleep(REJOIN_S + RELEASE_EVERY_S + 5)
        idle.append(read(host, server))
        print(f"With everyone gone: {idle[-1]}", flush=True)
    metrics, log = metrics_of(host, server), server.log.read_text()

    replays = list((host.home / "server" / "replays").iterdir())
    tally.update(f"matches {outcome}" for outcome in re.findall(r'match over.*outcome="(\w+)', log))
    tally.update({"fallbacks": int(metrics["spellbrink_fallbacks_total"]), "replays kept": len(replays)})
    tally["reloads"] = log.count("info reloaded")
    print(json.dumps(tally, indent=2, sort_keys=True))
    cores = metrics["process_cpu_seconds_total"] / (60 * minutes)
    waiting = waited_s(server.pid) / (time.time() - metrics["process_start_time_seconds"])
    print(f"The server took {cores:.2f} core, and waited for one {waiting:.0%} of the time.")
    fair_endings = FAIR_ENDINGS | ({"ended: busy"} if waiting > CROWDED_MACHINE else set())
    return [*errors(log, tally, fair_endings), *growth(*idle), *faults_of(replays)]


def watch_and_reload(host: Machine, server: subprocess.Popen[bytes], seconds: float) -> None:
    began = time.perf_counter()
    for number in range(1, READINGS + 1):
        time.sleep(max(0, began + seconds * number / READINGS - time.perf_counter()))
        print(read(host, server), flush=True)
        if number % READINGS_A_RELOAD == 1:
            server.send_signal(signal.SIGHUP)


def read(host: Machine, server: subprocess.Popen[bytes]) -> Reading:
    metrics, children = metrics_of(host, server), children_of(server)
    tunnel = next(pid for pid in children if b"forwarder" in Path(f"/proc/{pid}/cmdline").read_bytes())
    return Reading(
        server_mb=round(memory_mb(server.pid), 1),
        server_blocks=int(metrics["spellbrink_memory_blocks"]),
        tunnel_mb=round(memory_mb(tunnel), 1),
        worker_mb=round(sum(memory_mb(pid) for pid in children if pid != tunnel), 1),
        server_files=open_files(server.pid),
        tunnel_files=open_files(tunnel),
        **{name: int(metrics[f"spellbrink_{name}"]) for name in ("tasks", "rooms", "players")},
    )


def memory_mb(pid: int) -> float:
    """Its own, without the pages of libraries, which the system reads in and drops as it likes."""
    resident_pages, shared_pages = map(int, Path(f"/proc/{pid}/statm").read_text().split()[1:3])
    return (resident_pages - shared_pages) * os.sysconf("SC_PAGE_SIZE") / 1e6


def waited_s(pid: int) -> float:
    """How long its main thread has been ready to run, with no core free."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[1]) / 1e9


def open_files(pid: int) -> int:
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


def errors(log: str, tally: Counter[str], fair_endings: set[str]) -> list[str]:
    return [
        *(f"The log has: {line}" for line in re.findall(r"(?m)^\S+ (?:warning|error|critical) .*|Traceback", log)),
        *(f"A visit {key}" for key in tally if key.startswith("ended: ") and key not in fair_endings),
        *(f"This never came up: {key}" for key in MUST_HAPPEN if not tally[key]),
    ]


def growth(first: Reading, second: Reading) -> list[str]:
    grown = {name: now - before for name, before, now in zip(Reading._fields, first, second, strict=True)}
    return [
        *(f"{name} grew by {amount:g}" for name, amount in grown.items() if amount > MOST_GROWTH.get(name, 0)),
        *["A room or a player was left behind"] * bool(second.rooms or second.players),
    ]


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
