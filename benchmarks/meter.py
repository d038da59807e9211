"""Measures any game server from outside: its CPU time, its memory, and the bytes that leave its port.

It needs Linux, root, and the `ip` and `nft` commands.
"""

import contextlib
import json
import os
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


class Reading(NamedTuple):
    cpu_ms_per_s: float
    bytes_per_s: float
    """Over TCP and UDP, with their headers and IP's."""
    resident_mb: float


def require_own_network() -> None:
    """In a new network namespace nothing else is counted, and nothing can leave the machine."""
    interfaces = json.loads(subprocess.check_output(["ip", "-json", "link"]))
    if any("UP" in interface["flags"] for interface in interfaces):
        raise SystemExit("Run this in a network namespace of its own: put `unshare --net` before the command.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)


@contextlib.contextmanager
def started(command: Sequence[object], environment: Mapping[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen([str(word) for word in command], env=os.environ | environment, **quiet) as process:
        try:
            yield process
        finally:
            process.kill()


def measure(pid: int, port: int, seconds: float) -> Reading:
    _nft(
        "add table inet traffic; add counter inet traffic sent;"
        "add chain inet traffic leaving { type filter hook postrouting priority 0; };"
        f"add rule inet traffic leaving meta l4proto {{ tcp, udp }} th sport {port} counter name sent"
    )
    began_at, cpu_ns, sent = time.perf_counter(), _cpu_ns(pid), _sent_bytes()
    time.sleep(seconds)
    elapsed_s, cpu_ns, sent = time.perf_counter() - began_at, _cpu_ns(pid) - cpu_ns, _sent_bytes() - sent
    _nft("delete table inet traffic")
    if not sent:
        raise SystemExit(f"Nothing was sent from port {port}, so no client can have joined.")
    pages = sum(int(Path(f"/proc/{member}/statm").read_text().split()[1]) for member in _family(pid))
    return Reading(cpu_ns / 1e6 / elapsed_s, sent / elapsed_s, pages * os.sysconf("SC_PAGE_SIZE") / 1e6)


def _nft(script: str) -> str:
    return subprocess.check_output(["nft", "--json", script], text=True)


def _sent_bytes() -> int:
    return json.loads(_nft("list counter inet traffic sent"))["nftables"][-1]["counter"]["bytes"]


def _family(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(member for path in lists for child in path.read_text().split() for member in _family(int(child)))]


def _cpu_ns(pid: int) -> int:
    """The scheduler counts in nanoseconds. `/proc/PID/stat` counts in hundredths of a second, too coarse for a room."""
    threads = (path for member in _family(pid) for path in Path(f"/proc/{member}/task").glob("*/schedstat"))
    return sum(int(path.read_text().split()[0]) for path in threads)
