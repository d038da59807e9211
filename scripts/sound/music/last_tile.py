"""Battle: a jig in G Dorian, in 12/8 at 138 beats a minute, over a galloping bass."""

from scripts.sound import drums, instruments
from scripts.sound.score import Part, Song

JIG_CHORDS = "Gm F Gm C Gm F Bb,C Gm"
JIG = """
    G4:2 A4 Bb4:2 C5 D5:3 G5:3           | F5:2 E5 F5:2 C5 A4:3 C5:3 |
    G4:2 A4 Bb4:2 C5 D5:2 G5 F5 E5 D5    | E5:3 C5:3 G4:3 r:3        |
    G4:2 A4 Bb4:2 C5 D5:3 G5:3           | F5:2 E5 F5:2 G5 A5:3 F5:3 |
    F5:2 D5 Bb4:2 D5 E5:2 C5 E5:2 F5     | G5:6 D5:3 r:3
"""
BANNER_CHORDS = "Bb F C Gm Bb F C Dsus4,D"
BANNER = """
    D5:6 F5:3 Bb5:3 | A5:6 F5:3 C5:3 | E5:3 G5:3 E5:2 D5 C5:3 | D5:9 r:3 |
    D5:6 F5:3 Bb5:3 | A5:6 C6:3 A5:3 | G5:3 E5:3 G5:2 F5 E5:3 | G5:6 F#5:6
"""
TEETER = "G5:2 A5 Bb5:3 r:6 | F5:2 G5 A5:3 r:6 | E5:2 F5 G5:3 r:6 | D5:2 E5 F#5:3 A5:3 D6:3"


def compose() -> Song:
    song = Song("G A Bb C D E F F#", eighth_s=20 / 138, bar_eighths=12, hall_s=1.7, echo_eighths=3)
    flute = song.part("flute", instruments.flute, -0.5, pan=0.1, echo=0.12)
    reed = song.part("reed", instruments.reed, 0, pan=-0.1, echo=0.12)
    horn = song.part("horn", instruments.horn, 0, reverb=0.4)
    second = song.part("second", instruments.horn, -6, pan=0.4)
    bell = song.part("bell", instruments.bell, -3, pan=0.3, reverb=0.5, echo=0.45)
    harp = song.part("harp", instruments.harp, -8, pan=0.45)
    stabs = song.part("stabs", instruments.pluck, -6.5, pan=-0.45)
    strings = song.part("strings", instruments.strings, -8, reverb=0.4)
    bass = song.part("bass", instruments.driving_bass, -2.5, reverb=0)
    kick, snare = song.drum(drums.kick, -2.5, reverb=0), song.drum(drums.snare, -5, reverb=0.25)
    hat, tom = song.drum(drums.hat, -15, -0.3), song.drum(drums.tom, -5, 0.2, reverb=0.25)
    cymbal = song.drum(drums.cymbal, -11, 0.3)

    def jig(lead: Part, *, full: bool) -> None:
        bars = song.section(JIG_CHORDS)
        bars.tune(lead, JIG)
        bars.chords(stabs, "..xx-...xx-.")
        bars.bass(bass, "1-11-51-18-5")
        bars.beat(kick, "X....xX.....", last="X.....X..X..")
        bars.beat(snare, "...X.....X.o", last="...X..xoxXxX")
        bars.beat(hat, "X.xX.xX.xXox")
        bars.crash(cymbal)
        if full:
            bars.second_voice(second, JIG)
            bars.arpeggio(harp, "134643134643")
            bars.pad(strings)

    intro = song.section("Gm Gm F Dsus4,D", strength=0.9)
    intro.arpeggio(harp, "134643134643")
    intro.pad(strings)
    intro.bass(bass, "1-11-11-11-1")
    intro.beat(tom, "X.ox.oX.oxox")
    intro.beat(snare, ".", last="o..o.oxoxXxX")

    jig(flute, full=False)
    jig(reed, full=True)

    banner = song.section(BANNER_CHORDS)
    banner.tune(horn, BANNER)
    banner.arpeggio(harp, "123464123464")
    banner.pad(strings)
    banner.bass(bass, "1--5-18--5-1")
    banner.beat(kick, "X..X..X..X..")
    banner.beat(snare, "...X.....X..")
    banner.beat(hat, "XoxXoxXoxXox")
    banner.beat(tom, ".", last="......XxxXxx")
    banner.crash(cymbal)

    teeter = song.section("Gm F C D", strength=0.85)
    teeter.tune(bell, TEETER)
    teeter.pad(strings)
    teeter.bass(bass, "1-----1--1--")
    teeter.beat(tom, "X.....X.oxox")
    teeter.beat(snare, ".", last="ooooooxxxXXX")

    jig(reed, full=True)
    return song
