"""A file whose date moves on only while ticks do. `python -m server.operation.health DATA` exits 1 once it stops.

A container runs that check all day, so it loads none of the game.
"""

import asyncio
import contextlib
import sys
import time
from collections.abc import Callable
from pathlib import Path

FILE_NAME = "heartbeat"
BEAT_EVERY_S = 2
STALE_S = 10


async def keep_beating(path: Path, ticks: Callable[[], int]) -> None:
    seen = 0
    while True:
        if seen != (seen := ticks()):
            with contextlib.suppress(OSError):  # The check then fails, and the players play on.
                path.touch()  # noqa: ASYNC240
        await asyncio.sleep(BEAT_EVERY_S)


def is_alive(path: Path) -> bool:
    return path.is_file() and time.time() - path.stat().st_mtime < STALE_S


if __name__ == "__main__":
    sys.exit(0 if is_alive(Path(sys.argv[1], FILE_NAME)) else f"no tick in the last {STALE_S} s")
