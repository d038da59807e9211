"""Which moment of a round is worth seeing again, and how to cut it. It needs no window."""

from collections.abc import Iterable
from typing import NamedTuple

from shared.replay.moment import Moment
from shared.sim.events import WizardDied, WizardHit
from shared.sim.units import NOBODY, OUTSKIRTS_TILES, ticks
from shared.wire.messages import Highlight

LEAD_IN_TICKS = ticks(6)
_SHOWN_TICKS = ticks(2)
_AFTER_TICKS = ticks(0.4)
_BLOW_SHOT_TICKS = ticks(0.45), ticks(0.75)
"""Before the blow, and after it."""


class Shot(NamedTuple):
    first_tick: int
    last_tick: int


class Climax:
    """A death, a goal or a crowning, with the moments around it."""

    def __init__(self, lead_in: Iterable[Moment], place: tuple[float, float], what: WizardDied | Highlight) -> None:
        moments = list(lead_in)
        self.tick, round_map = moments[-1].tick, moments[-1].map
        self.moments = [it for it in moments if it.map is round_map and it.tick >= self.tick - LEAD_IN_TICKS]
        self.place, self.what = place, what
        self.death = what if isinstance(what, WizardDied) else None

    def add(self, moment: Moment) -> None:
        if self.moments[-1].tick < self.tick + _AFTER_TICKS:
            self.moments.append(moment)

    def shots(self) -> list[Shot]:
        """Two seconds in all. Whoever is pushed into lava burns for a while, so that is cut out."""
        first, last = self.moments[0].tick, min(self.tick + _AFTER_TICKS, self.moments[-1].tick)
        before, after = _BLOW_SHOT_TICKS
        blow = self._blow_tick()
        if blow is None or blow - before >= last - _SHOWN_TICKS:
            return [Shot(max(first, last - _SHOWN_TICKS), last)]
        return [Shot(max(first, blow - before), blow + after), Shot(last - _SHOWN_TICKS + before + after, last)]

    def _blow_tick(self) -> int | None:
        if self.death is None or self.death.killer == NOBODY:
            return None
        pair = self.death.wizard, self.death.killer
        blows = (
            moment.tick
            for moment in self.moments
            for event in moment.events
            if type(event) is WizardHit and (event.wizard, event.owner) == pair and moment.tick <= self.tick
        )
        return max(blows, default=None)


class ClimaxWatch:
    """A goal or a crowning counts for more than any death in its round."""

    def __init__(self) -> None:
        self.climax: Climax | None = None
        self.round_began_tick = 0
        self._world = -1

    def add(self, moment: Moment, recent: Iterable[Moment]) -> None:
        """`recent` ends with this moment."""
        if moment.map.number != self._world:
            self.climax, self.round_began_tick, self._world = None, moment.tick, moment.map.number
        if self.climax:
            self.climax.add(moment)
        deaths = [event for event in moment.events if type(event) is WizardDied]
        for highlight in moment.highlights:
            if highlight.place:
                self.climax = Climax(recent, highlight.place, highlight)
        if deaths and not (self.climax and self.climax.death is None):
            death = deaths[-1]
            is_lost_in_fog = min(death.x, death.y) < -2 * OUTSKIRTS_TILES
            self.climax = None if is_lost_in_fog else Climax(recent, (death.x, death.y), death)
