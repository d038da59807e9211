"""The percussion. Each function gives one stroke."""

import numpy as np

from scripts.sound.waves import Wave, clock, held, noise, ringing, sine, struck


def kick() -> Wave:
    t = clock(0.3)
    body = np.tanh(1.6 * sine(t, 52 + 120 * np.exp(-t / 0.022)) * struck(t, 0.085, 0.002))
    return body + 0.1 * noise(t, 2200, 1.2) * struck(t, 0.012, 0.002)


def snare() -> Wave:
    t = clock(0.3)
    skin = ringing(t, 190, [(1, 0.9, 0.05), (1.7, 0.4, 0.035)]) * held(t, 0.002, 0.1)
    return skin + 0.7 * noise(t, 3200, 2) * struck(t, 0.06, 0.002)


def tom() -> Wave:
    t = clock(0.7)
    pitch = 82 + 55 * np.exp(-t / 0.04)
    skin = sine(t, pitch) * struck(t, 0.17) + 0.4 * sine(t, 1.6 * pitch) * struck(t, 0.08)
    return skin + 0.3 * noise(t, 700, 1.8) * struck(t, 0.03)


def hat() -> Wave:
    t = clock(0.12)
    return noise(t, 9000, 0.8) * struck(t, 0.022, 0.001)


def shaker() -> Wave:
    t = clock(0.16)
    return noise(t, 6500, 0.9) * struck(t, 0.03, 0.018)


def brush() -> Wave:
    t = clock(0.35)
    return noise(t, 3000, 1.8) * struck(t, 0.075, 0.01)


def woodblock() -> Wave:
    t = clock(0.15)
    return ringing(t, 880, [(1, 1, 0.025), (2.4, 0.4, 0.012)]) * held(t, 0.002, 0.05)


def cymbal() -> Wave:
    t = clock(2.4)
    return noise(t, 7000, 1.3) * struck(t, 0.55, 0.004) + 0.4 * noise(t, 3500, 0.7) * struck(t, 0.25)
