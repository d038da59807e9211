"""Battle: E minor at 144 beats a minute. The riff falls in threes and twos across a straight beat."""

from scripts.sound import drums, instruments
from scripts.sound.score import Song

RIFF_CHORDS = "Em Em C D Em Em C B"
RIFF = """
    E5:3 B4:3 E5 F#5 | G5 F#5 E5 D5 E5:2 B4:2 | E5:3 C5:3 E5 G5 | F#5:3 D5:3 A4:2 |
    E5:3 B4:3 E5 F#5 | G5 F#5 E5 G5 B5:3 A5   | G5:3 E5:3 A5 G5 | F#5:3 D#5:3 B4:2
"""
CLOSING_CHORDS = "Em Em C D Am C B Em"
CLOSING = """
    E5:3 B4:3 E5 F#5 | G5 F#5 E5 D5 E5:2 B4:2 | E5:3 C5:3 E5 G5     | F#5:3 D5:3 F#5:2 |
    A5:3 E5:3 A5 B5  | C6 B5 A5 G5 E5:2 G5:2  | F#5:3 B5:3 D#5:2    | E5:6 r:2
"""
CLIMB_CHORDS = "Am D G C Am Em C Bsus4,B"
CLIMB = """
    A4:2 C5:2 E5:4 | F#5:3 E5 D5:4      | G4:2 B4:2 D5:4      | E5:3 D5 C5:4 |
    C5:2 E5:2 A5:4 | G5:3 F#5 E5:2 G5:2 | G5:2 E5:2 G5:3 A5   | B5:4 F#5:2 D#5:2
"""
EMBERS = "E5:6 B4:2 | G5:3 F#5 E5:4 | E5:6 C5:2 | G5:3 F#5 E5:4 | A5:6 E5:2 | C6:3 B5 A5:4 | B5:8 | F#5:4 D#5:4"


def compose() -> Song:
    song = Song("E F# G A B C D D#", eighth_s=30 / 144, hall_s=1.6, echo_eighths=1.5)
    reed = song.part("reed", instruments.reed, 0, echo=0.18)
    second = song.part("second", instruments.horn, -5.5, pan=-0.35)
    horn = song.part("horn", instruments.horn, 0, pan=0.1, reverb=0.4)
    bell = song.part("bell", instruments.bell, -2, pan=0.2, reverb=0.6, echo=0.3)
    pluck = song.part("pluck", instruments.pluck, -7.5, pan=0.45, echo=0.25)
    stabs = song.part("stabs", instruments.pluck, -7, pan=-0.45)
    strings = song.part("strings", instruments.strings, -8, reverb=0.4)
    bass = song.part("bass", instruments.driving_bass, -2.5, reverb=0)
    kick, snare = song.drum(drums.kick, -2, reverb=0), song.drum(drums.snare, -4.5, reverb=0.25)
    hat, tom = song.drum(drums.hat, -15, 0.3), song.drum(drums.tom, -5, -0.25)
    cymbal = song.drum(drums.cymbal, -11, -0.3)

    def riff(chords: str, tune: str, *, full: bool) -> None:
        bars = song.section(chords)
        bars.tune(reed, tune)
        bars.chords(stabs, "x-.x-.x-")
        bars.bass(bass, "11811815")
        bars.beat(kick, "X.X.X.X.")
        bars.beat(snare, "..X...X.", last="....X.....x.XxXX")
        bars.beat(hat, "xoXoxoXoxoXoxoXo" if full else "oXoXoXoX")
        bars.crash(cymbal)
        if full:
            bars.second_voice(second, tune)
            bars.arpeggio(pluck, "1341341413413424")
            bars.pad(strings)

    intro = song.section("Em Em C B", strength=0.9)
    intro.arpeggio(pluck, "1341341413413424")
    intro.pad(strings)
    intro.bass(bass, "1--1--1-")
    intro.beat(kick, "X..X..X.")
    intro.beat(hat, "oXoXoXoX")
    intro.beat(snare, ".", last="....o.o.x.x.xxXX")

    riff(RIFF_CHORDS, RIFF, full=False)
    riff(CLOSING_CHORDS, CLOSING, full=True)

    climb = song.section(CLIMB_CHORDS)
    climb.tune(horn, CLIMB)
    climb.arpeggio(pluck, "1234643212346432")
    climb.pad(strings)
    climb.bass(bass, "1-151-85")
    climb.beat(kick, "X..xX...")
    climb.beat(snare, "..X...X.")
    climb.beat(hat, "XoXoXoXo")
    climb.beat(tom, ".", last="........X.xxX.xx")
    climb.crash(cymbal)

    embers = song.section("Em Em C C Am Am Bsus4 B", strength=0.85)
    embers.tune(bell, EMBERS)
    embers.pad(strings)
    embers.bass(bass, "1-----1-")
    embers.beat(tom, "X..x..x. X..x..xo")
    embers.beat(hat, ".o.o.o.o")
    embers.beat(snare, ". . . . . . o.o.o.o.", last="ooooxxxxxxxxXXXX")

    riff(CLOSING_CHORDS, CLOSING, full=True)
    return song
