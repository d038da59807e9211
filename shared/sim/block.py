"""A disc or an upright box that nothing can move: one link of a mover, or a bumper."""

import math
from dataclasses import dataclass

from shared.sim.geometry import direction, touch_share
from shared.sim.terrain import NO_CELL, WallHit


@dataclass(eq=False, slots=True)
class Block:
    x: float
    y: float
    half_width: float
    half_height: float
    is_round: bool
    vx: float = 0.0
    vy: float = 0.0

    def gap(self, x: float, y: float) -> float:
        """From its surface to a point. Inside, it is negative."""
        if self.is_round:
            return math.hypot(x - self.x, y - self.y) - self.half_width
        across, down = abs(x - self.x) - self.half_width, abs(y - self.y) - self.half_height
        return math.hypot(max(across, 0), max(down, 0)) + min(max(across, down), 0)

    def normal_at(self, x: float, y: float) -> tuple[float, float]:
        """The shortest way out from its surface to a point, or from a point inside to its surface."""
        dx, dy = x - self.x, y - self.y
        if self.is_round:
            return direction(dx, dy)
        across, down = abs(dx) - self.half_width, abs(dy) - self.half_height
        if across > 0 and down > 0:
            return direction(math.copysign(across, dx), math.copysign(down, dy))
        return (math.copysign(1, dx), 0.0) if across > down else (0.0, math.copysign(1, dy))

    def first_hit(self, x: float, y: float, dx: float, dy: float) -> WallHit | None:
        if self.is_round:
            share = touch_share(self.x - x, self.y - y, dx, dy, self.half_width)
            if share is None:
                return None
            return WallHit(share, NO_CELL, *direction(x + dx * share - self.x, y + dy * share - self.y))
        enters_x, leaves_x = _crossing(x - self.x, dx, self.half_width)
        enters_y, leaves_y = _crossing(y - self.y, dy, self.half_height)
        share = max(enters_x, enters_y, 0)
        if share > min(leaves_x, leaves_y, 1):
            return None
        facing = (-math.copysign(1, dx), 0.0) if enters_x > enters_y else (0.0, -math.copysign(1, dy))
        return WallHit(share, NO_CELL, *facing)


def _crossing(start: float, move: float, half: float) -> tuple[float, float]:
    """The shares of a move at which it enters and leaves the band from -half to half."""
    if move == 0:
        return (-math.inf, math.inf) if abs(start) <= half else (math.inf, -math.inf)
    near, far = (-half - start) / move, (half - start) / move
    return min(near, far), max(near, far)
