"""What the system asks of a dedicated server. Signals that come while it is starting wait their turn."""

import asyncio
import contextlib
import signal
import sys
from collections.abc import Awaitable, Callable

from shared.base.errors import UserError


class Signals:
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self._stops: asyncio.Queue[int] = asyncio.Queue()
        self._hangup = asyncio.Event()

        def take(number: int, _: object) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self._note, number)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, take)
        if sys.platform != "win32":
            signal.signal(signal.SIGHUP, take)

    async def wait_for_stop(self, drain: Callable[[], None] | None) -> None:
        """Given a way to drain, the first SIGTERM does that in place of stopping."""
        if await self._stops.get() == signal.SIGTERM and drain:
            drain()
            await self._stops.get()

    async def reload_on_hangup(self, reload: Callable[[], Awaitable[object]]) -> None:
        while await self._hangup.wait():
            self._hangup.clear()
            with contextlib.suppress(UserError):  # It has been logged.
                await reload()

    def _note(self, number: int) -> None:
        if number in (signal.SIGINT, signal.SIGTERM):
            self._stops.put_nowait(number)
        else:
            self._hangup.set()
