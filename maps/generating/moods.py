"""The looks of generated maps. Each has a theme, the light that suits it, and words for a name."""

from typing import NamedTuple

from maps.features import DecalKind, Theme


class Mood(NamedTuple):
    theme: Theme
    ambient: str
    heart_light: str
    lights: tuple[str, ...]
    ice_share: float
    litter: DecalKind
    """What gathers at the foot of walls."""
    adjectives: tuple[str, ...]


EMBER = Mood("stone", "c8b4c0", "ffc880", ("ff9a50", "ff6a8a"), 0.07, "crack", ("Ember", "Cinder", "Ashen", "Scorched"))
DUSK = Mood(
    "stone", "aaa8d8", "80b0ff", ("ff70d0", "60f0d0"), 0.13, "moss", ("Twilight", "Starlit", "Violet", "Waning")
)
FROST = Mood("glacier", "8c98c0", "70b0e0", ("4880e0", "9060d8"), 0.3, "crack", ("Frozen", "Rime", "Winter", "Pale"))
SUN = Mood("temple", "d0c0b4", "ffe0a0", ("60e8d0", "ffb060"), 0.08, "moss", ("Gilded", "Amber", "Sunlit", "Ancient"))
JADE = Mood("temple", "a8c0b4", "90ffc0", ("ffd070", "70e0ff"), 0.12, "moss", ("Jade", "Verdant", "Mossy", "Forgotten"))
TORCH = Mood(
    "dungeon", "a098b4", "ffd090", ("ffa050", "ffc070"), 0.1, "moss", ("Smouldering", "Iron", "Grim", "Hollow")
)
GHOST = Mood(
    "dungeon", "949cc0", "b090ff", ("60ffb0", "70b0ff"), 0.2, "crack", ("Haunted", "Silent", "Sunken", "Cursed")
)

OUTDOORS = EMBER, DUSK, FROST, SUN, JADE
INDOORS = TORCH, TORCH, GHOST, GHOST, FROST, JADE
