"""The next 4 bits of x and of y, which a wizard's Place leaves out. Only its own player needs them, to predict it."""

from math import floor
from typing import Final

from shared.wire.layout import COORDINATE

_FINE_STEPS: Final = 16 * 128.0
_FINE_ZERO: Final = 16 * (COORDINATE.zero + 0.5)


def fine_place(x: float, y: float) -> int:
    return floor(x * _FINE_STEPS + _FINE_ZERO) % 16 * 16 + floor(y * _FINE_STEPS + _FINE_ZERO) % 16


def refined(x: float, y: float, fine: int) -> tuple[float, float]:
    return x + ((fine >> 4) - 8) / _FINE_STEPS, y + ((fine & 15) - 8) / _FINE_STEPS
