"""Each instrument takes a pitch and how long the note is held, and gives the note with its release."""

import math
from collections.abc import Callable

import numpy as np

from scripts.sound.waves import Wave, clock, cycles, harmonics, held, noise, ringing, rise, saw, sine, struck

Instrument = Callable[[float, float], Wave]


def _vibrato(t: Wave, hz: float, depth: float) -> Wave:
    """It sets in late, as a player's does, so that short notes stay straight."""
    return hz * (1 + depth * sine(t, 5.3) * rise(t - 0.15, 0.35))


def _closing_filter(t: Wave, hz: float, open_hz: float, closed_hz: float, seconds: float) -> Wave:
    brightness: Wave = np.exp(-t / seconds)
    return brightness * saw(t, hz, open_hz) + (1 - brightness) * saw(t, hz, closed_hz)


def strings(hz: float, seconds: float) -> Wave:
    """Players who are slightly out of tune with each other, spread from left to right."""
    t = clock(seconds + 0.5)
    left, middle, right = (
        saw(t, hz * (1 + detune + 0.001 * sine(t, sway_hz)), 2000, phase=hz * sway_hz)
        for detune, sway_hz in ((-0.0035, 4.1), (0, 0.7), (0.004, 4.9))
    )
    return np.stack([left + 0.6 * middle, right + 0.6 * middle], axis=1) * held(t, 0.25, 0.6)[:, None]


def choir(hz: float, seconds: float) -> Wave:
    t = clock(seconds + 0.7)
    vowel = [(1 + 2.5 * math.exp(-(((number * hz - 750) / 350) ** 2))) / number**2.2 for number in range(1, 14)]
    sides = [harmonics(t, hz * (1 + 0.003 * sine(t, sway_hz)), vowel, phase=hz) for sway_hz in (0.37, -0.53)]
    return np.stack(sides, axis=1) * held(t, 0.5, 0.9)[:, None]


def horn(hz: float, seconds: float) -> Wave:
    """Brass scoops up to its note, and is brightest just after it speaks."""
    t = clock(seconds + 0.08)
    pitch = _vibrato(t, hz, 0.004) * (1 - 0.015 * np.exp(-t / 0.025))
    brightness = rise(t, 0.07) * (0.5 + 0.5 * np.exp(-t / 0.3))
    tone = (1 - brightness) * saw(t, pitch, 1.5 * hz) + brightness * saw(t, pitch, 1800 + 2 * hz)
    return (tone + 0.3 * saw(t, pitch * 1.003, 3 * hz, 0.3)) * held(t, 0.025, 0.12)


def flute(hz: float, seconds: float) -> Wave:
    t = clock(seconds + 0.06)
    tone = harmonics(t, _vibrato(t, hz, 0.005), [1, 0.35, 0.16, 0.05, 0.03, 0.01])
    breath = noise(t, 3 * hz, 1.2) * (0.02 + 0.09 * np.exp(-t / 0.05))
    return (tone + breath) * held(t, 0.035, 0.1) * (0.8 + 0.2 * np.exp(-t / 0.4))


def reed(hz: float, seconds: float) -> Wave:
    """A bright lead, which cuts through drums."""
    t = clock(seconds + 0.03)
    pitch = _vibrato(t, hz, 0.006)
    tone = saw(t, pitch, 3200, hollow=True) + 0.45 * saw(t, pitch * 1.004, 3800, 0.25)
    return tone * held(t, 0.008, 0.06) * (0.65 + 0.35 * np.exp(-t / 0.12))


def harp(hz: float, seconds: float) -> Wave:
    t = clock(seconds + 0.8)
    modes = [(number, abs(math.sin(number * 0.7)) / number**1.4, 0.6 / number**0.8) for number in range(1, 11)]
    return ringing(t, hz, modes) * held(t, 0.003, 0.5)


def pluck(hz: float, seconds: float) -> Wave:
    t = clock(seconds + 0.1)
    return _closing_filter(t, hz, 4500, 2 * hz, 0.05) * struck(t, 0.18)


def bell(hz: float, seconds: float) -> Wave:
    t = clock(seconds + 1.0)
    return ringing(t, hz, [(1, 1, 0.7), (2, 0.25, 0.4), (3, 0.1, 0.2), (5.4, 0.08, 0.07)]) * held(t, 0.002, 0.7)


def vibraphone(hz: float, seconds: float) -> Wave:
    t = clock(seconds + 0.35)
    bar = ringing(t, hz, [(1, 1, 1.3), (4, 0.25, 0.25), (10, 0.04, 0.05)])
    return bar * (1 + 0.18 * sine(t, 4.5)) * held(t, 0.003, 0.35)


def electric_piano(hz: float, seconds: float) -> Wave:
    """One sine bends another, less and less as the note fades."""
    t = clock(seconds + 0.2)
    tone = np.sin(math.tau * cycles(t, hz) + (0.5 + 1.3 * np.exp(-t / 0.3)) * sine(t, hz))
    tone = (tone + ringing(t, hz, [(7, 0.05, 0.08)])) * np.exp(-t / 1.4) * held(t, 0.005, 0.22)
    sway = 0.25 * sine(t, 2.7)
    return np.stack([tone * (1 + sway), tone * (1 - sway)], axis=1)


def round_bass(hz: float, seconds: float) -> Wave:
    """Its overtones carry the note on speakers that are too small for the fundamental."""
    t = clock(seconds + 0.04)
    modes = [(1, 1, 1.8), (2, 0.6, 1.0), (3, 0.3, 0.5), (4, 0.15, 0.3), (5, 0.07, 0.15), (7, 0.04, 0.08)]
    return ringing(t, hz, modes) * held(t, 0.008, 0.08)


def driving_bass(hz: float, seconds: float) -> Wave:
    t = clock(seconds * 0.92)
    return _closing_filter(t, hz, 1400, 420, 0.07) * held(t, 0.004, 0.03)
