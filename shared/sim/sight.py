"""Fog of war: what can be seen from where. Walls hide things, and movers do not."""

import math
from collections.abc import Sequence

from shared.sim.terrain import Terrain

Point = tuple[float, float]

SIGHT_TILES = 36
"""Beyond the edge of any window, so it only bounds the work."""


def can_see(terrain: Terrain, eyes: Sequence[Point], x: float, y: float, radius: float = 0) -> bool:
    """Whether the middle or either flank of a disc shows, so that nobody hides with a shoulder sticking out."""
    for eye_x, eye_y in eyes:
        dx, dy = x - eye_x, y - eye_y
        distance = math.hypot(dx, dy)
        if distance > SIGHT_TILES:
            continue
        if terrain.first_wall(eye_x, eye_y, dx, dy) is None:
            return True
        if radius and distance > radius:
            aside_x, aside_y = -dy * radius / distance, dx * radius / distance
            if any(terrain.first_wall(eye_x, eye_y, dx + aside_x * s, dy + aside_y * s) is None for s in (1, -1)):
                return True
    return False


def can_see_tile(terrain: Terrain, eyes: Sequence[Point], cell: tuple[int, int]) -> bool:
    """Whether the tile or one beside it shows. A wall hides its own middle, but not the ground at its foot."""
    x, y = cell[0] + 0.5, cell[1] + 0.5
    return any(can_see(terrain, eyes, x + dx, y + dy) for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)))
