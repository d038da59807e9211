"""Real processes, real sockets and a real window. Everything stays on loopback."""

import math
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import ImageGrab

from tests.patience import PATIENCE_S

BIN = Path(sys.executable).parent
ACCENT = 255, 200, 64


def wait_for(condition, seconds=PATIENCE_S):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Processes:
    """Runs the game's commands with a home of their own, and ends whatever is left."""

    wait_for = staticmethod(wait_for)

    def __init__(self, home, inside=()):
        self.home = home
        self.inside = list(inside)
        """What stands before each command, to run it in another network namespace."""
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("SPELLBRINK_")}
        self.env |= {"SPELLBRINK_HOME": str(home), "SPELLBRINK_LAN": "0", "SPELLBRINK_RELAY": "off"}
        for name in ("ARCADE_HEADLESS", "DISPLAY"):
            self.env.pop(name, None)
        self.started = []

    def run(self, command, *args, timeout=PATIENCE_S):
        line = [*self.inside, BIN / command, *map(str, args)]
        return subprocess.run(line, env=self.env, cwd=self.home, capture_output=True, encoding="utf-8", timeout=timeout)

    def spawn(self, command, *args, **options):
        line = [*self.inside, BIN / command, *map(str, args)]
        process = subprocess.Popen(line, env=self.env, cwd=self.home, **options)
        self.started.append(process)
        return process

    def server(self, *args, host="127.0.0.1", program=("spellbrink-server",)):
        """A dedicated server on a free port, with `.port`, `.address` and `.log` (a path)."""
        log = self.home / f"server-{len(self.started)}.log"
        with log.open("w") as file:
            process = self.spawn(*program, "--host", host, "--port", 0, *args, stderr=file)
        process.port = int(wait_for(lambda: re.search(r"listening on .*?port (\d+)", log.read_text()))[1])
        process.address, process.log = f"{host}:{process.port}", log
        return process

    def end_all(self):
        for process in reversed(self.started):
            process.terminate()
            try:
                process.communicate(timeout=5)
            except subprocess.TimeoutExpired:
                process.kill()
                process.communicate()


class Desktop:
    """A virtual screen of 1280×720, with no window manager, so a window's pixels are the screen's."""

    wait_for = staticmethod(wait_for)

    def __init__(self, processes):
        self.processes, self.home = processes, processes.home
        line = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
        screen = subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        processes.started.append(screen)
        self.display = processes.env["DISPLAY"] = f":{screen.stdout.readline().strip()}"

    def start(self, *args, command="spellbrink", **options):
        """Runs `spellbrink ARGS`, and returns once its window has been drawn."""
        before = self._windows()
        process = self.processes.spawn(command, *args, **options)
        process.window = wait_for(lambda: self._windows() - before).pop()
        self.xdo("windowmove", process.window, 0, 0, "windowfocus", process.window)
        wait_for(lambda: len(self.screenshot().getcolors(1 << 24)) > 100)
        return process

    def _windows(self):
        line = ["xdotool", "search", "--onlyvisible", "--name", "Spellbrink"]
        return set(subprocess.run(line, env=self.processes.env, capture_output=True, text=True).stdout.split())

    def xdo(self, *args):
        line = ["xdotool", *map(str, args)]
        return subprocess.check_output(line, env=self.processes.env, text=True, timeout=PATIENCE_S).strip()

    def use_layout(self, name):
        subprocess.run(["setxkbmap", name], env=self.processes.env, check=True)

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)

    def shows_main_button(self, pixel):
        """By its colour, give or take its shading."""
        return math.dist(self.screenshot().getpixel(pixel)[:3], ACCENT) < 30


@pytest.fixture
def processes(tmp_path):
    processes = Processes(tmp_path)
    yield processes
    processes.end_all()


@pytest.fixture
def desktop(processes):
    if sys.platform != "linux":
        pytest.skip("needs Xvfb")
    return Desktop(processes)
