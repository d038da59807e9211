"""Crash logs, kept in the user's folder. They leave out the command's arguments, which may hold an invite."""

import contextlib
import faulthandler
import os
import platform
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path

from shared.base import alert, storage
from shared.base.errors import UserError

MOST_LOGS = 20


def version() -> str:
    return metadata.version("spellbrink")


@contextlib.contextmanager
def reported(tell: Callable[[str], object] = alert.to_console) -> Iterator[None]:
    """Goes around a whole process. `tell` is given a crash's whereabouts, or the message that it exits with."""
    threading.excepthook = lambda thread: _report(thread.exc_value, tell)
    try:
        yield
    except SystemExit as ending:
        if not isinstance(ending.code, str):
            raise
        tell(ending.code)
        sys.exit(1)
    except Exception as error:
        _report(error, tell)
        sys.exit(1)


@contextlib.contextmanager
def watching_native_code() -> Iterator[str]:
    """A fault in a graphics driver or the like ends the process before it can speak, and leaves only a log.

    Gives a message about such a log from an earlier run, or "".
    """
    news, log = "", _folder() / f"running-{os.getpid()}.log"
    for earlier in _folder().glob("running-*.log"):
        with contextlib.suppress(OSError):  # On Windows, that of a game which is still running cannot be renamed.
            if earlier.stat().st_size:
                news = f"The game crashed last time. The details are in {earlier.rename(_new_log())}"
    with contextlib.ExitStack() as cleanup:
        with contextlib.suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            _prune("running-*.log")
            cleanup.callback(log.unlink, missing_ok=True)
            faulthandler.enable(cleanup.enter_context(log.open("wb")))
            cleanup.callback(faulthandler.disable)
        yield news


def _report(error: BaseException | None, tell: Callable[[str], object]) -> None:
    if error is None or isinstance(error, SystemExit):
        return
    details, log = "".join(traceback.format_exception(error)), _new_log()
    heading = f"Spellbrink {version()}, Python {platform.python_version()}, {platform.platform()}"
    alert.to_console(details)
    try:
        storage.save(log, f"{heading}\n\n{details}".encode(errors="replace"))
        _prune("crash-*.log")
    except UserError as failure:
        tell(f"Spellbrink has crashed with {error!r}, and {failure}")
    else:
        tell(f"Spellbrink has crashed. The details are in {log}")


def _folder() -> Path:
    return storage.home() / "crashes"


def _new_log() -> Path:
    return _folder() / f"crash-{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.log"


def _prune(pattern: str) -> None:
    with contextlib.suppress(OSError):
        for old in sorted(_folder().glob(pattern), key=os.path.getmtime)[:-MOST_LOGS]:
            old.unlink()
