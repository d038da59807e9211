"""The menu's theme: a horn call in D minor at 100 beats a minute, which leaps a fifth and edges back down."""

from scripts.sound import drums, instruments
from scripts.sound.score import Song

CALL_CHORDS = "Dm Bb F C Dm Bb Gm,A Dm"
CALL = """
    D4:2 A4:3 G4 F4 G4 | F4:3 D4 F4:2 Bb4:2 | A4:2 C5:3 Bb4 A4 F4      | G4:6 r:2 |
    D4:2 A4:3 G4 F4 G4 | F4:3 D4 F4:2 D5:2  | D5:2 Bb4 G4 A4:2 C#5:2   | D5:6 r:2
"""
ANSWERS = "r:8 | r:8 | r:8 | r:4 E5 G5 C6:2 | r:8 | r:8 | r:8 | r:4 F5 A5 D6:2"
FLIGHT_CHORDS = "Bb C Am Dm Gm C F Asus4,A"
FLIGHT = """
    F5:3 E5 D5:2 Bb4:2 | E5:3 D5 C5:2 G4:2 | E5:3 D5 C5:2 E5:2 | F5:2 E5 D5 A4:4 |
    Bb4:2 D5:2 G5:3 F5 | E5:2 C5:2 G5:3 E5 | A5:3 G5 F5:2 C5:2 | D5:4 C#5:4
"""
MEMORY = "Bb4:2 F5:3 E5 D5:2 | G4:2 D5:3 C5 Bb4:2 | A4:2 E5:4 D5:2 | C#5:4 E5:2 A5:2"


def compose() -> Song:
    song = Song("D E F G A Bb C C#", eighth_s=0.3, hall_s=2.6)
    horn = song.part("horn", instruments.horn, 0, pan=-0.1, reverb=0.45)
    flute = song.part("flute", instruments.flute, -1.5, pan=0.15, reverb=0.45, echo=0.12)
    bell = song.part("bell", instruments.bell, -5, pan=0.35, reverb=0.6, echo=0.25)
    harp = song.part("harp", instruments.harp, -7, pan=-0.4, reverb=0.4)
    strings = song.part("strings", instruments.strings, -6.5, reverb=0.5)
    bass = song.part("bass", instruments.round_bass, -4, reverb=0)
    tom, snare = song.drum(drums.tom, -6, reverb=0.35), song.drum(drums.snare, -11, -0.15, reverb=0.35)
    shaker, cymbal = song.drum(drums.shaker, -18, 0.45), song.drum(drums.cymbal, -14, 0.3)

    intro = song.section("Dm Bb Gm Asus4,A", strength=0.85)
    intro.tune(bell, "D5:2 A5:6 | r:2 F5:2 D5:4 | G5:2 D6:6 | r:2 A5:2 E5:4")
    intro.arpeggio(harp, "12346432")
    intro.pad(strings)
    intro.bass(bass, "1---1---")
    intro.beat(tom, "x.......", last="x...oox.")

    call = song.section(CALL_CHORDS, strength=0.9)
    call.tune(horn, CALL)
    call.tune(bell, ANSWERS)
    call.arpeggio(harp, "12346432")
    call.pad(strings)
    call.bass(bass, "1--11-5-")
    call.beat(tom, "X..ox...", last="X..ox.xx")
    call.beat(shaker, "x.xox.xo")

    flight = song.section(FLIGHT_CHORDS)
    flight.tune(flute, FLIGHT)
    flight.arpeggio(harp, "1234654312346543")
    flight.pad(strings)
    flight.bass(bass, "1--58-5-")
    flight.beat(tom, "X..x..x.")
    flight.beat(snare, "....x...")
    flight.beat(shaker, "xoxoxoxo")
    flight.crash(cymbal)

    hush = song.section("Bb Gm Asus4 A", strength=0.75)
    hush.tune(bell, MEMORY)
    hush.pad(strings)
    hush.bass(bass, "1-------")
    hush.beat(snare, ".", last="o.o.oooooxxxxxXX")

    homecoming = song.section(CALL_CHORDS)
    homecoming.tune(horn, CALL)
    homecoming.tune(flute, CALL, octaves=1)
    homecoming.tune(bell, ANSWERS)
    homecoming.arpeggio(harp, "1234654312346543")
    homecoming.pad(strings)
    homecoming.bass(bass, "1--11-5-")
    homecoming.beat(tom, "X..xX..o", last="X.......")
    homecoming.beat(snare, "....X.......X.oo", last=".")
    homecoming.beat(shaker, "xoxoxoxo")
    homecoming.crash(cymbal)
    return song
