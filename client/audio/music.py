"""The playlists, as one endless stream. It is decoded as it is read, and every fade is exact to the sample."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path
from typing import Protocol

import numpy as np
import soundfile

from client.audio.library import RATE_HZ, Samples

PLAYS_EACH = 2
CROSSFADE_S = 1.5


class Stream(Protocol):
    def read(self, frames: int) -> Samples:
        """Gives exactly that many frames of stereo."""

    def close(self) -> None: ...


class _Loop:
    """One track, round and round. Its end runs into its start, so it can fade out at any moment."""

    def __init__(self, path: Path) -> None:
        self._file = soundfile.SoundFile(path)
        self.frames: int = self._file.frames

    def read(self, frames: int) -> Samples:
        samples: Samples = self._file.read(frames, dtype="float32")
        if len(samples) == frames:
            return samples
        self._file.seek(0)
        return np.concatenate([samples, self.read(frames - len(samples))])

    def close(self) -> None:
        self._file.close()


class _Fader:
    """Two of these that cross keep the power constant. One that has faded out stops reading, and keeps its place."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.level = 0.0

    def read(self, frames: int, *, rising: bool) -> Samples:
        if self.level == 0 and not rising:
            return np.zeros((frames, 2), np.float32)
        steps = np.arange(1, frames + 1, dtype=np.float32) / (CROSSFADE_S * RATE_HZ)
        levels = np.clip(self.level + (steps if rising else -steps), 0, 1)
        self.level = float(levels[-1])
        samples = self.stream.read(frames)
        samples *= np.sin(levels * (math.pi / 2))[:, None]
        return samples


class Playlist:
    """Plays each track twice, then fades into the next."""

    def __init__(self, tracks: Sequence[Path]) -> None:
        self._tracks = cycle(tracks)
        self._faders: list[_Fader] = []
        """The track that is leaving, if any, then the one that is playing."""
        self._frames_left = 0

    def read(self, frames: int) -> Samples:
        if self._frames_left == 0:
            self._turn()
        now = min(frames, self._frames_left)
        self._frames_left -= now
        samples = self._faders[-1].read(now, rising=True)
        for leaving in self._faders[:-1]:
            samples += leaving.read(now, rising=False)
        return samples if now == frames else np.concatenate([samples, self.read(frames - now)])

    def close(self) -> None:
        for fader in self._faders:
            fader.stream.close()

    def _turn(self) -> None:
        if len(self._faders) == 2:
            self._faders.pop(0).stream.close()
        loop = _Loop(next(self._tracks))
        self._faders.append(_Fader(loop))
        if len(self._faders) == 1:
            self._faders[0].level = 1  # The jukebox fades the first one in.
        self._frames_left = PLAYS_EACH * loop.frames


class Jukebox:
    """Fades towards the wanted playlist. A playlist that comes back goes on from where it was."""

    def __init__(self, playlists: Mapping[str, Sequence[Path]]) -> None:
        self.wanted: str | None = None
        """Any thread may set this, while another reads the stream."""
        self._faders = {name: _Fader(Playlist(tracks)) for name, tracks in playlists.items()}

    def read(self, frames: int) -> Samples:
        wanted, samples = self.wanted, np.zeros((frames, 2), np.float32)
        for name, fader in self._faders.items():
            samples += fader.read(frames, rising=name == wanted)
        return samples

    def close(self) -> None:
        for fader in self._faders.values():
            fader.stream.close()
