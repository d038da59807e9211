"""What happens in each demo. Places are in tiles from the middle of its island.

Wizard 0 is the hero, who has the spell or the charm. Lava begins 4 tiles to the right.
"""

from typing import NamedTuple

from client.match.looks import model_of
from maps.tiles import Tile
from shared.sim.charms.charm import Charm
from shared.sim.geometry import Point
from shared.sim.spell import Spell

SHOWN = "the spell that is shown"


class Cast(NamedTuple):
    at_s: float = 0.5
    spell: str = SHOWN
    aim: Point | int = 1
    """A place, or a wizard."""
    wizard: int = 0
    held_s: float = 0


class Walk(NamedTuple):
    at_s: float
    wizard: int
    to: Point


class Script(NamedTuple):
    places: tuple[Point, ...] = ((-5, 0), (0, 0))
    cues: tuple[Cast | Walk, ...] = (Cast(),)
    patches: tuple[tuple[Tile, int, int, int, int], ...] = ()
    """Each is a tile with the left, top, right and bottom cells that it fills."""
    healths: tuple[float, ...] = ()
    """Of the first wizards, if they begin hurt."""
    still_s: float = 0.72
    """The moment that tells the most, for those who want no motion."""
    lasts_s: float = 3

    @property
    def span(self) -> tuple[float, float]:
        """The left and right ends of what the picture must show."""
        return min(-4, *(x for x, _ in self.places)) - 1.3, 6


def _shot(at_s: float, spell: str = "firebolt", wizard: int = 1) -> Cast:
    """At the hero."""
    return Cast(at_s, spell, 0, wizard)


def _bolt(at_s: float = 0.5, aim: Point | int = 1) -> Cast:
    return Cast(at_s, "firebolt", aim)


_FACING = (-4, 0), (2, 0)
_IN_LINE = (-5, 0), (-1, 0), (2, 0)
_PAIR = (-5, 0), (0, -1), (0.5, 1.5)
_SURROUNDED = (-1, 0), (1.3, 0), (-2.8, -1.4), (-2.6, 1.7)

_SPELLS = {
    "scatter": Script(((-3, 0), (-0.5, 0)), still_s=0.58),
    "repeater": Script(((-6, 0), (-3, 0)), (Cast(held_s=1.6),), still_s=1.15),
    "cannon": Script(((-3.5, 0), (1.5, 0)), (Cast(), _shot(0.5)), still_s=0.76),
    "twins": Script(((-6, 0), (1, 0)), patches=((Tile.WALL, -3, 0, -2, 0),), still_s=0.78),
    "blink": Script(
        ((-4, 0), (3, -2)), (_shot(0.5), Cast(0.75, aim=(0.5, 1.5))), ((Tile.LAVA, -2, -5, -1, 5),), still_s=0.85
    ),
    "ram": Script(((-4, 0), (-0.5, 0))),
    "swap": Script(((5, 0), (-2, 0)), still_s=0.66),
    "rewind": Script(((0, 0), (-5, 0)), (_shot(0.5), Cast(2.1)), still_s=2.18, lasts_s=3.5),
    "portal": Script(
        ((-4, 1), (-6, -2)),
        (Cast(aim=(2, 1)), Walk(0.8, 0, (2, -2)), Cast(1.8, "firebolt", (-4, 1), 1)),
        ((Tile.WALL, -1, -5, -1, 5),),
        still_s=1.4,
    ),
    "lightning": Script(still_s=1.02),
    "seeker": Script(((-5, 1), (0, -1)), (Cast(aim=(-2, 3)), Walk(0.6, 1, (2, 1))), still_s=1.1, lasts_s=3.5),
    "boomerang": Script(((-5, 0), (1.5, 0), (-1.8, 1.1)), still_s=0.85),
    "ricochet": Script(
        ((-5, 1), (1, 1)),
        (Cast(aim=(-2, -2.3)),),
        ((Tile.WALL, -4, -3, 0, -3), (Tile.WALL, -2, 0, -2, 2)),
        still_s=0.82,
    ),
    "drain": Script(((-5, 0), (-1, 0)), healths=(40,), still_s=1.4, lasts_s=3.5),
    "mirror": Script(((-4, 0), (1, 0)), (Cast(), _shot(0.7)), still_s=1.08),
    "anchor": Script(((0, 0), (-4, 0)), (_shot(0.5), Cast(0.9)), still_s=1.05),
    "bulwark": Script(_FACING, (Cast(aim=(-2, 0)), _shot(1)), still_s=1.12),
    "phase": Script(
        ((-4, 0), (3, 0)), (Walk(0.3, 0, (1, 0)), Cast(0.55), _shot(0.8)), ((Tile.LAVA, -2, -5, -1, 5),), still_s=1
    ),
    "orbit": Script(((-3, 0), (2, 0)), (Cast(0.3), _shot(0.8), Walk(1.2, 0, (0.8, 0))), still_s=0.9, lasts_s=3.5),
    "gravity": Script(((-6, 0), (-1, -2), (0, 2)), (Cast(aim=(0, 0)),), still_s=1.6, lasts_s=4.5),
    "tether": Script(((2, 0.8), (-4, 0)), still_s=0.95),
    "frost": Script(((-6, 0), (-2.5, 0)), (Cast(), _bolt(1.4)), still_s=1.1, lasts_s=3.5),
    "bubble": Script(((-4, 0), (3, 0)), (Cast(0.4, aim=(-2, 0)), _shot(0.7), Walk(1.1, 0, (-4, 2))), still_s=1.25),
    "gust": Script(_PAIR, (_shot(0.42), Cast(aim=(0, 0))), still_s=0.75),
    "nova": Script(_SURROUNDED, still_s=1.1),
    "meteor": Script(_PAIR, (Cast(aim=(-0.7, 0.2)),), still_s=1.58, lasts_s=3.5),
    "boulder": Script(((-6, 0), (-1, -0.5), (1, 0.8)), (Cast(aim=(0, 0)),)),
    "mine": Script(((-5, 0), (3, 0)), (Cast(aim=(-1, 0)), Walk(1.2, 1, (-3, 0))), still_s=1.45, lasts_s=3.8),
    "fissure": Script(_IN_LINE, still_s=1.3, lasts_s=3.5),
}

_BOLT = Script(cues=(_bolt(),), still_s=0.85)
_BLINK_AWAY = Cast(0.6, "blink", (-4.2, 1))

_CHARMS = {
    "needle": Script(_IN_LINE, (_bolt(),), still_s=0.82),
    "bank_shot": Script(((-5, 1), (1, 1)), (_bolt(aim=(-3.5, -2.5)),), ((Tile.WALL, -5, -3, -1, -3),), still_s=0.82),
    "homeward": Script(((-5, 0), (0, 2.5)), (_bolt(aim=(0, 0)), Walk(0.9, 1, (0, 0))), still_s=1.65, lasts_s=3.5),
    "snowball": Script(((-6, 0), (3, 0)), (_bolt(),), still_s=0.9),
    "reaper": Script(_PAIR, (_bolt(), Cast(0.9, "firebolt", 2)), healths=(100, 5), still_s=0.95),
    "smoke": Script(((-2, 0), (3, 0)), (_BLINK_AWAY, _shot(0.9)), still_s=1.3),
    "quickstep": Script(((-6, 2), (0, 0)), (Cast(0.3, "blink", (-4, 0)), _bolt(0.8)), still_s=1.2),
    "slam": Script(((-5, 0), (-1, 0)), (_bolt(),), ((Tile.WALL, 1, -2, 1, 2),), still_s=1.1),
    "last_laugh": Script(((-2, 0), (2, 0), (1, 2)), (_shot(0.5),), healths=(5,), still_s=1),
    "pixie": Script(((-6, 0), (2, 0)), (Walk(0.3, 0, (-2, 0)), _shot(1.4)), still_s=0.8),
    "hound": Script(((-6, 0), (2, 1)), (_bolt(aim=(2, 0)),), still_s=0.88),
    "parting_gift": Script(_SURROUNDED, (_BLINK_AWAY,), still_s=0.7),
    "halo": Script(_SURROUNDED, (Cast(spell="anchor"),), still_s=0.6),
    "leech": Script(((-6, 0), (-3, 0)), (_bolt(),), healths=(40,), still_s=1.5, lasts_s=3.5),
    "wildfire": Script(((-6, 0), (-2.5, 0)), (_bolt(),), still_s=1.5),
    "splinter": Script(((-5, 0), (-1, 0), (2, 1.2)), (_bolt(),), still_s=0.8),
    "colossus": Script(((-1, 0), (-6, 0)), (_shot(0.5), _shot(1.5))),
    "trident": Script(((-5, 0), (0, 0), (-0.5, -1.5), (-0.5, 1.5)), (_bolt(),), still_s=0.68),
    "echo": Script(((-6, 0), (-3, 0)), (Cast(spell="seeker"),), still_s=1.15),
    "starfall": Script(((-6, 0), (-3, 0)), (_bolt(),), still_s=1.72, lasts_s=3.5),
    "arc": Script(((-5, 0), (-1, 1), (2, -2)), (_bolt(),), still_s=0.8),
    "spite": Script(((0, 0), (-5, 0)), (_shot(0.5),), still_s=1.1, lasts_s=3.5),
    "hot_feet": Script(((1, 0), (-4, 0)), (_shot(0.5),), still_s=1.35),
}


def script_for(shown: Spell | Charm) -> Script:
    """What has none of its own gets one plain cast at one rival."""
    return _SPELLS.get(model_of(shown), Script()) if isinstance(shown, Spell) else _CHARMS.get(shown.key, _BOLT)
