"""Tells the user something when the game has no window of its own to do it in, and perhaps no console either."""

import contextlib
import ctypes
import shutil
import sys

from shared.base.processes import FROZEN, start_program

_TITLE = "Spellbrink"
_ERROR_IN_FRONT = 0x10 | 0x10000  # MB_ICONERROR and MB_SETFOREGROUND
_APPLESCRIPT = f'on run argv\ndisplay alert "{_TITLE}" message (item 1 of argv) as critical\nend run'
_DIALOG_PROGRAMS = (
    ("osascript", "-e", _APPLESCRIPT),
    ("zenity", "--error", "--no-markup", "--title", _TITLE, "--text"),
    ("kdialog", "--title", _TITLE, "--error"),
    ("xmessage", "-center", "-title", _TITLE),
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
    written = to_console(text)
    if sys.platform == "win32":
        if not written:
            ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_IN_FRONT)
    # After a double-click there is a standard error, but it leads to a log that no player reads.
    elif FROZEN and not (written and sys.stderr.isatty()):
        with contextlib.suppress(StopIteration, OSError):
            start_program([*next(line for line in _DIALOG_PROGRAMS if shutil.which(line[0])), text])
