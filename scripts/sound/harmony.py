"""Chords from their names, and voicings that move as little as they can."""

import re
from itertools import combinations
from typing import NamedTuple

from scripts.sound.waves import pitch_of, semitone_of

Voicing = tuple[int, ...]

_INTERVALS = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "sus4": (0, 5, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
}
_LOWEST_BASS = pitch_of("A1")
_VOICED_RANGE = range(pitch_of("F3"), pitch_of("C5") + 1)
HOME_VOICING: Voicing = (55, 60, 64, 69)


class Chord(NamedTuple):
    name: str
    semitones: tuple[int, ...]
    """From C: the root, the third, the fifth and perhaps the seventh."""
    bass: int

    def holds(self, pitch: int) -> bool:
        return pitch % 12 in self.semitones

    def bass_pitch(self, degree: str) -> int:
        """`1` is the bass note, `8` its octave, and `3` and `5` the chord's third and fifth above it."""
        lowest = _LOWEST_BASS + (self.bass - _LOWEST_BASS) % 12
        if degree in "18":
            return lowest + 12 * (degree == "8")
        return lowest + (self.semitones[int(degree) // 2] - lowest) % 12

    def tone_under(self, pitch: int) -> int:
        """For a second voice: the nearest of its notes that is a third or more below."""
        return next(lower for lower in range(pitch - 3, 0, -1) if self.holds(lower) and pitch - lower != 6)


def chord_of(name: str) -> Chord:
    """Such as `Bb`, `F#m7`, or `A/C#` with another note in the bass."""
    found = re.fullmatch(r"([A-G][#b]?)(\w*)(?:/([A-G][#b]?))?", name)
    if found is None:
        raise ValueError(f"'{name}' is no chord")
    root, kind, bass = found.groups()
    semitones = tuple((semitone_of(root) + interval) % 12 for interval in _INTERVALS[kind])
    return Chord(name, semitones, semitone_of(bass or root) % 12)


def lead_voices(before: Voicing, chord: Chord) -> Voicing:
    """Four voices that hold the whole chord. Small steps are best; semitone rubs and a doubled third are bad."""

    def awkwardness(voicing: Voicing) -> float:
        steps = sum(abs(new - old) for new, old in zip(voicing, before, strict=True))
        rubs = sum(high - low in (1, 13) for low, high in combinations(voicing, 2))
        thirds = sum(pitch % 12 == chord.semitones[1] for pitch in voicing)
        return steps + 20 * rubs + 4 * thirds + 0.1 * abs(sum(voicing) - sum(HOME_VOICING))

    choices = combinations(filter(chord.holds, _VOICED_RANGE), 4)
    return min((each for each in choices if {pitch % 12 for pitch in each} == set(chord.semitones)), key=awkwardness)
