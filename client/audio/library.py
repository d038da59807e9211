"""The sound files, which `python -m scripts.sound` makes. Only WAV plays everywhere, so we decode them ourselves."""

import functools
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile
from numpy.typing import NDArray

Samples = NDArray[np.float32]
"""As [frame, channel], from -1 to 1."""
PlaylistName = Literal["menu", "battle", "editor"]

RATE_HZ = 44100
FOLDER = Path(__file__).parents[1] / "assets" / "sound"


def tracks_of(playlist: PlaylistName) -> list[Path]:
    return sorted((FOLDER / playlist).glob("*.ogg"))


@functools.cache
def effect_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted((FOLDER / "effects").glob("*.flac"))}


def decode(path: Path) -> Samples:
    samples: Samples = soundfile.read(path, dtype="float32", always_2d=True)[0]
    return samples
