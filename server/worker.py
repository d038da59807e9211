"""A second process for slow work, such as making or loading a map. In this one it would delay every room's tick."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from random import Random
from typing import TypeVar

from server.hosted_map import HostedMap, host_generated

log = logging.getLogger(__name__)

ResultT = TypeVar("ResultT")


class Worker:
    """The process starts with the first job, so a server that needs none pays nothing."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._fresh: dict[str, HostedMap] = {}
        self._orders: dict[str, asyncio.Task[None]] = {}

    async def call(self, job: Callable[..., ResultT], *arguments: object) -> ResultT:
        pool = self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        try:
            return await asyncio.wrap_future(await asyncio.to_thread(pool.submit, job, *arguments))
        except BrokenProcessPool:
            self._pool = None
            raise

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
        if self._pool:
            await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)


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
