"""The match's announcements, and the interface."""

from scripts.sound import drums
from scripts.sound.effects.gestures import burst, chime, chord, glass, iron, wood
from scripts.sound.effects.recipe import effect
from scripts.sound.instruments import bell, flute, horn, vibraphone
from scripts.sound.waves import Wave, layered


@effect(-19)
def tick() -> Wave:
    return layered(glass(0.07, "D5"), 0.4 * wood(587))


@effect(-15, room=0.35)
def go() -> Wave:
    """An octave above the ticks."""
    return layered(0.7 * glass(0.22, "D6"), chord(horn, 0.35, "D4 A4 D5"), drums.tom())


@effect(-15, room=0.4, room_s=1.3)
def round_won() -> Wave:
    run = ((number * 0.11, chord(horn, 0.09, note)) for number, note in enumerate(("D4", "G4", "B4")))
    return layered(*run, (0.33, chord(horn, 0.65, "G4 B4 D5 G5")), (0.33, 0.3 * chime(0.06, 0.25, "G5 B5 D6 G6")))


@effect(-15, room=0.4, room_s=1.3)
def score() -> Wave:
    """A goal, or the like: two blasts and a crash."""
    blasts = (0.0, chord(horn, 0.12, "D4 A4 D5")), (0.16, chord(horn, 0.55, "G4 D5 G5"))
    return layered(*blasts, (0.16, drums.tom()), (0.16, 0.4 * drums.cymbal()))


@effect(-19, room=0.35)
def turnover() -> Wave:
    """The lead changes hands."""
    return layered(chime(0.06, 0.14, "D5 G5 B5 D6"), 0.5 * chord(horn, 0.2, "G4 D5"))


@effect(-17, room=0.35)
def call_kills() -> Wave:
    """Two stabs, the second a fourth higher."""
    stabs = (0.0, chord(horn, 0.07, "A4 D5")), (0.12, chord(horn, 0.3, "D5 G5"))
    return layered(*stabs, 0.7 * drums.snare(), (0.12, drums.tom()))


@effect(-18, room=0.4)
def call_streak() -> Wave:
    run = ((number * 0.07, chord(horn, 0.06, note)) for number, note in enumerate(("D4", "A4", "D5")))
    return layered(*run, (0.21, chord(horn, 0.35, "A4 A5")), (0.21, 0.3 * drums.cymbal()))


@effect(-20, room=0.35)
def call_save() -> Wave:
    """A hiss of steam, and a sigh of relief."""
    return layered(0.5 * burst(0.09, 5200, 3000), (0.08, chord(flute, 0.1, "D5")), (0.2, chord(flute, 0.3, "A5")))


@effect(-19, room=0.4, room_s=1.3)
def round_lost() -> Wave:
    """A shrug. Most players hear it after most rounds."""
    return layered(
        chord(vibraphone, 0.2, "D5"),
        (0.2, chord(vibraphone, 0.2, "C5")),
        (0.4, chord(vibraphone, 0.6, "A3 E4 A4")),
        (0.4, 0.3 * chord(flute, 0.6, "A4")),
    )


@effect(-14, room=0.45, room_s=2.0)
def podium() -> Wave:
    """The theme's leap of a fifth, which climbs at last into the major."""
    brass = (
        (0.0, 0.11, "D4 A3"),
        (0.15, 0.11, "D4 A3"),
        (0.3, 0.11, "D4 A3"),
        (0.45, 0.8, "A4 F#4 D4 D3"),
        (1.35, 0.38, "Bb4 F4 D4 Bb2"),
        (1.8, 0.38, "C5 G4 E4 C3"),
        (2.25, 1.4, "D5 A4 F#4 D4 D3"),
    )
    return layered(
        *((at_s, chord(horn, seconds, notes)) for at_s, seconds, notes in brass),
        *((at_s, drums.tom()) for at_s in (0.45, 1.35, 1.8, 2.1, 2.25)),
        *((at_s, 0.4 * drums.snare()) for at_s in (0.0, 0.15, 0.3)),
        *((2.25 + n * 0.08, 0.3 * chord(bell, 0.3, note)) for n, note in enumerate(("D5", "F#5", "A5", "D6", "A6"))),
        (2.25, 0.35 * drums.cymbal()),
    )


@effect(-20, room=0.25)
def purchase() -> Wave:
    coins = ((number * 0.045, 0.5 * iron(0.035, hz)) for number, hz in enumerate((2100, 2650, 2300)))
    return layered(*coins, (0.1, chime(0.06, 0.12, "G6 D7")))


@effect(-19, room=0.45)
def charm_kept() -> Wave:
    return layered(chime(0.07, 0.2, "D5 A5 D6 G6"), 0.4 * chord(vibraphone, 0.5, "D4 A4"))


@effect(-25, room=0.3)
def charm() -> Wave:
    """One of your own acts. It is brief, since that can be every hit."""
    return chime(0.035, 0.07, "A6 D7")


@effect(-24)
def chat() -> Wave:
    return chime(0.08, 0.045, "A5 D6")


@effect(-26, room=0.08, room_s=0.3)
def button() -> Wave:
    return layered(wood(660), 0.12 * burst(0.012, 3000, 2400))
