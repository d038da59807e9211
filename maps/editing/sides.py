"""Which team a twin belongs to, while symmetry is on.

A twin on the other side of the map goes to the opposing team: amber faces azure, and violet faces jade. Mirroring both
ways also makes a twin on the same side, which stays in the team. Rotating by 4 gives each quarter a team of its own.
"""

from collections.abc import Sequence

from maps.editing.symmetry import Symmetry
from maps.features import Goal, Spawn, TeamName
from maps.model import Arena

_ROUND_THE_MAP: tuple[TeamName, ...] = "amber", "violet", "azure", "jade"
"""A quarter turn apart."""


def twin_teams(team: TeamName, symmetry: Symmetry, *, left_and_right: bool) -> list[TeamName]:
    """One for each of the symmetry's motions. `left_and_right` is how the teams face each other."""
    quarter_turns = {
        Symmetry.NONE: (0,),
        Symmetry.BOTH: (0, 2, 0, 2) if left_and_right else (0, 0, 2, 2),
        Symmetry.FOUR_TURNS: (0, 1, 2, 3),
    }.get(symmetry, (0, 2))
    return [_ROUND_THE_MAP[(_ROUND_THE_MAP.index(team) + turns) % 4] for turns in quarter_turns]


def are_left_and_right(arena: Arena, coming: Sequence[object] = ()) -> bool:
    """Whether the teams face each other across the map, rather than from its top and bottom.

    The goals decide, or else the spawns that have a team, or else the things that are about to be placed.
    """
    for things in arena.goals, arena.spawns, coming:
        lean = sum(_lean(arena, thing) for thing in things)
        if lean:
            return abs(lean.real) >= abs(lean.imag)
    return True


def _lean(arena: Arena, thing: object) -> complex:
    """From the map's middle to a team's thing, and the reverse for the opposing team, so that twins add up."""
    if not isinstance(thing, Spawn | Goal) or thing.team is None:
        return 0
    width, height = (thing.width, thing.height) if isinstance(thing, Goal) else (1, 1)
    offset = complex(thing.x + (width - arena.width) / 2, thing.y + (height - arena.height) / 2)
    return offset if thing.team in _ROUND_THE_MAP[:2] else -offset
