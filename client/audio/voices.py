"""Where an effect is heard, and which effects get one of the few voices."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from client.audio.library import RATE_HZ, Samples

MOST_VOICES = 16
HEARD_TILES = 34

_FULL_TILES = 4
_SIDE_TILES = 14
_WIDEST_PAN = 0.8
"""A sound in one ear only is tiring on headphones."""
_SAME_MOMENT_S = 0.04
_DRAIN_S = 0.3
"""A device plays a little behind what it has been given."""
_CROWD_POWER = 1.2
"""Where one fresh effect at full gain is 1. New ones shrink beyond it, so that their sum doesn't clip."""


class Gains(NamedTuple):
    left: float
    right: float


def gains_at(dx_tiles: float, dy_tiles: float) -> Gains:
    """Full up close, about a third at the window's edge, and nothing from `HEARD_TILES` on."""
    nearness = (HEARD_TILES - math.hypot(dx_tiles, dy_tiles)) / (HEARD_TILES - _FULL_TILES)
    gain = min(1.0, max(0.0, nearness)) ** 1.5 * math.sqrt(2)
    angle = (1 + _WIDEST_PAN * min(1.0, max(-1.0, dx_tiles / _SIDE_TILES))) * math.pi / 4
    return Gains(gain * math.cos(angle), gain * math.sin(angle))


class Channel(Protocol):
    def play(self, samples: Samples) -> None:
        """Drops whatever it was playing."""

    def rest(self) -> None: ...

    def close(self) -> None: ...


@dataclass
class _Voice:
    channel: Channel
    name: str = ""
    """Empty while it rests."""
    gain: float = 0
    began_s: float = 0
    lasts_s: float = 1
    vital: bool = False

    def loudness(self, now_s: float) -> float:
        """A guess, from the way in which effects die away."""
        return self.gain * max(0.0, 1 - (now_s - self.began_s) / self.lasts_s)

    def worth(self, now_s: float) -> tuple[bool, float]:
        loudness = self.loudness(now_s)
        return self.vital and loudness > 0, loudness


class Voices:
    """Opens channels as they are needed, up to the cap, and uses them again. Then the faintest sound gives way."""

    def __init__(self, open_channel: Callable[[], Channel]) -> None:
        self.volume = 1.0
        self._open_channel = open_channel
        self._voices: list[_Voice] = []

    def play(self, name: str, samples: Samples, gains: Gains, now_s: float, *, vital: bool) -> None:
        """A vital sound tells you about yourself: it is never crowded out by the fight around you."""
        gain = math.hypot(*gains) / math.sqrt(2)
        if self._would_double(name, gain, now_s) or (voice := self._find((vital, gain), now_s)) is None:
            return
        power = gain**2 + sum(other.loudness(now_s) ** 2 for other in self._voices if other is not voice)
        share = 1.0 if vital else min(1.0, _CROWD_POWER / power)
        voice.name, voice.gain, voice.vital = name, gain * share, vital
        voice.began_s, voice.lasts_s = now_s, len(samples) / RATE_HZ
        voice.channel.play(samples * (np.array(gains, np.float32) * (share * self.volume)))

    def rest_finished(self, now_s: float) -> None:
        for voice in self._voices:
            if voice.name and now_s > voice.began_s + voice.lasts_s + _DRAIN_S:
                voice.name = ""
                voice.channel.rest()

    def close(self) -> None:
        while self._voices:
            self._voices.pop().channel.close()

    def _would_double(self, name: str, gain: float, now_s: float) -> bool:
        """Ten copies at one moment sound like one, only far too loud."""
        return any(
            voice.name == name and now_s - voice.began_s < _SAME_MOMENT_S and gain < 2 * voice.gain
            for voice in self._voices
        )

    def _find(self, worth: tuple[bool, float], now_s: float) -> _Voice | None:
        if resting := next((voice for voice in self._voices if not voice.name), None):
            return resting
        if len(self._voices) < MOST_VOICES:
            self._voices.append(_Voice(self._open_channel()))
            return self._voices[-1]
        faintest = min(self._voices, key=lambda voice: voice.worth(now_s))
        return faintest if faintest.worth(now_s) <= worth else None
