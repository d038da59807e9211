"""How the game starts other processes, both from source and as a download, where there is no `python` to run."""

import multiprocessing
import os
import runpy
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

FROZEN: bool = getattr(sys, "frozen", False)
"""Whether this is a download, made by PyInstaller. `sys.executable` is then one of the game's own commands."""

_RUN_MODULE = "--run-module"


def module_command(module: str, *arguments: str) -> list[str]:
    """The command line that runs one of the game's modules, as `python -m` would."""
    if FROZEN:
        return [sys.executable, _RUN_MODULE, module, *arguments]
    # -P keeps a folder called "server" in the working directory from being run in its place.
    return [sys.executable, "-P", "-m", module, *arguments]


def run_if_child() -> None:
    """The first step of a download's commands. In a child of the game's, it does the child's job and exits."""
    multiprocessing.freeze_support()
    if sys.argv[1:2] == [_RUN_MODULE]:
        del sys.argv[:2]
        runpy.run_module(sys.argv[0], run_name="__main__")
        sys.exit()


def system_environment() -> dict[str, str]:
    """For the system's programs. PyInstaller points the linker at the download's libraries, which may be older."""
    environment = dict(os.environ)
    if FROZEN:
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    return environment


def start_program(command: Sequence[str | Path]) -> subprocess.Popen[bytes]:
    """Starts a program of the system's, which may outlive the game. Raises `OSError` if it cannot be started."""
    quiet, environment = subprocess.DEVNULL, system_environment()
    return subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment, start_new_session=True)
