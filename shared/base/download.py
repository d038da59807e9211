"""Where each command of a download starts. `scripts/download` builds them."""

import ctypes
import pkgutil
import sys

from shared.base import alert, crashes
from shared.base.processes import run_if_child

_PARENT_PROCESS = -1


def start(entry_point: str) -> None:
    """`entry_point` is as in pyproject.toml."""
    with crashes.reported(alert.to_console_or_dialog):
        run_if_child()
        _borrow_console()
        command = pkgutil.resolve_name(entry_point)
    command()


def _borrow_console() -> None:
    """On Windows the game has no console. Started from one, it should still answer `--version` and `--help` there."""
    if (
        sys.platform == "win32"
        and None in (sys.stdout, sys.stderr)
        and ctypes.windll.kernel32.AttachConsole(_PARENT_PROCESS)
    ):
        console = open("CONOUT$", "w", encoding="utf-8", buffering=1)  # noqa: PTH123, SIM115
        sys.stdout, sys.stderr = sys.stdout or console, sys.stderr or console
