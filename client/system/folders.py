"""Opens a folder in the system's file browser."""

import sys
from pathlib import Path

from shared.base.processes import start_program

_BROWSER = {"win32": "explorer.exe", "darwin": "open"}.get(sys.platform, "xdg-open")


def show_folder(folder: Path) -> str:
    """Gives what the player should be told, or ""."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        start_program([_BROWSER, folder])
    except OSError as error:
        return f"Cannot open {folder}: {error.strerror}."
    return ""
