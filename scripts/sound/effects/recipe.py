"""Turns an effect's raw sound into its file: a little room, a set loudness and clean ends."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from scripts.sound import studio
from scripts.sound.measures import loudness_db
from scripts.sound.waves import RATE_HZ, Wave, clock, gain_of, held

_CEILING = 0.5
"""An effect gains 3 dB in one ear at the side, and has music under it."""
_QUIET_SHARE = 0.005


class Recipe(NamedTuple):
    play: Callable[[], Wave]
    level_db: float
    room: float
    room_s: float

    def render(self) -> Wave:
        """Mono, so that the game can pan it."""
        dry = self.play()
        wave = self.room * studio.reverb(dry, self.room_s)[:, 0]
        wave[: len(dry)] += dry
        wave = studio.filtered(np.pad(wave, (0, RATE_HZ // 4)), 35, 11000)[: len(wave)]
        peak = float(np.abs(wave).max())
        t = clock(np.flatnonzero(np.abs(wave) > _QUIET_SHARE * peak)[-1] / RATE_HZ + 0.02)
        wave = wave[: len(t)] * held(t, 0.001, 0.03)
        return wave * min(gain_of(self.level_db - loudness_db(wave)), _CEILING / peak)


def effect(level_db: float, room: float = 0.2, room_s: float = 0.7) -> Callable[[Callable[[], Wave]], Recipe]:
    return lambda play: Recipe(play, level_db, room, room_s)
