"""What happens to wizards and walls, whatever the spell."""

from scripts.sound.effects.gestures import burst, buzz, chime, debris, flutter, iron, thump, whistle, whoosh
from scripts.sound.effects.recipe import effect
from scripts.sound.waves import Wave, layered


@effect(-22)
def bounce() -> Wave:
    return layered(whistle(0.15, 700, 1500, 1700, peak=0.03), 0.4 * iron(0.025, 1400))


@effect(-19, room=0.45)
def reflect() -> Wave:
    return layered(chime(0.03, 0.13, "E6 A6"), 0.6 * whistle(0.14, 500, 1760, peak=0.05))


@effect(-19, room=0.1)
def hit() -> Wave:
    return layered(thump(0.04, 340, 130), 0.6 * burst(0.022, 1700, 900))


@effect(-15, room=0.1)
def hurt() -> Wave:
    """Lower and longer than another's hit, with a groan in it."""
    return layered(thump(0.075, 200, 62), 0.5 * burst(0.035, 1000, 400), buzz(0.26, 233, 139, cutoff_hz=1100))


@effect(-21, room=0.1)
def burn() -> Wave:
    """Repeats while you are off the floor. Each overlaps the last."""
    return layered(
        0.5 * whoosh(0.62, 4200, 3200, peak=0.15),
        0.5 * debris(0.5, 15, 1200, 3800),
        0.7 * flutter(whoosh(0.6, 330, 240, peak=0.15), 14, 18),
    )


@effect(-22, room=0.05)
def heartbeat() -> Wave:
    return layered(thump(0.04, 105, 62), (0.19, 0.7 * thump(0.035, 120, 72)))


@effect(-16, room=0.4, room_s=1.1)
def death() -> Wave:
    wail = 0.6 * whistle(0.7, 780, 520, 130, peak=0.05, warble=0.05, warble_hz=11)
    return layered(0.8 * thump(0.09, 220, 60), 0.7 * burst(0.11, 2200, 350), wail)


@effect(-15, room=0.5, room_s=1.6)
def own_death() -> Wave:
    fall = 0.8 * buzz(1.2, 392, 262, 65, cutoff_hz=900, peak=0.03)
    return layered(thump(0.18, 170, 46), 0.6 * burst(0.18, 1500, 160), fall, (0.1, 0.6 * iron(0.35, 147)))


@effect(-17, room=0.35)
def kill() -> Wave:
    """Octaves and fifths, which suit the key of any track."""
    return layered(chime(0.07, 0.16, "D5 A5 D6"), (0.21, 0.6 * chime(0, 0.22, "D6 A6")))


@effect(-19)
def wall_break() -> Wave:
    return layered(0.6 * thump(0.04, 190, 85), 0.6 * burst(0.05, 1300, 600), debris(0.5, 24, 500, 2800, 0.5))


@effect(-23, room=0.35, room_s=1.2)
def crumble() -> Wave:
    """Ground gives way: a crack, a groan, and stones that go on falling."""
    groan = flutter(whoosh(1.1, 150, 70, peak=0.12), 19, 11, depth=0.6)
    return layered(
        0.5 * burst(0.02, 1900, 900), 0.6 * thump(0.09, 120, 52), groan, (0.08, debris(0.9, 34, 260, 1500, 1.1))
    )


@effect(-19, room=0.45, room_s=1.6)
def quake() -> Wave:
    """The first ground of a round gives way."""
    rumble = flutter(whoosh(2.2, 70, 110, 55, peak=0.3), 9, 14, 7, depth=0.55)
    crack = 0.2 * thump(0.08, 140, 60)
    return layered(crack, rumble, (0.35, 0.5 * thump(0.16, 110, 44)), (0.5, 0.35 * debris(1.4, 40, 300, 1800, 1.0)))


@effect(-24, room=0.15)
def emote_wave() -> Wave:
    """The emotes are a wizard's small voice."""
    return layered(whistle(0.11, 620, 880), (0.13, whistle(0.2, 760, 620, 660)))


@effect(-24, room=0.15)
def emote_laugh() -> Wave:
    return layered(*((number * 0.105, whistle(0.085, hz, hz * 0.82)) for number, hz in enumerate((900, 850, 790, 720))))


@effect(-25, room=0.15)
def emote_sulk() -> Wave:
    return layered(
        buzz(0.16, 294, 277, cutoff_hz=900), (0.19, flutter(buzz(0.4, 247, 196, cutoff_hz=700), 9, depth=0.4))
    )


@effect(-24, room=0.2)
def emote_cheer() -> Wave:
    return layered(whistle(0.1, 587, 784), (0.12, whistle(0.3, 784, 1175, 1245, warble=0.03)))


@effect(-18)
def bumper() -> Wave:
    spring = whistle(0.36, 170, 390, 440, peak=0.03, warble=0.14, warble_hz=24)
    return layered(spring, 0.5 * thump(0.03, 300, 150), 0.3 * chime(0, 0.06, "A5"))


@effect(-19, room=0.4)
def teleporter() -> Wave:
    """Drawn in, and let out again higher up."""
    return layered(
        whistle(0.11, 900, 220, peak=0.6), (0.09, 0.7 * chime(0.04, 0.08, "D5 A5 E6")), 0.3 * whoosh(0.25, 500, 2600)
    )
