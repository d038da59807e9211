"""Finds the wrong notes in a score."""

from scripts.sound.score import Note, Part, Song
from scripts.sound.waves import semitone_of


def wrong_notes(song: Song) -> list[str]:
    scale = {semitone_of(name) % 12 for name in song.scale.split()}
    faults = []
    for name, part in song.parts.items():
        for note in part.notes if part.pitched else []:
            place = f"{name}, bar {int(note.start // song.bar_eighths) + 1}"
            chord = song.harmony_at(note.start).chord
            if note.pitch % 12 not in scale:
                faults.append(f"{place}: out of key")
            elif not chord.holds(note.pitch) and not _is_passing(note, part):
                faults.append(f"{place}: clashes with {chord.name}")
            elif not (next_chord := song.harmony_at(note.start + note.length - 0.01).chord).holds(note.pitch):
                faults += [] if next_chord == chord else [f"{place}: is held into {next_chord.name}"]
    return faults


def _is_passing(note: Note, part: Part) -> bool:
    """A note outside the chord must be short, and be reached or left by a step."""
    touching = (
        other for other in part.notes if other.start + other.length == note.start or other.start == note.start + 1
    )
    return note.length <= 1 and any(1 <= abs(other.pitch - note.pitch) <= 2 for other in touching)
