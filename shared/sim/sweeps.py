"""What a spell meets on its way. Sweeping the whole way, rather than testing its end, lets nothing tunnel."""

from __future__ import annotations

import math
from math import hypot
from typing import TYPE_CHECKING, Final

from shared.sim import stats
from shared.sim.geometry import touch_share
from shared.sim.terrain import WallHit
from shared.sim.units import WIZARD_RADIUS
from shared.sim.wizard import Status, Wizard
from shared.sim.world_object import WorldObject

if TYPE_CHECKING:
    from collections.abc import Container

    from shared.sim.world import World

MIRROR_REACH_TILES: Final = 0.45
"""How far a mirror stands out from its wizard."""
_WIDEST_WIZARD_TILES: Final = WIZARD_RADIUS * stats.MOST + MIRROR_REACH_TILES

Met = Wizard | WorldObject | WallHit


def first_met(
    world: World, x: float, y: float, dx: float, dy: float, radius: float, spared: Container[int]
) -> tuple[float, Met | None]:
    """The first wall, wizard or obstacle on the way, and how much of the way leads to it."""
    met: Met | None = None
    nearest = 1.0
    if wall := world.props.first_barrier(x, y, dx, dy):
        met, nearest = wall, wall.share
    furthest = hypot(dx, dy) + radius + _WIDEST_WIZARD_TILES
    for wizard in world.wizards.values():
        if hypot(wizard.x - x, wizard.y - y) > furthest:
            continue
        if wizard.id in spared or (wizard.statuses and wizard.is_untouchable):
            continue
        reach = radius + wizard.radius + (MIRROR_REACH_TILES if Status.MIRRORED in wizard.statuses else 0)
        share = touch_share(wizard.x - x, wizard.y - y, dx, dy, reach)
        if share is not None and share < nearest:
            met, nearest = wizard, share
    for obstacle in world.obstacles:
        share = touch_share(obstacle.x - x, obstacle.y - y, dx, dy, radius + obstacle.radius)
        if share is not None and share < nearest and not obstacle.gone:
            met, nearest = obstacle, share
    return nearest, met


def wizards_within(world: World, x: float, y: float, reach: float) -> list[tuple[Wizard, float]]:
    """Each with its distance."""
    return [(it, gap) for it in world.wizards.values() if (gap := hypot(it.x - x, it.y - y)) <= reach]


def nearest_enemy(
    world: World, owner: int, x: float, y: float, *, within: float = math.inf, spared: Container[int] = ()
) -> Wizard | None:
    """In fog, only of those whom the owner's team sees, or a spell's flight would point out the others."""
    left, right = x - within, x + within
    near = [
        (gap, wizard.id)
        for wizard in world.wizards.values()
        if left < wizard.x < right
        and (gap := math.hypot(wizard.x - x, wizard.y - y)) < within
        and wizard.id not in spared
        and wizard.is_solid
        and world.are_enemies(owner, wizard.id)
    ]
    for _, number in sorted(near):
        wizard = world.wizards[number]
        if world.team_sees(world.team_of(owner), wizard.x, wizard.y):
            return wizard
    return None
