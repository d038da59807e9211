"""A spell leaves the hand. For one with a wind-up this is the warning, and it lasts as long."""

from scripts.sound.effects.gestures import burst, buzz, chime, debris, flutter, iron, roar, thump, whistle, whoosh, wood
from scripts.sound.effects.recipe import effect
from scripts.sound.waves import Wave, layered


@effect(-21)
def firebolt() -> Wave:
    """Heard more than any other, so it is short and soft."""
    return layered(whoosh(0.3, 2200, 900, 500, peak=0.08, octaves=1.3), 0.6 * whistle(0.17, 620, 170, peak=0.05))


@effect(-20, room=0.4)
def blink() -> Wave:
    return layered(whistle(0.12, 400, 2400, peak=0.4), (0.08, 0.5 * chime(0.035, 0.07, "E6 B6 E7")))


@effect(-18)
def ram() -> Wave:
    return layered(
        0.7 * thump(0.05, 180, 70), whoosh(0.45, 250, 900, 1700, peak=0.35), 0.7 * buzz(0.4, 80, 190, cutoff_hz=700)
    )


@effect(-20, room=0.3)
def swap() -> Wave:
    """Two voices cross."""
    return layered(whistle(0.38, 330, 990, peak=0.3, warble=0.03), whistle(0.38, 990, 330, peak=0.3, warble=0.03))


@effect(-19)
def lightning() -> Wave:
    charge = layered(buzz(0.47, 140, 300, 900, cutoff_hz=2800, peak=0.85), 0.3 * whoosh(0.47, 2500, 6000, peak=0.85))
    return layered(flutter(charge, 25, 70), 0.2 * debris(0.12, 6, 3000, 5000))


@effect(-20, room=0.3)
def seeker() -> Wave:
    calls = ((number * 0.13, 0.7**number * whistle(0.16, 620, 930, 880, warble=0.02)) for number in range(4))
    return layered(0.3 * whoosh(0.4, 500, 1100), *calls)


@effect(-20)
def boomerang() -> Wave:
    air = layered(whoosh(0.7, 600, 1400, 800, peak=0.15, octaves=0.6), 0.4 * whistle(0.7, 260, 390, 290, peak=0.15))
    return flutter(air, 15, 10, depth=1)


@effect(-20)
def ricochet() -> Wave:
    return layered(whistle(0.22, 2600, 1100, 750, peak=0.02, warble=0.04, warble_hz=55), 0.5 * iron(0.04, 1250))


@effect(-20, room=0.5, room_s=1.1)
def mirror() -> Wave:
    return layered(flutter(chime(0.025, 0.22, "A5 E6 A6 C#7"), 11, 7, depth=0.4), 0.3 * whoosh(0.3, 3000, 7000))


@effect(-18)
def anchor() -> Wave:
    return layered(0.35 * debris(0.08, 7, 2500, 4200, 0.15), (0.06, iron(0.22, 196)), (0.06, thump(0.07, 130, 55)))


@effect(-18)
def bulwark() -> Wave:
    stones = ((number * 0.07, thump(0.035, 2 * hz, hz)) for number, hz in enumerate((85, 110, 145)))
    return layered(0.6 * flutter(whoosh(0.35, 200, 650, peak=0.5), 35, 25), 0.5 * debris(0.35, 9, 600, 1600), *stones)


@effect(-19, room=0.35)
def gravity() -> Wave:
    hum = layered(buzz(1.1, 165, 82, 62, cutoff_hz=520, peak=0.12), 0.3 * whistle(1.0, 660, 165, warble=0.05))
    return flutter(hum, 4, 13, depth=0.6)


@effect(-20)
def tether() -> Wave:
    links = ((0.04 + number * 0.038, 0.85**number * iron(0.02, 1100 + 70 * number)) for number in range(8))
    return layered(0.7 * whoosh(0.14, 700, 3200, peak=0.6), *links)


@effect(-21, room=0.4)
def frost() -> Wave:
    return layered(0.6 * whoosh(0.5, 6000, 3200, peak=0.1, octaves=0.6), 0.5 * chime(0.05, 0.06, "G7 D7 Bb6 G6 D6"))


@effect(-18)
def nova() -> Wave:
    """A breath drawn in."""
    tones = (0.5 * whistle(0.52, hz, 2 * hz, peak=0.85) for hz in (147, 220, 294))
    return layered(0.7 * whoosh(0.52, 250, 2200, peak=0.88), 0.5 * thump(0.03, 220, 147), *tones)


@effect(-19)
def meteor() -> Wave:
    """It falls for a second."""
    return layered(
        0.6 * thump(0.05, 260, 110),
        0.45 * whistle(1.02, 2100, 1400, 520, peak=0.6, warble=0.008),
        0.8 * whoosh(1.02, 1500, 260, peak=0.88, octaves=1.4),
    )


@effect(-18)
def boulder() -> Wave:
    rumble = flutter(whoosh(0.85, 260, 150, peak=0.1, octaves=1.4), 11, 6, depth=0.7)
    return layered(thump(0.08, 150, 58), rumble, 0.35 * debris(0.65, 12, 350, 900))


@effect(-21)
def mine() -> Wave:
    beeps = ((at_s, 0.5 * whistle(0.08, hz, hz)) for at_s, hz in ((0.16, 1175), (0.27, 1568)))
    return layered(wood(240), 0.4 * burst(0.015, 1800, 1200), (0.07, 0.6 * wood(520)), *beeps)


@effect(-20)
def scatter() -> Wave:
    return layered(burst(0.035, 2600, 900), 0.6 * thump(0.03, 260, 120), 0.5 * debris(0.12, 9, 1800, 4200, 0.3))


@effect(-23)
def repeater() -> Wave:
    """It can come twice a second, so it is the lightest."""
    return layered(whistle(0.09, 1900, 700, peak=0.05), 0.5 * wood(760))


@effect(-18, room=0.3)
def cannon() -> Wave:
    return roar(thump(0.1, 170, 52), 0.8 * burst(0.09, 900, 220), 0.15 * iron(0.08, 310))


@effect(-21)
def twins() -> Wave:
    """Two voices part, and meet again."""
    return layered(
        whistle(0.32, 587, 784, 587, peak=0.1), whistle(0.32, 587, 440, 587, peak=0.1), 0.3 * whoosh(0.2, 1800, 900)
    )


@effect(-19, room=0.3)
def rewind() -> Wave:
    """A chime played backwards, and the click of a stop."""
    return layered(
        chime(0.05, 0.05, "D6 A5 F5 D5")[::-1],
        0.3 * flutter(whoosh(0.38, 900, 3800, peak=0.9), 20, 60),
        (0.38, wood(620)),
    )


@effect(-19, room=0.45)
def portal() -> Wave:
    return layered(
        flutter(buzz(0.45, 110, 330, 220, cutoff_hz=1100, peak=0.25), 9, 22, depth=0.5),
        (0.1, 0.5 * chime(0.12, 0.09, "A4 A5")),
    )


@effect(-20)
def drain() -> Wave:
    return layered(
        0.7 * whoosh(0.35, 5200, 2400, peak=0.15, octaves=0.5), whistle(0.35, 370, 311, 185, warble=0.05, warble_hz=14)
    )


@effect(-21, room=0.6, room_s=1.2)
def phase() -> Wave:
    voices = (whistle(0.6, hz, 1.5 * hz, peak=0.2) for hz in (440, 447, 660))
    return flutter(layered(*voices), 30, 6, depth=0.7)


@effect(-20, room=0.35)
def orbit() -> Wave:
    return layered(chime(0.07, 0.08, "D5 F5 A5 D6"), 0.4 * flutter(whoosh(0.6, 700, 1500), 4, 9, depth=1))


@effect(-19, room=0.45)
def bubble() -> Wave:
    """A clock runs down."""
    tocks = ((at_s, 0.6 * wood(hz)) for at_s, hz in ((0.1, 880), (0.22, 740), (0.42, 590), (0.75, 440)))
    return layered(0.8 * whistle(0.12, 260, 780, peak=0.5), (0.1, 0.5 * whistle(0.8, 520, 130)), *tocks)


@effect(-19)
def gust() -> Wave:
    return layered(
        whoosh(0.7, 350, 1300, 500, peak=0.3, octaves=1.5), 0.5 * whoosh(0.7, 900, 1700, 1100, peak=0.4, octaves=0.15)
    )


@effect(-18)
def fissure() -> Wave:
    return layered(
        thump(0.06, 140, 60), 0.9 * debris(0.5, 26, 500, 2800), 0.6 * flutter(whoosh(0.6, 130, 300, peak=0.7), 22, 34)
    )
