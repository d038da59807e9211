"""Judges a sound by numbers: how loud it is, and whether it clips, falls silent or clicks."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scripts.sound.waves import RATE_HZ, Wave

_CELL_FRAMES = 32
_CLICK_REACH_CELLS = 36
"""25 ms each way: a whole cycle of the lowest note, so that a sawtooth's edges vouch for each other."""
_CLICK_RATIO = 3.5
_FAINTEST_CLICK = 0.01


def peak_db(wave: Wave) -> float:
    return 20 * math.log10(np.abs(wave).max() + 1e-9)


def loudness_db(wave: Wave) -> float:
    """Close to LUFS: the ear's weighting, over the blocks of 0.1 s that are within 10 dB of the average."""
    block = RATE_HZ // 10
    channels = wave.reshape(len(wave), -1).T
    blocks = np.pad(channels, ((0, 0), (0, -len(wave) % block))).reshape(len(channels), -1, block)
    hz = np.fft.rfftfreq(block, 1 / RATE_HZ)
    weights = (hz**2 / (hz**2 + 38**2)) ** 2 * (1 + 1.5 * hz**4 / (hz**4 + 1600**4))
    powers = (np.abs(np.fft.rfft(blocks)) ** 2 @ weights).mean(axis=0) * 4 / block**2
    return -0.69 + 10 * math.log10(powers[powers >= powers.mean() / 10].mean() + 1e-18)


def longest_silence_s(wave: Wave) -> float:
    """The longest stretch below -60 dB."""
    heard = np.flatnonzero(np.abs(wave.reshape(len(wave), -1)).max(axis=1) > 0.001)
    return float(np.diff(heard, prepend=-1, append=len(wave)).max() - 1) / RATE_HZ


def clicks_s(wave: Wave, *, loops: bool) -> list[float]:
    """When the wave jumps. A drum's attack has more noise behind it, and a click stands alone.

    A loop's ends are held against each other, and any other sound's against silence.
    """
    margin = (_CLICK_REACH_CELLS + 1) * _CELL_FRAMES
    channels = np.pad(wave.reshape(len(wave), -1).T, ((0, 0), (margin, margin)), "wrap" if loops else "constant")
    jolts = np.abs(np.diff(channels, n=4)).max(axis=0) / 3
    cells = np.maximum.reduceat(jolts, np.arange(0, len(jolts), _CELL_FRAMES))
    windows = sliding_window_view(cells, 2 * _CLICK_REACH_CELLS + 1)
    before, after = windows[:, : _CLICK_REACH_CELLS - 1], windows[:, _CLICK_REACH_CELLS + 2 :]
    around = np.maximum(before.max(axis=1), after.max(axis=1))
    lone = windows[:, _CLICK_REACH_CELLS] > np.maximum(_CLICK_RATIO * around, _FAINTEST_CLICK)
    return [max(0, int(cell) - 1) * _CELL_FRAMES / RATE_HZ for cell in np.flatnonzero(lone)]
