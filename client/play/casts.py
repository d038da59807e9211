"""Which of your own casts to show, and when, so that what you see of them is what happened.

A cast is shown as soon as it is predicted, unless you may be dead or the round over by the time that it reaches the
server. Then it waits for the server's word, as does one that prediction never saw. A charm that acts counts as a cast.
"""

import math
from collections.abc import Container
from dataclasses import dataclass

from shared.sim.entity import Form
from shared.sim.events import CharmActed, SpellCast
from shared.sim.spell import HittingSpell
from shared.sim.spellbook import Spellbook
from shared.sim.units import TICK_S, TOP_SPEED_TILES_PER_S, ticks
from shared.wire.messages import RoomState
from shared.wire.snapshot import Snapshot

_SAME_CAST_TICKS = ticks(0.4)
"""Less than the shortest cooldown, so two casts of one spell this close are one cast, replayed."""
_MARGIN_TILES = 2.0
_BEFORE_A_NEW_WORLD = ("warmup", "aftermath", "podium")


Cast = SpellCast | CharmActed


@dataclass(slots=True)
class _Shown:
    cast: Cast
    input_number: int

    def is_like(self, cast: Cast) -> bool:
        """By the same wizard, and of the same spell or charm."""
        return type(cast) is type(self.cast) and cast[:2] == self.cast[:2]


class OwnCasts:
    def __init__(self, book: Spellbook) -> None:
        self._book = book
        bolts = [spell for spell in book.spells if spell.slot == "bolt" and isinstance(spell, HittingSpell)]
        self._hardest_bolt = max((spell.damage * spell.shots for spell in bolts), default=0)
        self._latest: Snapshot | None = None
        self._last_tick: int | None = None
        self._unconfirmed: list[_Shown] = []
        self._to_show: list[Cast] = []

    def predicted(self, cast: Cast, input_number: int) -> bool:
        """Whether it is shown, now or from an earlier replay."""
        for shown in self._unconfirmed:
            if shown.is_like(cast) and abs(input_number - shown.input_number) < _SAME_CAST_TICKS:
                shown.input_number = input_number
                return True
        if self._is_in_doubt(cast.wizard, input_number):
            return False
        self._unconfirmed.append(_Shown(cast, input_number))
        self._to_show.append(cast)
        return True

    def confirm(self, snapshot: Snapshot, room: RoomState | None, mine: Container[int]) -> None:
        """For every snapshot."""
        self._latest = snapshot
        self._last_tick = room.ends_tick if room and room.phase in _BEFORE_A_NEW_WORLD else None
        for cast in snapshot.events:
            if isinstance(cast, Cast) and cast.wizard in mine:
                if shown := next((shown for shown in self._unconfirmed if shown.is_like(cast)), None):
                    self._unconfirmed.remove(shown)
                else:
                    self._to_show.append(cast)
        oldest = snapshot.applied_input - _SAME_CAST_TICKS
        self._unconfirmed = [shown for shown in self._unconfirmed if shown.input_number > oldest]

    def take(self) -> list[Cast]:
        """Each comes once, however often it is replayed."""
        casts, self._to_show = self._to_show, []
        return casts

    def _is_in_doubt(self, caster: int, input_number: int) -> bool:
        latest = self._latest
        if latest is None or caster not in latest.wizards:
            return True
        ahead_ticks = input_number - latest.applied_input
        if self._last_tick is not None and latest.world_tick + ahead_ticks > self._last_tick:
            return True
        return latest.wizards[caster].health <= self._worst_harm(latest, caster, ahead_ticks * TICK_S)

    def _worst_harm(self, snapshot: Snapshot, caster: int, seconds: float) -> float:
        """From the ground, from the spells that could reach you in that time, and from a new one at close range."""
        me, book = snapshot.wizards[caster], self._book
        harm = seconds * max(book.tuning.lava_damage_per_s, book.tuning.void_damage_per_s)
        for row in snapshot.entities:
            spell, source = book.spells[row.spell], snapshot.wizards.get(row.owner) if row.form is Form.WORN else row
            if source and row.owner != caster and isinstance(spell, HittingSpell):
                reach = math.hypot(row.vx, row.vy) * seconds + getattr(spell, "radius_tiles", 0) + _MARGIN_TILES
                reach += getattr(spell, "range_tiles", 0) if row.form is Form.WORN else 0
                harm += spell.damage * (math.hypot(source.x - me.x, source.y - me.y) < reach)
        gaps = (math.hypot(other.x - me.x, other.y - me.y) for other in snapshot.wizards.values() if other is not me)
        if min(gaps, default=math.inf) < TOP_SPEED_TILES_PER_S * seconds:
            harm += self._hardest_bolt
        return harm
