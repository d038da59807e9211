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
        port = re.search(r"metrics on .*?port (\d+)", self.log.read_text())[1]
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/metrics") as page:
            pairs = (line.rsplit(" ", 1) for line in page.read().decode().splitlines() if line[:1] != "#")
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
