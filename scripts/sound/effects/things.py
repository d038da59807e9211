"""A thing is hit, used or lost."""

from scripts.sound.effects.gestures import burst, chime, debris, flutter, iron, thump, whistle, wood
from scripts.sound.effects.recipe import effect
from scripts.sound.waves import Wave, layered


@effect(-19)
def crate() -> Wave:
    return layered(wood(150), (0.04, 0.7 * wood(230)), (0.1, 0.4 * wood(180)), 0.4 * debris(0.2, 7, 700, 1800, 0.3))


@effect(-19, room=0.4)
def pickup() -> Wave:
    return layered(chime(0.055, 0.12, "G4 D5 G5 A5 D6"), 0.4 * whistle(0.35, 196, 392, peak=0.4))


@effect(-18, room=0.25)
def ball() -> Wave:
    """Hollow and springy."""
    return layered(thump(0.06, 260, 120), 0.45 * whistle(0.12, 180, 290), 0.35 * burst(0.015, 1400, 800))


@effect(-20, room=0.35)
def crown() -> Wave:
    return layered(iron(0.09, 1175), (0.07, 0.6 * iron(0.07, 1568)), (0.16, 0.35 * iron(0.06, 1397)))


@effect(-22, room=0.25)
def flag() -> Wave:
    """Cloth in the wind."""
    return layered(flutter(burst(0.09, 500, 1300, octaves=1.4), 26, 14), 0.5 * wood(260))


@effect(-22, room=0.35)
def puff() -> Wave:
    return layered(
        burst(0.14, 700, 1900, octaves=1.6), 0.25 * whistle(0.3, 520, 390, peak=0.3, warble=0.04, warble_hz=7)
    )
