"""What happens to a sound after it is played: filters, panning, echo, reverb and the limiter."""

import math

import numpy as np

from scripts.sound.waves import RATE_HZ, Wave, clock, noise, rise


def filtered(wave: Wave, low_hz: float, high_hz: float) -> Wave:
    """Keeps what lies between the two. The wave is taken for a loop, so one that isn't needs quiet ends."""
    hz = np.maximum(np.fft.rfftfreq(len(wave), 1 / RATE_HZ), 1e-3)
    response = 1 / np.sqrt((1 + (low_hz / hz) ** 4) * (1 + (hz / high_hz) ** 4))
    return np.fft.irfft(np.fft.rfft(wave.T) * response, len(wave)).T


def panned(wave: Wave, pan: float) -> Wave:
    """From -1 at the left to 1 at the right, at constant power."""
    angle = (pan + 1) * math.pi / 4
    return np.outer(wave, [math.cos(angle), math.sin(angle)])


def wrapped(wave: Wave, frames: int) -> Wave:
    """Lays what rings on past the end of a loop over its start, so that there is no seam."""
    loop = wave[:frames].copy()
    loop[: len(wave) - frames] += wave[frames:]
    return loop


def echoes(loop: Wave, delay_s: float) -> Wave:
    """Dull repeats of a stereo loop, from left and right in turn."""
    dull = filtered(loop.mean(axis=1), 300, 3000)
    total = np.zeros_like(loop)
    for repeat in range(1, 6):
        total[:, repeat % 2] += 0.5 ** (repeat - 1) * np.roll(dull, round(repeat * delay_s * RATE_HZ))
    return total


def reverb(mono: Wave, seconds: float) -> Wave:
    """A hall's answer, in stereo and longer by `seconds`. The hall is noise that dies away, its highs first."""
    t = clock(seconds)
    frames = len(mono) + len(t)
    size = 1 << frames.bit_length()
    spectrum, sides = np.fft.rfft(mono, size), []
    for seed in range(2):
        hall = np.zeros_like(t)
        for centre_hz, level, share in ((400, 0.8, 1), (1500, 1, 0.8), (5000, 0.8, 0.4)):
            hall += level * noise(t, centre_hz, 1.6, seed) * np.exp(-7 * t / (seconds * share))
        hall *= rise(t - 0.012, 0.02)
        sides.append(np.fft.irfft(spectrum * np.fft.rfft(hall / np.linalg.norm(hall), size))[:frames] / 2)
    return np.stack(sides, axis=1)


def limited(loop: Wave, ceiling: float) -> Wave:
    """Turns a stereo loop down smoothly around each peak that would pass the ceiling."""
    block = 256
    starts = np.arange(0, len(loop), block)
    allowed = ceiling / np.maximum(np.maximum.reduceat(np.abs(loop).max(axis=1), starts), ceiling)
    lowest = np.min([np.roll(allowed, shift) for shift in range(-4, 5)], axis=0)
    smooth = np.mean([np.roll(lowest, shift) for shift in range(-3, 4)], axis=0)
    return loop * np.interp(np.arange(len(loop)), starts + block / 2, smooth, period=len(loop))[:, None]
