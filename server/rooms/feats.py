"""Watches what each person does in a match, for the record that they keep on their own machine."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from maps.tiles import GROUND
from server.match.match import Match
from server.match.seat import Seat
from shared.sim.events import AT_ONCE_S, Cause, Event, SpellCast, WizardDied
from shared.sim.units import ticks
from shared.sim.wizard import FULL_HEALTH, Wizard
from shared.wire.holder import Holder
from shared.wire.messages import Feats

LONG_SWIM_S = 3
NARROW_HEALTH = 10
FOES_FOR_AN_UNHURT_WIN = 3
_LOOK_EVERY_TICKS = 15
_CASTS_WAIT_TICKS = 120 * _LOOK_EVERY_TICKS
"""Each message costs the player a write to disk, so casts go along with other news if they can."""


@dataclass
class _Untold:
    counts: Counter[str] = field(default_factory=Counter)
    bests: Counter[str] = field(default_factory=Counter)
    casts: Counter[str] = field(default_factory=Counter)


@dataclass
class _Part:
    """One person's, in one match."""

    fought_ticks: int = 0
    wizard: Wizard | None = None
    """The one that they began this fight with."""
    off_floor_ticks: int = 0
    kill_ticks: list[int] = field(default_factory=list)


class FeatWatch:
    """Nothing counts in the warm-up, in practice or a playtest, or while a bot stands in."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._counts = not (match.policy.dummies or match.policy.quick_start)
        self._phase = match.phase
        self._fight_ticks = 0
        self._parts: dict[Seat, _Part] = {}
        self._untold: defaultdict[Seat, _Untold] = defaultdict(_Untold)

    def after_step(self, events: Sequence[Event]) -> dict[Seat, Feats]:
        """Gives what there is to tell now."""
        before, self._phase = self._phase, self._match.round.phase
        if not self._counts or (self._phase == before and before != "fight"):
            return {}
        if before == "fight":
            self._fight_ticks += 1
            for event in events:
                if type(event) is SpellCast or type(event) is WizardDied:
                    self._note(event)
        if self._phase != before:
            self._turn_of_phase()
        elif self._fight_ticks % _LOOK_EVERY_TICKS:
            return {}
        else:
            self._look()
        return self._take(casts_can_wait=self._phase == "fight" and self._fight_ticks % _CASTS_WAIT_TICKS != 0)

    def _turn_of_phase(self) -> None:
        match self._match.phase:
            case "warmup":
                self._parts, self._fight_ticks = {}, 0
            case "fight":
                for part in self._parts.values():
                    part.wizard, part.kill_ticks = None, []
                self._look()
            case "aftermath":
                self._end_fight()
            case "podium":
                for seat in self._match.winners:
                    if seat in self._parts and self._parts[seat].fought_ticks * 2 >= self._fight_ticks:
                        self._untold[seat].counts["wins"] += 1

    def _look(self) -> None:
        """A match counts from a person's first moment in it, so leaving one that is going badly hides nothing."""
        world = self._match.world
        for seat in self._match.seats.values():
            if seat.holder is not Holder.PERSON:
                continue
            wizard, part = world.wizards.get(seat.id), self._parts.get(seat)
            if part is None and wizard:
                part = self._parts[seat] = _Part()
                self._untold[seat].counts["matches"] += 1
            if part is None:
                continue
            part.fought_ticks += _LOOK_EVERY_TICKS
            part.wizard = part.wizard or wizard
            is_back = wizard is not None and wizard.ground in GROUND
            if is_back and part.off_floor_ticks >= ticks(LONG_SWIM_S):
                self._untold[seat].counts["long_swims"] += 1
            part.off_floor_ticks = world.tick - wizard.floor_tick if wizard and not is_back else 0

    def _note(self, event: Event) -> None:
        match = self._match
        if isinstance(event, SpellCast) and (seat := self._person(event.wizard)):
            self._untold[seat].casts[match.book.spells[event.spell].key] += 1
        elif isinstance(event, WizardDied) and (seat := self._person(event.killer)):
            part, untold, tick = self._parts[seat], self._untold[seat], match.world.tick
            part.kill_ticks = [*(then for then in part.kill_ticks if tick - then <= ticks(AT_ONCE_S)), tick]
            untold.bests |= Counter(kills_at_once=len(part.kill_ticks))
            untold.counts += Counter(
                kills=1,
                knockouts=int(event.cause == Cause.KNOCKOUT),
                kills_when_dead=int(seat.id not in match.world.wizards),
            )

    def _end_fight(self) -> None:
        match = self._match
        for seat, part in self._parts.items():
            if seat is not self._person(seat.id):
                continue
            untold = self._untold[seat]
            untold.bests |= Counter(match.referee.mode.bests(seat))
            if seat in match.winners and part.wizard and part.wizard.health > 0:
                foes = sum(other.team != seat.team for other in match.seating.players)
                untold.counts += Counter(
                    unhurt_wins=int(part.wizard.health >= FULL_HEALTH and foes >= FOES_FOR_AN_UNHURT_WIN),
                    narrow_wins=int(part.wizard.health <= NARROW_HEALTH),
                )

    def _person(self, seat_id: int) -> Seat | None:
        seat = self._match.seats.get(seat_id)
        return seat if seat in self._parts and seat and seat.holder is Holder.PERSON else None

    def _take(self, *, casts_can_wait: bool) -> dict[Seat, Feats]:
        """Whoever is cut off is told once they are back."""
        due = {}
        for seat, untold in list(self._untold.items()):
            if self._match.seats.get(seat.id) is not seat:
                del self._untold[seat]
            elif not seat.holder.is_away and (untold.counts or untold.bests or (untold.casts and not casts_can_wait)):
                del self._untold[seat]
                due[seat] = Feats(counts=untold.counts, bests=untold.bests, casts=untold.casts)
        return due
