"""A real server on a free loopback port, for as long as a benchmark needs it."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

SERVER = Path(sys.executable).parent / "spellbrink-server"


class RunningServer(NamedTuple):
    pid: int
    port: int
    log: Path

    def metrics(self) -> dict[str, float]:
        """It must have been started with `--metrics-port 0`. "at" is when they were read."""
        with urllib.request.urlopen(metrics_url(self.log)) as page:
            return parse_metrics(page.read().decode())


def metrics_url(log: Path) -> str:
    port = re.search(r"metrics on .*?port (\d+)", log.read_text())[1]
    return f"http://127.0.0.1:{port}/metrics"


def parse_metrics(page: str) -> dict[str, float]:
    pairs = (line.rsplit(" ", 1) for line in page.splitlines() if line[:1] not in "#")
    return {name: float(value) for name, value in pairs} | {"at": time.perf_counter()}


@contextlib.contextmanager
def running_server(*options: str, program: Path = SERVER) -> Iterator[RunningServer]:
    with tempfile.TemporaryDirectory() as home, (log := Path(home, "log")).open("w") as file:
        environment = os.environ | {"SPELLBRINK_HOME": home, "SPELLBRINK_LAN": "0"}
        process = subprocess.Popen(
            [program, "--host", "127.0.0.1", "--port", "0", *options], env=environment, stderr=file
        )
        try:
            while not (found := re.search(r"listening on .*?port (\d+)", log.read_text())):
                if process.poll() is not None:
                    sys.exit(log.read_text())
                time.sleep(0.1)
            yield RunningServer(process.pid, int(found[1]), log)
        finally:
            process.terminate()
            process.wait()
