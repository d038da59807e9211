"""Runs and watches processes on the machines of tests/internet.py."""

import subprocess
import sys
from pathlib import Path

from benchmarks.running import metrics_url, parse_metrics
from tests.internet import Machine

_FETCH = "import sys, urllib.request as web; print(web.urlopen(sys.argv[1]).read().decode())"


def run_module(machine: Machine, module: str, *arguments: object) -> subprocess.Popen[str]:
    machine.env["PYTHONPATH"] = str(Path(__file__).parents[1])
    return machine.spawn(sys.executable, "-m", module, *arguments, stdout=subprocess.PIPE, text=True)


def metrics_of(machine: Machine, server: subprocess.Popen[bytes]) -> dict[str, float]:
    """The server must have been started with `--metrics-port 0`."""
    machine.env["no_proxy"] = "127.0.0.1"
    return parse_metrics(machine.run(sys.executable, "-c", _FETCH, metrics_url(server.log)).stdout)


def children_of(server: subprocess.Popen[bytes]) -> list[int]:
    """The process ids of its tunnel and its worker."""
    threads = Path(f"/proc/{server.pid}/task").glob("*/children")
    return [int(child) for thread in threads for child in thread.read_text().split()]
