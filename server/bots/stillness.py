"""A bot notices who has been standing still. They are easy to hit, so it picks on them, sooner and more surely."""

import math

from server.bots.senses import sees
from server.match.rules import BotGoal
from shared.sim.units import ticks
from shared.sim.wizard import Wizard
from shared.sim.world import World

_STILL_AFTER_TICKS = ticks(2)
_MOST_TICKS = ticks(4)
"""Walking takes the count down again, so a step back to the same spot does not clear it."""
_NEAR_TILES = 11
_LEAST_EFFORT = 0.2


class Stillness:
    def __init__(self) -> None:
        self._still_ticks: dict[Wizard, int] = {}

    def watch(self, world: World, me: Wizard, elapsed_ticks: int) -> None:
        before, self._still_ticks = self._still_ticks, {}
        for wizard in world.wizards.values():
            is_walking = wizard.walk_x or wizard.walk_y
            count = before.get(wizard, 0) + (-elapsed_ticks if is_walking else elapsed_ticks)
            if count > 0 and wizard.team != me.team and sees(world, me, wizard):
                self._still_ticks[wizard] = min(count, _MOST_TICKS)

    def easy_prey(self, me: Wizard) -> BotGoal | None:
        gaps = {
            wizard.id: math.dist((wizard.x, wizard.y), (me.x, me.y))
            for wizard, count in self._still_ticks.items()
            if count >= _STILL_AFTER_TICKS
        }
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        return BotGoal(enemy=nearest) if nearest is not None and gaps[nearest] < _NEAR_TILES else None

    def effort(self, target: Wizard | None) -> float:
        """How much of its usual error its aim has, and how much of its usual time it takes."""
        stillness = min(1, self._still_ticks.get(target, 0) / _STILL_AFTER_TICKS) if target else 0
        return 1 - stillness * (1 - _LEAST_EFFORT)
