"""Small sums in the plane."""

import math

Point = tuple[float, float]


def direction(dx: float, dy: float) -> tuple[float, float]:
    length = math.hypot(dx, dy)
    return (dx / length, dy / length) if length > 1e-9 else (1.0, 0.0)


def touch_share(gap_x: float, gap_y: float, dx: float, dy: float, reach: float) -> float | None:
    """How much of the move (dx, dy) brings a point within reach of something that lies (gap_x, gap_y) from it."""
    outside = gap_x * gap_x + gap_y * gap_y - reach * reach
    if outside <= 0:
        return 0.0
    towards = gap_x * dx + gap_y * dy
    if towards <= 0:
        return None
    length_squared = dx * dx + dy * dy
    discriminant = towards * towards - length_squared * outside
    if discriminant < 0:
        return None
    share = (towards - math.sqrt(discriminant)) / length_squared
    return share if share <= 1 else None
