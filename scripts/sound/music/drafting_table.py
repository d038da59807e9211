"""The editor: a lazy swing in F major at 80 beats a minute, for vibraphone, electric piano and brushes."""

from scripts.sound import drums, instruments
from scripts.sound.score import Song

SKETCH_CHORDS = "Fmaj7 Am7 Bbmaj7 C Dm7 Am7 Gm7,C7 F"
SKETCH = """
    r A4 C5 E5:3 C5:2 | E5:2 D5 C5 A4:4    | r Bb4 D5 F5:3 D5:2     | G5:2 E5 D5 C5:4 |
    r D5 F5 A5:3 F5:2 | G5:2 E5 D5 C5:3 A4 | Bb4:2 D5:2 E5:2 G5:2   | F5:6 r:2
"""
DAYDREAM_CHORDS = "Bbmaj7 C Am7 Dm7 Gm7 Am7 Bbmaj7 Csus4,C"
DAYDREAM = """
    A5:4 F5:2 D5:2  | E5:5 r G5:2  | G5:4 E5:2 C5:2    | D5:5 r F5:2 |
    F5:4 D5:2 Bb4:2 | C5:3 D5 E5:4 | D5:3 E5 F5:2 A5:2 | G5:6 r:2
"""


def compose() -> Song:
    song = Song("F G A Bb C D E", eighth_s=0.375, swing=0.22, hall_s=2.2)
    vibraphone = song.part("vibraphone", instruments.vibraphone, 0, pan=0.15, reverb=0.4, echo=0.12)
    flute = song.part("flute", instruments.flute, -1, pan=-0.15, reverb=0.5)
    second = song.part("second", instruments.flute, -8, pan=-0.4, reverb=0.5)
    piano = song.part("piano", instruments.electric_piano, -3.5)
    choir = song.part("choir", instruments.choir, -11, reverb=0.6)
    bass = song.part("bass", instruments.round_bass, -3.5, reverb=0)
    kick, brush = song.drum(drums.kick, -9, reverb=0), song.drum(drums.brush, -14, -0.2, reverb=0.25)
    shaker = song.drum(drums.shaker, -20, 0.4)

    def sketch(*, full: bool) -> None:
        bars = song.section(SKETCH_CHORDS, strength=1 if full else 0.9)
        bars.tune(vibraphone, SKETCH)
        bars.chords(piano, "x--x--.. x--x---. x--x--.. x---x--. x--x--.. x--x---. x---x--. x-------")
        bars.bass(bass, "1-3-5-3-" if full else "1--.5--1")
        bars.beat(kick, "X....x..")
        bars.beat(brush, "..X...X.", last="..X..oXo")
        bars.beat(shaker, "x.xox.xo")
        if full:
            bars.second_voice(second, SKETCH)
            bars.pad(choir)

    intro = song.section("Fmaj7 Gm7,C7", strength=0.9)
    intro.chords(piano, "x--xx---")
    intro.pad(choir)
    intro.bass(bass, "1---1---")
    intro.beat(shaker, "x.xox.xo")

    sketch(full=False)

    daydream = song.section(DAYDREAM_CHORDS)
    daydream.tune(flute, DAYDREAM)
    daydream.arpeggio(piano, "1-2-4-3- 1-234-3-")
    daydream.pad(choir)
    daydream.bass(bass, "1--51-5-")
    daydream.beat(kick, "X..o....")
    daydream.beat(brush, "..x...Xo")
    daydream.beat(shaker, "xoxoxoxo")

    pause = song.section("Gm7 Csus4,C7", strength=0.8)
    pause.tune(vibraphone, "r Bb4 D5 F5:5 | r C5 F5 G5:5")
    pause.pad(piano)
    pause.pad(choir)
    pause.bass(bass, "1-------")

    sketch(full=True)
    return song
