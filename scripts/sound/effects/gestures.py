"""The few movements that effects are built from. Where one takes several pitches, it glides through them."""

import math

import numpy as np

from scripts.sound.instruments import Instrument
from scripts.sound.waves import RATE_HZ, Wave, clock, glide, held, hz_of, layered, noise, ringing, saw, sine, struck


def whoosh(seconds: float, *hz: float, peak: float = 0.25, octaves: float = 1.0) -> Wave:
    """Air, loudest at the share `peak` of its length."""
    t = clock(seconds)
    return noise(t, glide(t, *hz), octaves) * held(t, seconds * peak, seconds * (1 - peak))


def burst(fade_s: float, *hz: float, octaves: float = 1.8) -> Wave:
    t = clock(5 * fade_s)
    return noise(t, glide(t, *hz), octaves) * struck(t, fade_s)


def thump(fade_s: float, from_hz: float, to_hz: float) -> Wave:
    """It is overdriven, so that small speakers have overtones to play."""
    t = clock(5 * fade_s)
    return np.tanh(2.2 * sine(t, to_hz + (from_hz - to_hz) * np.exp(-t * 2.5 / fade_s)) * struck(t, fade_s))


def whistle(seconds: float, *hz: float, peak: float = 0.1, warble: float = 0, warble_hz: float = 20) -> Wave:
    t = clock(seconds)
    pitch = glide(t, *hz) * (1 + warble * sine(t, warble_hz))
    return (sine(t, pitch) + 0.2 * sine(t, 2 * pitch)) * held(t, seconds * peak, seconds * (1 - peak))


def buzz(seconds: float, *hz: float, cutoff_hz: float, peak: float = 0.1) -> Wave:
    t = clock(seconds)
    pitch = glide(t, *hz)
    tone = saw(t, pitch, cutoff_hz) + saw(t, pitch * 1.012, cutoff_hz, 0.3)
    return 0.5 * tone * held(t, seconds * peak, seconds * (1 - peak))


def glass(fade_s: float, note: str) -> Wave:
    t = clock(5 * fade_s)
    modes = [(1, 1, fade_s), (2.01, 0.3, fade_s / 2), (3.9, 0.15, fade_s / 4)]
    return ringing(t, hz_of(note), modes) * held(t, 0.002, fade_s)


def iron(fade_s: float, hz: float) -> Wave:
    t = clock(5 * fade_s)
    modes = [(ratio, 0.7 / ratio**0.6, fade_s / ratio**0.5) for ratio in (1, 1.51, 2.32, 3.17, 4.25, 5.43, 6.8)]
    return ringing(t, hz, modes) * held(t, 0.002, fade_s)


def wood(hz: float) -> Wave:
    t = clock(0.14)
    return ringing(t, hz, [(1, 1, 0.028), (2.3, 0.45, 0.016), (3.9, 0.2, 0.01)]) * held(t, 0.002, 0.04)


def debris(seconds: float, pieces: int, low_hz: float, high_hz: float, octaves: float = 0.7) -> Wave:
    """Pieces that fall thick at first. With a narrow band they tinkle, and with a wide one they crunch."""
    rng, t = np.random.default_rng(pieces), clock(0.09)
    falls = []
    for number in range(pieces):
        share = rng.random() ** 1.6
        piece = noise(t, rng.uniform(low_hz, high_hz), octaves, number) * struck(t, 0.018)
        falls.append((share * seconds, piece * (1 - 0.85 * share) * rng.uniform(0.4, 1)))
    return layered(*falls)


def flutter(wave: Wave, *hz: float, depth: float = 0.8) -> Wave:
    t = clock(len(wave) / RATE_HZ)
    return wave * (1 - depth * (0.5 + 0.5 * sine(t, glide(t, *hz))))


def roar(*layers: Wave | tuple[float, Wave]) -> Wave:
    """Layers them and squashes the peaks, so that an explosion is loud without clipping."""
    wave = layered(*layers)
    return np.tanh(3 * wave / float(np.abs(wave).max()))


def chime(step_s: float, fade_s: float, notes: str) -> Wave:
    return layered(*((number * step_s, glass(fade_s, note)) for number, note in enumerate(notes.split())))


def chord(instrument: Instrument, seconds: float, notes: str) -> Wave:
    return layered(*(instrument(hz_of(note), seconds) for note in notes.split())) / math.sqrt(len(notes.split()))
