"""Lets the matches in play end, and starts no more, so that the server can stop without spoiling one."""

import asyncio
import contextlib
import logging
from collections.abc import Callable

from server.hub.hub import Hub

log = logging.getLogger(__name__)

_LOOK_EVERY_S = 0.25


class Drain:
    def __init__(self, hub: Hub, longest_s: Callable[[], float]) -> None:
        self._hub, self._longest_s = hub, longest_s
        self._begun = asyncio.Event()

    def begin(self) -> None:
        if not self._begun.is_set():
            self._begun.set()
            self._hub.drain()
            log.info("draining", extra={"fields": {"matches": self._hub.matches_in_play}})

    async def wait_until_done(self) -> None:
        await self._begun.wait()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._longest_s()):
                while True:
                    await asyncio.sleep(_LOOK_EVERY_S)  # First, so that an admin's order is answered before the end.
                    if not self._hub.matches_in_play:
                        break
        log.info("drained", extra={"fields": {"matches_cut_short": self._hub.matches_in_play}})
