"""Tries several ways to one place, and keeps whichever opens first."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from typing import TypeVar

from shared.base.errors import UserError

OpenedT = TypeVar("OpenedT")


@contextlib.asynccontextmanager
async def first_to_open(
    ways: Sequence[contextlib.AbstractAsyncContextManager[OpenedT]], head_start_s: float
) -> AsyncIterator[OpenedT]:
    """Each way starts that long after the one before, or as soon as one fails. If all do, the last one's error counts.

    A way is entered in a task of its own, so it must hold no timeout or task group while it is open.
    """
    tries: list[asyncio.Task[OpenedT]] = []

    async def race() -> OpenedT:
        while True:
            for one in tries:
                if one.done() and not isinstance(one.exception(), UserError):
                    return one.result()
            if len(tries) < len(ways):
                tries.append(asyncio.create_task(opened.enter_async_context(ways[len(tries)])))
            running = [one for one in tries if not one.done()]
            if not running:
                return tries[-1].result()
            wait_s = head_start_s if len(tries) < len(ways) else None
            await asyncio.wait(running, timeout=wait_s, return_when=asyncio.FIRST_COMPLETED)

    async with contextlib.AsyncExitStack() as opened:
        try:
            try:
                winner = await race()
            finally:
                for one in tries:
                    one.cancel()
            yield winner
        finally:
            await asyncio.gather(*tries, return_exceptions=True)  # Only now, so that play need not wait for them.
