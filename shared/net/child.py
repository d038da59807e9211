"""A child process that is one of our modules, and the pipe to it: one JSON object a line, each way.

The child ends when the pipe closes, so it cannot outlive even a crash. Reading takes a thread, because Windows cannot
wait for a pipe in an event loop.
"""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Iterator
from typing import IO

from pydantic import BaseModel

from shared.base.processes import module_command

_STOP_WAIT_S = 3


class Child:
    """The parent's end."""

    def __init__(self, module: str) -> None:
        self._process = subprocess.Popen(module_command(module), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin
        assert self._process.stdout
        self._down, self._up = self._process.stdin, self._process.stdout

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def lines(self) -> Iterator[bytes]:
        """Blocks for each, until the child ends. Call it once."""
        with self._up:
            yield from self._up

    def tell(self, message: BaseModel) -> None:
        _write(self._down, message)

    def stop(self) -> None:
        with contextlib.suppress(OSError):
            self._down.close()
        try:
            self._process.wait(_STOP_WAIT_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


class Parent:
    """The child's end."""

    def __init__(self) -> None:
        # Ctrl+C in a terminal reaches the whole group. The parent takes it, and then closes the pipe.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        # On Windows, a new process such as the worker hangs if its standard input is a pipe that is being read.
        self._down = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
        nowhere = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nowhere, sys.stdin.fileno())
        os.close(nowhere)

    def lines(self) -> Iterator[bytes]:
        yield from self._down

    def tell(self, message: BaseModel) -> None:
        _write(sys.stdout.buffer, message)


async def without_blocking(lines: Iterator[bytes]) -> AsyncIterator[bytes]:
    loop, queue = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read() -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            for line in lines:
                loop.call_soon_threadsafe(queue.put_nowait, line)
            loop.call_soon_threadsafe(queue.put_nowait, b"")

    threading.Thread(target=read, name="pipe", daemon=True).start()
    while (line := await queue.get()).endswith(b"\n"):
        yield line


def _write(pipe: IO[bytes], message: BaseModel) -> None:
    with contextlib.suppress(OSError, ValueError):  # The other end is gone, which reading finds out.
        pipe.write(message.model_dump_json().encode() + b"\n")
        pipe.flush()
