"""Oscillators, noise and envelopes. Nothing here makes a partial that would fold back from above half the rate."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE_HZ = 44100
HIGHEST_HZ = 16000

Wave = NDArray[np.float64]
"""Mono as [frame], or stereo as [frame, channel]."""

_TABLE_FRAMES = 4096
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def semitone_of(name: str) -> int:
    """From C, for a name such as `F#` or `Bb`."""
    return _SEMITONES[name[0]] + name[1:].count("#") - name[1:].count("b")


def pitch_of(name: str) -> int:
    """The MIDI number of a name such as `C#4`."""
    return semitone_of(name[:-1]) + 12 * (int(name[-1]) + 1)


def hz_of(pitch: int | str) -> float:
    return 440 * math.pow(2, ((pitch_of(pitch) if isinstance(pitch, str) else pitch) - 69) / 12)


def gain_of(db: float) -> float:
    return math.pow(10, db / 20)


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE_HZ), dtype=np.float64) / RATE_HZ


def glide(t: Wave, *stops: float) -> Wave:
    """Passes through evenly spaced stops, by equal ratios, which the ear takes for equal steps."""
    return np.exp(np.interp(t, np.linspace(0, t[-1], len(stops)), np.log(stops)))


def cycles(t: Wave, hz: float | Wave) -> Wave:
    return t * hz if isinstance(hz, float | int) else np.cumsum(hz) / RATE_HZ


def sine(t: Wave, hz: float | Wave) -> Wave:
    return np.sin(math.tau * cycles(t, hz))


def harmonics(t: Wave, hz: float | Wave, levels: Sequence[float], phase: float = 0) -> Wave:
    """Any steady timbre, read from a table of one cycle that holds only the harmonics that fit."""
    kept = np.array(levels[: max(1, int(HIGHEST_HZ / np.max(hz)))])
    table = np.fft.irfft(np.concatenate([[0], -0.5j * _TABLE_FRAMES * kept]), _TABLE_FRAMES)
    places = (cycles(t, hz) + phase) % 1 * _TABLE_FRAMES
    return np.interp(places, np.arange(_TABLE_FRAMES + 1), np.append(table, table[0]))


def saw(t: Wave, hz: float | Wave, cutoff_hz: float, phase: float = 0, *, hollow: bool = False) -> Wave:
    """A sawtooth through a low-pass filter. A hollow one has only odd harmonics, as a square wave does."""
    numbers = np.arange(1, 200)
    levels = 1 / numbers / np.sqrt(1 + (numbers * np.mean(hz) / cutoff_hz) ** 6)
    return harmonics(t, hz, list(levels * (numbers % 2 if hollow else 1)), phase)


def ringing(t: Wave, hz: float, modes: Sequence[tuple[float, float, float]]) -> Wave:
    """A struck thing. Each mode is a ratio to `hz`, a level, and the seconds in which it fades to a third."""
    wave = np.zeros_like(t)
    for ratio, level, fade_s in modes:
        if hz * ratio < HIGHEST_HZ:
            wave += level * sine(t, hz * ratio) * np.exp(-t / fade_s)
    return wave


def noise(t: Wave, centre_hz: float | Wave, octaves: float, seed: int = 0) -> Wave:
    """A band of noise, as strong as a sine. Its centre may move."""
    middle_hz = float(np.exp(np.mean(np.log(centre_hz))))
    rng = np.random.default_rng([seed, len(t), round(middle_hz)])
    # It is made at the middle pitch, then played faster or slower. That keeps its width in octaves.
    places = cycles(t, centre_hz) * RATE_HZ / middle_hz
    frames = 1 << int(places[-1] + 2).bit_length()
    hz = np.maximum(np.fft.rfftfreq(frames, 1 / RATE_HZ), 1)
    band = np.exp(-2 * (np.log2(hz / middle_hz) / octaves) ** 2) * np.sqrt(middle_hz / hz)
    band *= hz * np.max(centre_hz) / middle_hz < HIGHEST_HZ
    still = np.fft.irfft(np.fft.rfft(rng.standard_normal(frames)) * band)
    return np.interp(places, np.arange(frames), still * 0.7 / np.std(still))


def rise(t: Wave, seconds: float) -> Wave:
    return np.sin(np.clip(t / seconds, 0, 1) * math.pi / 2) ** 2


def held(t: Wave, attack_s: float, release_s: float) -> Wave:
    """Starts and ends at nothing, as every envelope must, or its note clicks."""
    return rise(t, attack_s) * rise(t[-1] - t, release_s)


def struck(t: Wave, fade_s: float, attack_s: float = 0.003) -> Wave:
    return held(t, attack_s, t[-1] / 4) * np.exp(-t / fade_s)


def layered(*layers: Wave | tuple[float, Wave]) -> Wave:
    """Adds mono waves of any lengths. A layer that starts late is given as (seconds, wave)."""
    timed = [layer if isinstance(layer, tuple) else (0.0, layer) for layer in layers]
    total = np.zeros(max(round(at_s * RATE_HZ) + len(wave) for at_s, wave in timed))
    for at_s, wave in timed:
        total[round(at_s * RATE_HZ) :][: len(wave)] += wave
    return total
