"""Keeps a server's size near to what it is using, and not at the most that it has ever used."""

import asyncio
import ctypes
import gc
import platform

RELEASE_EVERY_S = 60

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


async def keep_releasing() -> None:
    while True:
        await asyncio.sleep(RELEASE_EVERY_S)
        release()


def release() -> None:
    """Frees the finished rounds, and hands free pages back to the system.

    A round is a cycle that holds much memory outside Python, which the collector's counts do not see. And glibc keeps
    what is freed in the middle of its heaps, of which each thread has its own, until it is told to let go.
    """
    gc.collect()
    if _GLIBC:
        _GLIBC.malloc_trim(0)
