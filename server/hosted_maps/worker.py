"""A second process for slow work, such as making or loading a map. In this one it would delay every room's tick."""

import asyncio
import contextlib
import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.process import BaseProcess
from random import Random
from typing import TypeVar

from server.hosted_maps.hosted_map import HostedMap, host_generated

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as _Pipe
else:
    from multiprocessing.connection import Connection as _Pipe

log = logging.getLogger(__name__)

ResultT = TypeVar("ResultT")


class Worker:
    """The process starts with the first job, so a server that needs none pays nothing.

    A process pool cannot be stopped in the middle of a job, and on a busy machine a job of low priority takes long.
    """

    def __init__(self) -> None:
        self._process: BaseProcess | None = None
        self._pipe: _Pipe | None = None
        self._waiter = ThreadPoolExecutor(1)  # It waits for each answer in turn, so they cannot be mixed up.
        self._starting = threading.Lock()
        self._closed = False
        self._fresh: dict[str, HostedMap] = {}
        self._orders: dict[str, asyncio.Task[None]] = {}

    async def call(self, job: Callable[..., ResultT], *arguments: object) -> ResultT:
        return await asyncio.wrap_future(self._waiter.submit(self._exchange, job, arguments))

    def _exchange(self, job: Callable[..., ResultT], arguments: tuple[object, ...]) -> ResultT:
        pipe = self._pipe_to_a_live_process()
        try:
            pipe.send((job, arguments))
            answer: ResultT | Exception = pipe.recv()
        except (EOFError, OSError) as error:
            self._end_process()
            raise ChildProcessError("the worker process ended in the middle of a job") from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _pipe_to_a_live_process(self) -> _Pipe:
        with self._starting:
            if self._closed:
                raise ChildProcessError("the worker is closed")
            if not (self._pipe and self._process and self._process.is_alive()):
                self._pipe, far_end = multiprocessing.Pipe()
                with far_end:
                    process = multiprocessing.get_context("spawn").Process(target=_work, args=(far_end,), daemon=True)
                    process.start()
                self._process = process
            return self._pipe

    def fresh_map(self, hosted: HostedMap, rng: Random) -> HostedMap:
        """The newest map of that style, at once. The next is made meanwhile, so no room ever waits for one."""
        assert hosted.style
        if hosted.style not in self._orders:
            self._orders[hosted.style] = asyncio.create_task(self._make(hosted.style, rng.getrandbits(32)))
        return self._fresh.get(hosted.style, hosted)

    async def _make(self, style: str, seed: int) -> None:
        try:
            self._fresh[style] = await self.call(host_generated, style, seed)
        except Exception:
            log.exception("could not make a map of the style %s from the seed %d", style, seed)
        finally:
            del self._orders[style]

    async def aclose(self) -> None:
        for order in list(self._orders.values()):
            order.cancel()
        self._closed = True
        await asyncio.to_thread(self._end_process)
        await asyncio.to_thread(self._waiter.shutdown, cancel_futures=True)

    def _end_process(self) -> None:
        with self._starting:
            if self._process:
                self._process.kill()
                self._process.join()


def _work(pipe: _Pipe) -> None:
    _settle_in()
    with contextlib.suppress(EOFError, OSError):
        while True:
            job, arguments = pipe.recv()
            try:
                answer = job(*arguments)
            except Exception as error:
                error.add_note(traceback.format_exc())  # Pickling keeps the notes, but not the traceback.
                answer = error
            pipe.send(answer)


def _settle_in() -> None:
    """On a machine with one core the ticks come first, and if the server is killed this must not live on."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
