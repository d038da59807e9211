"""Each charm's colour and emblem, by the charm's key."""

import math

from client.render.colours import INK, Colour, mix
from client.render.icons import icon_or
from client.render.shapes import Shapes
from shared.sim.charms.charm import Charm, Rarity

RARITY_COLOURS: dict[Rarity, Colour] = {"common": (176, 184, 208), "rare": (96, 176, 255), "mythic": (255, 140, 232)}

CHARM_COLOURS: dict[str, Colour] = {
    "needle": (214, 232, 255),
    "bank_shot": (96, 244, 228),
    "homeward": (196, 240, 92),
    "snowball": (170, 220, 255),
    "splinter": (255, 190, 120),
    "smoke": (184, 180, 204),
    "quickstep": (128, 232, 164),
    "slam": (255, 224, 96),
    "last_laugh": (255, 112, 196),
    "pixie": (255, 176, 236),
    "hound": (226, 170, 110),
    "parting_gift": (255, 120, 120),
    "halo": (255, 170, 70),
    "leech": (240, 72, 96),
    "frostbite": (150, 226, 255),
    "wildfire": (255, 112, 48),
    "reaper": (190, 150, 255),
    "colossus": (196, 168, 136),
    "trident": (255, 200, 92),
    "echo": (150, 160, 255),
    "starfall": (255, 150, 90),
    "arc": (150, 184, 255),
    "spite": (130, 230, 110),
    "hot_feet": (255, 128, 64),
}
"""A charm that is not here, such as one that a host has made up, gets a plain colour."""


def colour_of_charm(charm: Charm) -> Colour:
    return CHARM_COLOURS.get(charm.key, (220, 220, 255))


def icon_of_charm(charm: Charm) -> str:
    return icon_or(f"charms/{charm.key}", "gem")


def draw_charm(shapes: Shapes, x: float, y: float, radius: float, charm: Charm) -> None:
    """Its icon on a hexagon, which tells it from a spell's ring. The rim has the colour of its rarity."""
    rim = RARITY_COLOURS[charm.rarity]
    shapes.ngon(x, y, radius * 1.1, 6, mix(rim, INK, 0.68), angle=math.pi / 2, outline=rim, outline_width=radius / 11)
    shapes.icon(icon_of_charm(charm), x, y, radius * 1.6)
