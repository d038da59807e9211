"""What a player or a bot wants during one tick."""

import math
from typing import NamedTuple, Self

MOVE_STEPS = 127
AIM_STEPS_PER_TILE = 64
MAX_AIM_TILES = 48


class Input(NamedTuple):
    """Whole numbers, exactly as they travel, so that the server and the predicting client see the same input."""

    move_x: int = 0
    move_y: int = 0
    aim_x: int = 0
    """The aim is relative to the wizard."""
    aim_y: int = 0
    buttons: int = 0
    """One bit for each slot that is held."""

    @classmethod
    def of(cls, move: tuple[float, float] = (0, 0), aim: tuple[float, float] = (0, 0), buttons: int = 0) -> Self:
        """From a move of up to length 1, and an aim in tiles."""
        move_scale = MOVE_STEPS / max(1.0, math.hypot(*move))
        aim_scale = AIM_STEPS_PER_TILE / max(1.0, math.hypot(*aim) / MAX_AIM_TILES)
        return cls(
            round(move[0] * move_scale),
            round(move[1] * move_scale),
            round(aim[0] * aim_scale),
            round(aim[1] * aim_scale),
            buttons,
        )


IDLE = Input()
