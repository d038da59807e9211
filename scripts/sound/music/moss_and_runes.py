"""The editor: a slow waltz in D major at 96 beats a minute, for harp and flute, over a bass that walks down."""

from scripts.sound import drums, instruments
from scripts.sound.score import Part, Song

OPENING = "F#5:3 E5 D5:2 | E5:4 A4:2 | D5:3 C#5 B4:2 | C#5:4 F#4:2 | B4:2 D5:2 G5:2 |"
QUESTION_CHORDS = "D A/C# Bm F#m G D/F# Em7 A"
QUESTION = OPENING + "F#5:3 E5 D5:2 | E5:2 G5 F#5 E5 D5 | E5:5 r"
ANSWER_CHORDS = "D A/C# Bm F#m G A7 Dsus4 D"
ANSWER = OPENING + "A5:3 G5 E5:2 | G5:3 E5 D5:2 | D5:5 r"
RUNES_CHORDS = "Bm G D A Bm G Em A"
RUNES = """
    B4:2 F#5:2 B5:2 | B5:3 A5 G5:2 | A5:4 F#5:2    | E5:6 |
    B4:2 F#5:2 B5:2 | D6:3 B5 G5:2 | G5:3 F#5 E5:2 | C#5:4 E5:2
"""


def compose() -> Song:
    song = Song("D E F# G A B C#", eighth_s=30 / 96, bar_eighths=6, hall_s=3.0)
    flute = song.part("flute", instruments.flute, 0, pan=0.18, reverb=0.5)
    bell = song.part("bell", instruments.bell, -1, pan=0.25, reverb=0.6, echo=0.18)
    second = song.part("second", instruments.vibraphone, -7, pan=0.45, reverb=0.5)
    harp = song.part("harp", instruments.harp, -3.5, pan=-0.25, reverb=0.45)
    choir = song.part("choir", instruments.choir, -10, reverb=0.6)
    strings = song.part("strings", instruments.strings, -8, reverb=0.6)
    bass = song.part("bass", instruments.round_bass, -4.5, reverb=0)
    tom, shaker = song.drum(drums.tom, -12, reverb=0.35), song.drum(drums.shaker, -20, 0.4)
    woodblock = song.drum(drums.woodblock, -19, -0.5, reverb=0.5)

    def waltz(chords: str, lead: Part, tune: str, *, full: bool) -> None:
        bars = song.section(chords, strength=1 if full else 0.9)
        bars.tune(lead, tune)
        bars.arpeggio(harp, "123432")
        bars.pad(choir)
        bars.bass(bass, "1---8-" if full else "1-----")
        bars.beat(shaker, "..x.xo")
        if full:
            bars.second_voice(second, tune)
            bars.beat(tom, "X..... x....o")

    intro = song.section("D G/D D Asus4", strength=0.9)
    intro.arpeggio(harp, "123464")
    intro.pad(choir)
    intro.bass(bass, "1-----")

    waltz(QUESTION_CHORDS, bell, QUESTION, full=False)
    waltz(ANSWER_CHORDS, flute, ANSWER, full=True)

    runes = song.section(RUNES_CHORDS)
    runes.tune(bell, RUNES)
    runes.arpeggio(harp, "132435")
    runes.pad(strings)
    runes.bass(bass, "1---5-")
    runes.beat(tom, "X....o")
    runes.beat(woodblock, "..x.x. ..x.xo")
    runes.beat(shaker, "xoxoxo")

    stillness = song.section("G D/F# Em7 A", strength=0.8)
    stillness.tune(harp, "B5:3 A5 G5:2 | A5:6 | G5:3 F#5 E5:2 | A4:2 C#5:2 E5:2")
    stillness.pad(strings)
    stillness.bass(bass, "1-----")

    waltz(ANSWER_CHORDS, flute, ANSWER, full=True)
    return song
