"""The numbers that no host may change, because the physics and the wire format rest on them."""

from typing import Final

TICK_HZ: Final = 60
TICK_S: Final = 1 / TICK_HZ

WIZARD_RADIUS: Final = 0.45

TOP_SPEED_TILES_PER_S: Final = 30.0
"""pymunk has no continuous collision. At half a tile a tick, nothing reaches the middle of a wall."""

OUTSKIRTS_TILES: Final = 12
"""This far outside the map a wizard dies at once, and a spell ends."""

MAX_WIZARDS: Final = 16
NOBODY: Final = 255
"""Stands for a wizard's id where there is no wizard."""


def ticks(seconds: float) -> int:
    return round(seconds * TICK_HZ)
