"""Keeps the search for an audio device quiet."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

_STDERR = 2


@contextlib.contextmanager
def quiet_probing() -> Iterator[None]:
    """Goes around the first import of arcade, which opens the audio device.

    With OpenAL installed and no sound card, ALSA writes a screenful straight to the standard error's descriptor.
    """
    if sys.platform != "linux":
        yield
        return
    kept = os.dup(_STDERR)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), _STDERR)
    try:
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)
