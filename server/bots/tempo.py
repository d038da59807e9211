"""When a bot may attack next. Like a person, it keeps its bolt going, and works its other spells in between."""

from shared.sim.spell import Spell
from shared.sim.units import ticks

_BETWEEN_CASTS_S = 0.3
_OTHER_SPELLS_HESITATION = 2
"""The bolt is second nature. Any other spell takes this many times as long to think of."""


class Tempo:
    """Its ticks are the bot's own count, since a world's begin again with each round."""

    def __init__(self) -> None:
        self._bolt_tick = self._others_tick = 0

    def allows(self, spell: Spell, tick: int) -> bool:
        return tick >= (self._bolt_tick if spell.slot == "bolt" else self._others_tick)

    def wait(self, tick: int, seconds: float) -> None:
        self._bolt_tick = self._others_tick = tick + ticks(seconds)

    def rest_after(self, spell: Spell, tick: int, hesitation_s: float) -> None:
        free_tick = tick + ticks(spell.windup_s + _BETWEEN_CASTS_S)
        if spell.slot == "bolt":
            self._bolt_tick = free_tick + ticks(hesitation_s)
            self._others_tick = max(self._others_tick, free_tick)
        else:
            self._bolt_tick = max(self._bolt_tick, free_tick)
            self._others_tick = free_tick + ticks(hesitation_s * _OTHER_SPELLS_HESITATION)
