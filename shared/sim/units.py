"""The numbers that no host may change, because the physics and the wire format rest on them."""

TICK_HZ = 60
TICK_S = 1 / TICK_HZ

WIZARD_RADIUS = 0.45

TOP_SPEED_TILES_PER_S = 30.0
"""pymunk has no continuous collision. At half a tile a tick, nothing reaches the middle of a wall."""

OUTSKIRTS_TILES = 12
"""This far outside the map a wizard dies at once, and a spell ends."""

MAX_WIZARDS = 16
NOBODY = 255
"""Stands for a wizard's id where there is no wizard."""


def ticks(seconds: float) -> int:
    return round(seconds * TICK_HZ)
