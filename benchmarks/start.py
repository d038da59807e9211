"""How soon the menu is on screen, from source and from the Linux download. It needs a DISPLAY of 1280×720.

python -m benchmarks.start dist/spellbrink-*.tar.gz
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

RUNS = 9
PLAY_BUTTON, ACCENT = (520, 302), (255, 200, 92)


def seconds_to_menu(command: Path, home: str) -> float:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    started = time.perf_counter()
    with subprocess.Popen([command], env=environment | {"SPELLBRINK_HOME": home}) as game:
        while ImageGrab.grab().getpixel(PLAY_BUTTON)[:3] != ACCENT:
            assert game.poll() is None
            time.sleep(0.02)
        seconds = time.perf_counter() - started
        game.terminate()
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.unpack_archive(sys.argv[1], folder)
        commands = Path(sys.executable).with_name("spellbrink"), Path(folder, "Spellbrink", "spellbrink")
        _warm_up, *runs = [[seconds_to_menu(command, folder) for command in commands] for _ in range(RUNS + 1)]
    for name, times in zip(("source", "download"), zip(*runs, strict=True), strict=True):
        print(f"{name}: median {statistics.median(times):.2f} s, from {min(times):.2f} to {max(times):.2f}")


if __name__ == "__main__":
    main()
