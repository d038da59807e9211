"""A spell meets a wizard, a wall or the ground."""

from scripts.sound.effects.gestures import burst, buzz, chime, debris, flutter, iron, roar, thump, whistle, wood
from scripts.sound.effects.recipe import effect
from scripts.sound.waves import Wave, layered


@effect(-20)
def firebolt() -> Wave:
    return layered(burst(0.07, 1500, 350), 0.7 * thump(0.04, 240, 95), 0.2 * debris(0.25, 8, 2000, 4500))


@effect(-17)
def ram() -> Wave:
    return layered(thump(0.09, 210, 60), 0.7 * burst(0.04, 1000, 400), 0.7 * wood(190))


@effect(-19, room=0.35)
def swap() -> Wave:
    return layered(whistle(0.09, 1300, 300), (0.08, whistle(0.1, 300, 1300)), (0.16, 0.5 * chime(0, 0.08, "E5 B5")))


@effect(-16, room=0.4, room_s=1.2)
def lightning() -> Wave:
    crack = layered(burst(0.06, 4500, 1500, octaves=2.2), 0.8 * buzz(0.22, 1100, 110, cutoff_hz=3500, peak=0.02))
    return roar(flutter(crack, 70, 35, depth=0.5), (0.03, 0.7 * flutter(burst(0.2, 380, 110), 17, 7, depth=0.5)))


@effect(-19)
def seeker() -> Wave:
    return layered(0.8 * whistle(0.25, 930, 230, peak=0.02, warble=0.1, warble_hz=30), 0.7 * burst(0.06, 2200, 700))


@effect(-20)
def boomerang() -> Wave:
    return layered(wood(390), (0.05, 0.6 * wood(520)), 0.4 * burst(0.025, 2400, 1200))


@effect(-20)
def ricochet() -> Wave:
    return layered(iron(0.07, 740), 0.6 * burst(0.035, 3200, 1500), 0.5 * thump(0.03, 300, 130))


@effect(-20)
def tether() -> Wave:
    """The hook bites, and the line pulls taut."""
    return layered(iron(0.035, 520), (0.03, 0.9 * flutter(buzz(0.38, 130, 260, cutoff_hz=1300), 24, 40, depth=0.6)))


@effect(-20, room=0.35)
def frost() -> Wave:
    return layered(0.6 * burst(0.05, 4200, 2500), debris(0.42, 22, 2200, 6500, 0.05), 0.3 * thump(0.025, 420, 220))


@effect(-15, room=0.35, room_s=1.1)
def nova() -> Wave:
    return roar(thump(0.16, 230, 55), 0.8 * burst(0.17, 2600, 500, 220), 0.3 * chime(0, 0.2, "D4 A4 D5"))


@effect(-14, room=0.35, room_s=1.3)
def meteor() -> Wave:
    return roar(thump(0.24, 130, 42), 1.2 * burst(0.3, 750, 170, 90), (0.08, 0.4 * debris(0.95, 30, 500, 2600)))


@effect(-17)
def boulder() -> Wave:
    return layered(thump(0.08, 140, 52), 0.7 * burst(0.07, 420, 200), 0.7 * debris(0.35, 14, 350, 1300))


@effect(-15, room=0.3)
def mine() -> Wave:
    shrapnel = 0.25 * debris(0.45, 13, 1800, 4200, 0.1)
    return roar(thump(0.1, 280, 62), 1.1 * burst(0.12, 1900, 300, octaves=2.2), shrapnel)


@effect(-25)
def scatter() -> Wave:
    """One pellet of several."""
    return layered(burst(0.018, 3000, 1400), 0.6 * wood(610))


@effect(-22)
def repeater() -> Wave:
    return layered(wood(470), 0.4 * burst(0.015, 3400, 2000), (0.05, 0.5 * iron(0.025, 1500)))


@effect(-17)
def cannon() -> Wave:
    return roar(thump(0.09, 190, 60), 0.6 * iron(0.07, 233), 0.7 * burst(0.07, 1100, 300))


@effect(-22)
def twins() -> Wave:
    return layered(burst(0.04, 2100, 700), 0.6 * thump(0.03, 330, 150), 0.3 * chime(0, 0.04, "D6"))


@effect(-23, room=0.35)
def portal() -> Wave:
    """Something goes through."""
    return whistle(0.2, 700, 190, 900, peak=0.4, warble=0.06, warble_hz=40)


@effect(-20)
def drain() -> Wave:
    gulps = ((0.1 + number * 0.13, 0.8**number * whistle(0.11, 170, 430, peak=0.5)) for number in range(3))
    return layered(0.7 * burst(0.025, 2800, 900), *gulps)


@effect(-21, room=0.3)
def orbit() -> Wave:
    return layered(chime(0.03, 0.06, "A6 D6"), 0.7 * thump(0.03, 320, 160))


@effect(-22)
def fissure() -> Wave:
    """One piece of the ten that burst in a row."""
    return roar(thump(0.05, 150, 60), burst(0.06, 700, 240), 0.3 * debris(0.2, 6, 900, 2400))
