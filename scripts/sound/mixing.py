"""Plays a score, and mixes it into a loop."""

import functools

import numpy as np

from scripts.sound import studio
from scripts.sound.measures import loudness_db
from scripts.sound.score import Part, Song
from scripts.sound.waves import RATE_HZ, Wave, gain_of, hz_of

MUSIC_LOUDNESS_DB = -21
"""Every track has this. It leaves room for the effects on top."""

_CEILING = 0.5
_LONGEST_RING_S = 4
_LOOSENESS_S = 0.004


def mix(song: Song) -> Wave:
    frames = round(song.eighths * song.eighth_s * RATE_HZ)
    dry, to_hall, to_echo = np.zeros((3, frames, 2))
    for part in song.parts.values():
        stem = play(song, part, frames)
        stem *= gain_of(part.level_db - loudness_db(stem))
        dry += stem
        to_hall += part.reverb * stem
        to_echo += part.echo * stem
    echoes = studio.echoes(to_echo, song.echo_eighths * song.eighth_s)
    hall = studio.wrapped(studio.reverb((to_hall + 0.3 * echoes).mean(axis=1), song.hall_s), frames)
    loop = studio.filtered(dry + echoes + hall, 32, 14000)
    # The hall rings more on one side for some notes, so each side is brought to the loudness by itself.
    gains = [gain_of(MUSIC_LOUDNESS_DB - loudness_db(side)) for side in loop.T]
    return studio.limited(loop * np.array(gains), _CEILING)


def play(song: Song, part: Part, frames: int) -> Wave:
    """No two notes are quite alike in time or in strength, as with a real player."""
    rng = np.random.default_rng(len(part.notes))

    def seconds_at(eighth: float) -> float:
        return (eighth + song.swing * (1 - abs(eighth % 2 - 1))) * song.eighth_s

    @functools.cache
    def sound_of(pitch: int, seconds: float) -> Wave:
        wave = part.instrument(hz_of(pitch), seconds)
        return wave if wave.ndim == 2 else studio.panned(wave, part.pan)

    stem = np.zeros((frames + _LONGEST_RING_S * RATE_HZ, 2))
    for note in part.notes:
        start_s = seconds_at(note.start)
        wave = sound_of(note.pitch, round(seconds_at(note.start + note.length) - start_s, 3))
        first = round((start_s + rng.uniform(0, _LOOSENESS_S)) * RATE_HZ)
        stem[first : first + len(wave)] += wave * note.strength * rng.uniform(0.9, 1)
    return studio.wrapped(stem, frames)
