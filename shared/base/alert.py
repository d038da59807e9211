"""Tells the user something when the game has no window of its own to do it in, and perhaps no console either."""

import contextlib
import ctypes
import os
import shutil
import stat
import sys

from shared.base.processes import FROZEN, start_program

_TITLE = "Spellbrink"
_ERROR_IN_FRONT = 0x10 | 0x10000  # MB_ICONERROR and MB_SETFOREGROUND
_APPLESCRIPT = f'on run argv\ndisplay alert "{_TITLE}" message (item 1 of argv) as critical\nend run'
_DIALOG_PROGRAMS = (
    ("osascript", "-e", _APPLESCRIPT),
    ("zenity", "--error", "--no-markup", "--title", _TITLE, "--text"),
    ("kdialog", "--title", _TITLE, "--error"),
    ("xmessage", "-center", "-geometry", "640x160", "-xrm", "*wrap: word", "-title", _TITLE),
)


def to_console(text: str) -> bool:
    """Says whether there was anywhere to write it."""
    try:
        sys.stderr.write(f"{text}\n")
        sys.stderr.flush()
    except (AttributeError, OSError, ValueError):  # With no console on Windows, it is None or a pipe to nowhere.
        return False
    return True


def to_console_or_dialog(text: str) -> None:
    written, text = to_console(text), text.removeprefix("error: ")
    if sys.platform == "win32":
        if not written:
            ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_IN_FRONT)
    elif FROZEN and not (written and _console_is_read()):
        with contextlib.suppress(StopIteration, OSError):
            start_program([*next(line for line in _DIALOG_PROGRAMS if shutil.which(line[0])), text])


def _console_is_read() -> bool:
    """By a person or a script. After a double-click there is a standard error, but it leads to some log."""
    return sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
