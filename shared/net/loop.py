"""The event loop that every part of the game runs on."""

import asyncio
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

ResultT = TypeVar("ResultT")

if sys.platform == "win32":
    # uvloop is not made for Windows, and the default Proactor's UDP can die after an ICMP error.
    new_event_loop = asyncio.SelectorEventLoop
else:
    from uvloop import new_event_loop


def run(main: Coroutine[Any, Any, ResultT]) -> ResultT:
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        return runner.run(main)
