"""What to tell someone whose machine cannot open the game's window."""

import contextlib
import sys
from collections.abc import Iterator

from shared.base.errors import UserError

_ADVICE = {
    "win32": "Install the newest driver from the maker of your graphics card: Intel, AMD or Nvidia.",
    "linux": "Install your graphics driver, or Mesa: on Debian or Ubuntu, libgl1 and libgl1-mesa-dri.",
}


@contextlib.contextmanager
def explaining_no_graphics() -> Iterator[None]:
    """Goes around the steps that only a display or its driver can make fail. Each fails with errors of its own."""
    try:
        yield
    except Exception as error:
        if type(error).__name__ == "NoSuchDisplayException":  # pyglet has two classes of this name.
            raise UserError("cannot connect to the display that DISPLAY names") from error
        cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        raise UserError(
            "Spellbrink needs OpenGL 3.3, which this machine does not offer. "
            f"{_ADVICE.get(sys.platform, '')} Virtual machines and remote desktops often lack it. ({cause})"
        ) from error
