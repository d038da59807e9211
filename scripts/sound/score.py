"""How a piece is written down. Time is counted in eighth notes.

- Chords: one word a bar. `Gm,A` shares a bar between two.
- A tune: `D4:2 A4 r:5 | ...`, a note or a rest with its length, which is 1 if left out, and bars between the lines.
- A grid: `x--.x-..`, one bar in equal steps. A mark starts a note, `-` holds it and `.` rests. Several bars, between
  spaces, take turns.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from scripts.sound.harmony import HOME_VOICING, Chord, Voicing, chord_of, lead_voices
from scripts.sound.instruments import Instrument
from scripts.sound.waves import Wave, pitch_of

_DRUM_STRENGTHS = {"X": 1.0, "x": 0.65, "o": 0.35}


class Note(NamedTuple):
    start: float
    length: float
    pitch: int
    strength: float


@dataclass
class Part:
    instrument: Instrument
    level_db: float
    """Its loudness while it plays, against the other parts."""
    pan: float
    reverb: float
    echo: float
    pitched: bool
    notes: list[Note] = field(default_factory=list)


class Harmony(NamedTuple):
    start: float
    length: float
    chord: Chord
    voicing: Voicing


@dataclass
class Song:
    scale: str
    """The notes that it may use."""
    eighth_s: float
    bar_eighths: int = 8
    swing: float = 0
    """How late every second eighth comes, in eighths."""
    hall_s: float = 2.0
    echo_eighths: float = 2
    eighths: int = 0
    parts: dict[str, Part] = field(default_factory=dict)
    harmonies: list[Harmony] = field(default_factory=list)

    def part(
        self, name: str, instrument: Instrument, level_db: float, pan: float = 0, reverb: float = 0.3, echo: float = 0
    ) -> Part:
        self.parts[name] = Part(instrument, level_db, pan, reverb, echo, pitched=True)
        return self.parts[name]

    def drum(self, stroke: Callable[[], Wave], level_db: float, pan: float = 0, reverb: float = 0.12) -> Part:
        self.parts[stroke.__name__] = Part(lambda _hz, _seconds: stroke(), level_db, pan, reverb, 0, pitched=False)
        return self.parts[stroke.__name__]

    def section(self, chords: str, strength: float = 1) -> "Section":
        """Adds bars to the end, for the parts to play in."""
        start = self.eighths
        for bar in chords.split():
            length = self.bar_eighths / len(bar.split(","))
            for number, chord in enumerate(map(chord_of, bar.split(","))):
                voicing = lead_voices(self.harmonies[-1].voicing if self.harmonies else HOME_VOICING, chord)
                self.harmonies.append(Harmony(self.eighths + number * length, length, chord, voicing))
            self.eighths += self.bar_eighths
        return Section(self, start, len(chords.split()), strength)

    def harmony_at(self, eighth: float) -> Harmony:
        return next(harmony for harmony in reversed(self.harmonies) if harmony.start <= eighth + 1e-6)


@dataclass
class Section:
    song: Song
    start: int
    bars: int
    strength: float

    def tune(self, part: Part, tune: str, octaves: int = 0) -> None:
        part.notes += [note._replace(pitch=note.pitch + 12 * octaves) for note in self._read_tune(tune)]

    def second_voice(self, part: Part, tune: str) -> None:
        """Follows the tune from below, and holds its note where the tune only passes between the chord's."""
        for note in self._read_tune(tune):
            chord = self.song.harmony_at(note.start).chord
            last = part.notes[-1] if part.notes else None
            if chord.holds(note.pitch) or last is None or not chord.holds(last.pitch):
                part.notes.append(note._replace(pitch=chord.tone_under(note.pitch)))
            elif last.start + last.length == note.start:
                part.notes[-1] = last._replace(length=last.length + note.length)

    def pad(self, part: Part) -> None:
        for harmony in self.song.harmonies:
            if 0 <= harmony.start - self.start < self.bars * self.song.bar_eighths:
                part.notes += [Note(harmony.start, harmony.length, pitch, self.strength) for pitch in harmony.voicing]

    def chords(self, part: Part, grid: str) -> None:
        for start, length, _ in self._read_grid(grid):
            part.notes += [Note(start, length, pitch, self.strength) for pitch in self.song.harmony_at(start).voicing]

    def arpeggio(self, part: Part, grid: str) -> None:
        """`1` to `4` are the chord's voices from the lowest, and `5` to `8` the same an octave up."""
        for start, length, mark in self._read_grid(grid):
            voicing = self.song.harmony_at(start).voicing
            ladder = [*voicing, *(pitch + 12 for pitch in voicing)]
            part.notes.append(Note(start, length, ladder[int(mark) - 1], self._accented(start)))

    def bass(self, part: Part, grid: str) -> None:
        for start, length, mark in self._read_grid(grid):
            pitch = self.song.harmony_at(start).chord.bass_pitch(mark)
            part.notes.append(Note(start, length, pitch, self._accented(start)))

    def beat(self, part: Part, grid: str, last: str | None = None) -> None:
        """`X`, `x` and `o` are hard, medium and soft. The last bar may have a fill of its own."""
        for start, _, mark in self._read_grid(grid, last):
            part.notes.append(Note(start, 1, 0, self.strength * _DRUM_STRENGTHS[mark]))

    def crash(self, part: Part) -> None:
        part.notes.append(Note(self.start, 1, 0, self.strength))

    def _accented(self, start: float) -> float:
        beat_eighths = 3 if self.song.bar_eighths == 12 else 2
        return self.strength * (1 if start % beat_eighths == 0 else 0.8)

    def _read_tune(self, tune: str) -> Iterator[Note]:
        bars = tune.split("|")
        if len(bars) != self.bars:
            raise ValueError(f"a tune of {len(bars)} bars is in a section of {self.bars}")
        start = float(self.start)
        for number, bar in enumerate(bars, 1):
            for word in bar.split():
                name, _, written = word.partition(":")
                length = float(written or 1)
                if name != "r":
                    yield Note(start, length, pitch_of(name), self.strength * (1 if length > 1 else 0.85))
                start += length
            if start != self.start + number * self.song.bar_eighths:
                raise ValueError(f"'{bar.strip()}' does not fill its bar")

    def _read_grid(self, grid: str, last: str | None = None) -> Iterator[tuple[float, float, str]]:
        bars = grid.split()
        for number in range(self.bars):
            steps = last if last and number == self.bars - 1 else bars[number % len(bars)]
            step = self.song.bar_eighths / len(steps)
            for note in re.finditer(r"\w-*", steps):
                yield self.start + number * self.song.bar_eighths + note.start() * step, len(note[0]) * step, note[0][0]
