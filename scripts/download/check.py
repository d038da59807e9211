"""Tries out a download as a user would: unpacked in an awkward folder, with nothing of Python's in the environment.

python -m scripts.download.check ARCHIVE
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image

_DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
viewBox="0 0 30 30"><g inkscape:groupmode="layer" inkscape:label="floor"><circle cx="15" cy="15" r="12"/></g></svg>"""
_PATIENCE_S = 180


class Download:
    def __init__(self, archive: Path, folder: Path) -> None:
        if sys.platform == "darwin":
            subprocess.run(["ditto", "-x", "-k", archive, folder], check=True)
        else:
            shutil.unpack_archive(archive, folder)
        self.commands = folder / ("Spellbrink.app/Contents/MacOS" if sys.platform == "darwin" else "Spellbrink")
        self.home = folder / "home"
        self.home.mkdir()
        unwanted = "PYTHON", "SPELLBRINK_", "VIRTUAL_ENV"
        self._env = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
        self._env |= {"SPELLBRINK_HOME": str(self.home), "SPELLBRINK_LAN": "0", "SPELLBRINK_RELAY": "off"}

    def start(self, line: str, **streams: object) -> subprocess.Popen[str]:
        command, *arguments = line.split()
        words = [self.commands / command, *arguments]
        return subprocess.Popen(words, cwd=self.home, env=self._env, encoding="utf-8", errors="replace", **streams)

    def run(self, line: str) -> str:
        """Returns its output. It must succeed without a complaint."""
        process = self.start(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        try:
            output, errors = process.communicate(timeout=_PATIENCE_S)
        finally:
            process.kill()
        if process.returncode or re.search("(?i)traceback|error", errors):
            raise RuntimeError(f"`{line}` ended with {process.returncode}:\n{output}{errors}")
        return output


def versions(download: Download) -> None:
    for command in ("spellbrink", "spellbrink-server", "spellbrink-map"):
        assert download.run(f"{command} --version").startswith("Spellbrink ")


def map_tools(download: Download) -> None:
    (download.home / "drawing.svg").write_text(_DRAWING)
    download.run("spellbrink-map generate --style chunks --seed 1 -o made.toml")
    Image.new("RGB", (20, 20), "white").save(download.home / "pixels.png")
    download.run("spellbrink-map render made.toml -o made.png")
    download.run("spellbrink-map export made.toml -o tiled.tmj")
    for source in ("tiled.tmj", "drawing.svg", "pixels.png"):
        download.run(f"spellbrink-map import {source} -o {source}.toml")
    assert not json.loads(download.run("spellbrink-map check tiled.tmj.toml --json"))["problems"]


def lua(download: Download) -> None:
    assert json.loads(download.run("spellbrink-server simulate --map hill --seed 1 --json"))["casts"]


def server_and_its_worker(download: Download) -> None:
    log = download.home / "server.log"
    with log.open("w") as file:
        server = download.start("spellbrink-server --host 127.0.0.1 --port 0 --data data", stderr=file)
    try:
        port = _wait_for(lambda: re.search(r"listening on .*?port (\d+)", log.read_text("utf-8")), log)[1]
        swarm = json.loads(download.run(f"spellbrink-server swarm 127.0.0.1:{port} --players 2 --seconds 2 --json"))
        assert (swarm["joined"], swarm["dropped"]) == (2, 0)
        download.run("spellbrink-map generate --seed 2 -o data/maps/dropped.toml")  # The worker loads it.
        name = re.search(r'name = "(.*)"', (download.home / "data/maps/dropped.toml").read_text("utf-8"))[1]
        _wait_for(lambda: name in download.run("spellbrink-server admin --data data list --json"), log)
    finally:
        server.terminate()
        server.wait()


def library_for_invites(download: Download) -> str | None:
    """It is only loaded. Starting it would probe the router."""
    if not any(download.commands.parent.rglob("*iroh_ffi.*")):
        assert sys.platform == "darwin"
        return "left out, as it must be on an Intel Mac"
    download.run("spellbrink-server --run-module iroh.iroh_ffi")
    return None


def match(download: Download) -> str | None:
    try:
        download.run("spellbrink play --offscreen --seconds 2 --screenshot match.png")
    except RuntimeError as error:
        return _without_graphics(error)
    assert (download.home / "match.png").stat().st_size > 200_000
    return None


def replays(download: Download) -> str | None:
    download.run("spellbrink-server simulate --map hill --seed 1 --record recorded")
    next(download.home.glob("recorded/*.sbreplay")).rename(download.home / "hill.sbreplay")
    assert json.loads(download.run("spellbrink replay hill.sbreplay --json"))["kills"]
    order = {"replay": "hill.sbreplay", "out": "clip.gif", "from_s": 5, "seconds": 0.5}
    try:
        download.run("spellbrink replay hill.sbreplay --export clip.webp --from 5 --seconds 0.5")
    except RuntimeError as error:
        return _without_graphics(error)
    # As a running game starts it.
    download.run(f"spellbrink --run-module client.replays.clips.process {json.dumps(order, separators=(',', ':'))}")
    for name in ("clip.webp", "clip.gif"):
        with Image.open(download.home / name) as clip:
            assert clip.n_frames > 5
    return None


def _without_graphics(error: RuntimeError) -> str:
    if sys.platform != "linux" and "needs OpenGL 3.3" in str(error):  # As on most rented machines.
        return "NOT TRIED: this machine has no OpenGL 3.3, and the game said so"
    raise error


def _wait_for(condition: Callable[[], object], log: Path) -> object:
    deadline = time.monotonic() + _PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, log.read_text("utf-8")
        time.sleep(0.5)
    return result


def check(archive: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="Jeux vidéo ", ignore_cleanup_errors=True) as folder:
        download = Download(archive, Path(folder))
        for step in (versions, map_tools, lua, server_and_its_worker, library_for_invites, match, replays):
            print(f"{step.__name__.replace('_', ' ')}: {step(download) or 'works'}", flush=True)
        assert not list(download.home.glob("crashes/crash-*"))


if __name__ == "__main__":
    check(Path(sys.argv[1]))
