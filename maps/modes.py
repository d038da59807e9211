"""The names of the modes, and what each needs of a map. Their rules are the server's."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from maps.features import TEAM_NAMES
from maps.model import Arena
from maps.regions import Mask, numbered
from maps.shrinking import heart_cells, heart_point
from maps.tiles import GROUND, Tile
from shared.base.errors import one_of

ModeName = Literal["rounds", "teams", "deathmatch", "ball", "crown", "gauntlet", "custom"]
MODE_NAMES: tuple[ModeName, ...] = get_args(ModeName)


@dataclass(frozen=True)
class Needs:
    lack: Callable[[Arena], str | None] = lambda arena: None
    """What a map lacks for this mode, in words that follow "it needs"."""
    since_format: int = 1
    """The first map format that knew this mode."""
    uses_goals: bool = False
    comes_first: bool = False
    """Whether a map that can hold it was surely made for it."""


def _lack_at_the_heart(arena: Arena) -> str | None:
    cells = heart_cells(arena)
    return None if cells and all(arena.tile(*cell) in GROUND for cell in cells) else "floor or ice at the heart"


def _lack_for_ball(arena: Arena) -> str | None:
    teams = TEAM_NAMES[:2]
    if missing := [team for team in teams if all(goal.team != team for goal in arena.goals)]:
        return f"a goal for {' and one for '.join(missing)}"
    if lack := _lack_at_the_heart(arena):
        return lack
    x, y = heart_point(arena)
    if any(abs(cell.x + 0.5 - x) > 0.5 or abs(cell.y + 0.5 - y) > 0.5 for cell in heart_cells(arena)):
        return "a heart, since the map's middle has no ground"
    if any(goal.x <= x <= goal.x + goal.width and goal.y <= y <= goal.y + goal.height for goal in arena.goals):
        return "the heart to be outside the goals"
    reach = _ball_can_reach(arena, x, y)
    for team in teams:
        own = (goal for goal in arena.goals if goal.team == team)
        if not any(reach[it.y : it.y + it.height, it.x : it.x + it.width].any() for it in own):
            return f"a way two tiles wide from the heart to {team}'s goal"
    return None


def _lack_for_custom(arena: Arena) -> str | None:
    if not arena.game:
        return "a title for the map's own game"
    return None if arena.script.strip() else "a script, to make the map's own game"


def _ball_can_reach(arena: Arena, x: float, y: float) -> Mask:
    """The tiles that the ball's middle can get to from a point. It crosses lava and broken walls, but not the void.

    The ball passes between walls exactly where a square of 2×2 tiles does. So each tile is cut into quarters, and a
    quarter is open if its tile is not void and no wall touches the tile's corner that the quarter lies at.

    This holds for a ball of any radius above 0.71 tile and up to 1.
    """
    clear = np.pad(arena.grid != Tile.WALL, 1, constant_values=True)
    corners = clear[:-1, :-1] & clear[:-1, 1:] & clear[1:, :-1] & clear[1:, 1:]
    roomy = corners.repeat(2, axis=0).repeat(2, axis=1)[1:-1, 1:-1]
    regions = numbered(roomy & (arena.grid != Tile.VOID).repeat(2, axis=0).repeat(2, axis=1))
    column, row = round(2 * x), round(2 * y)
    start = regions[row - 1 : row + 1, column - 1 : column + 1]
    quarters = np.isin(regions, start[start > 0])
    return quarters[::2, ::2] | quarters[::2, 1::2] | quarters[1::2, ::2] | quarters[1::2, 1::2]


NEEDS: dict[ModeName, Needs] = {
    "rounds": Needs(),
    "teams": Needs(),
    "deathmatch": Needs(),
    "ball": Needs(_lack_for_ball, since_format=2, uses_goals=True, comes_first=True),
    "crown": Needs(_lack_at_the_heart, since_format=2),
    "gauntlet": Needs(_lack_at_the_heart, since_format=2),
    "custom": Needs(_lack_for_custom, since_format=2, comes_first=True),
}


def why_not(arena: Arena, mode: ModeName) -> str | None:
    """Why a map cannot hold a mode, whatever its `modes` say. None if it can."""
    lack = NEEDS[mode].lack(arena)
    return lack and f"{mode} needs {lack}"


def require_known(words: tuple[str, ...]) -> None:
    for word in words:
        one_of(word, MODE_NAMES, "mode")


def listed(arena: Arena) -> list[ModeName]:
    """The modes that a map's `modes` names, in its order. A map with a game of its own need not name `custom`."""
    words = arena.modes or ("custom",) * bool(arena.game)
    return [mode for word in dict.fromkeys(words) for mode in MODE_NAMES if mode == word]


def offered(arena: Arena) -> tuple[ModeName, ...]:
    """The modes that a map can be played in. The first is the one to start it in.

    A map that lists none offers all that it can hold. But a script was written for the modes of format 1 unless its
    map says otherwise.
    """
    wanted = listed(arena) or [mode for mode in MODE_NAMES if not arena.script or NEEDS[mode].since_format == 1]
    held = (mode for mode in wanted if why_not(arena, mode) is None)
    return tuple(sorted(held, key=lambda mode: not NEEDS[mode].comes_first))


def with_modes(arena: Arena, modes: Set[ModeName]) -> Arena:
    """Lists them, unless they are just those that the map offers with no list."""
    unlisted = arena.changed(modes=None)
    if modes == set(offered(unlisted)):
        return unlisted
    return arena.changed(modes=[mode for mode in MODE_NAMES if mode in modes])


def with_game(arena: Arena, title: str, rules: str, teams: int) -> Arena:
    """With a blank title it has none. A map that lists its modes gains or loses `custom` to match."""
    changed = arena.changed(game=title, game_rules=rules, game_teams=teams)
    if not changed.game:
        changed = changed.changed(game_rules="", game_teams=0)
    if arena.modes and bool(arena.game) != bool(changed.game):
        others = [mode for mode in arena.modes if mode != "custom"]
        return changed.changed(modes=["custom"] * bool(changed.game) + others or None)
    return changed
