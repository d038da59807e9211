"""Spells in flight are drawn where they are at your predicted time, so that a dodge on screen is a dodge."""

import math
from bisect import bisect
from collections.abc import Container, Mapping
from dataclasses import dataclass

from client.play.detours import Detour, Detours
from shared.sim.effects.bolt import FlyingSpell
from shared.sim.effects.boulder import Boulder
from shared.sim.effects.orbit import Orbit
from shared.sim.geometry import touch_share
from shared.sim.props import Props
from shared.sim.spellbook import Spellbook
from shared.sim.units import TICK_S, WIZARD_RADIUS
from shared.sim.wizard import Status
from shared.wire.news import Snapshot
from shared.wire.snapshot import EntityRow, WizardRow

_EASE_S = 0.08
_MOST_LEAD_TICKS = 24
_SNAP_TILES = 5.0
"""More than any bolt can stray between two snapshots, unless it has gone through a portal."""
_new_row = tuple.__new__  # Without the call of a named tuple's own, which counts for a hundred spells a frame.


@dataclass(slots=True)
class _Track:
    row: EntityRow
    detour: Detour | None
    error_x: float = 0.0
    error_y: float = 0.0


class Flights:
    def __init__(self, book: Spellbook, props: Props) -> None:
        self._book, self._props = book, props
        self._girths = {
            spell.code: spell.radius_tiles if isinstance(spell, Boulder) else 0
            for spell in book.spells
            if isinstance(spell, FlyingSpell | Boulder)
        }
        """Of the spells that end or bounce on what they meet."""
        self._orbits_s = {spell.code: spell.lasts_s for spell in book.spells if isinstance(spell, Orbit)}
        """How long a mote lasts. Its age is its place on the ring, so that is what must be carried on."""
        self._tracks: dict[int, _Track] = {}
        self._input_number = 0
        """Your input that the server applied on the tick of the tracks' rows: the clock that prediction counts in."""

    def add(self, snapshot: Snapshot, input_time: float, mine: Container[int]) -> None:
        before, self._tracks, detours = self._tracks, {}, Detours(self._book, snapshot.entities)
        old_lead_s, self._input_number = self._lead_s(input_time), snapshot.applied_input
        lead_s = self._lead_s(input_time)
        for row in snapshot.entities:
            old = before.get(row.id)
            track = self._tracks[row.id] = _Track(row, detours.of(row))
            from_x, from_y, dx, dy = _last_leg(track, lead_s)
            if old and old.row.spell == row.spell:
                old_x, old_y, old_dx, old_dy = _last_leg(old, old_lead_s)
                error = old_x + old_dx + old.error_x - from_x - dx, old_y + old_dy + old.error_y - from_y - dy
                if not old.detour or math.hypot(*error) < _SNAP_TILES:
                    track.error_x, track.error_y = error
            elif row.owner not in mine:
                # Its caster is drawn in the past, so it starts there and catches up.
                track.error_x, track.error_y = -dx, -dy

    def rows(self, input_time: float, elapsed_s: float, wizards: Mapping[int, WizardRow]) -> list[EntityRow]:
        """A bolt waits at what it is about to hit, until the server says what came of it."""
        kept, lead_s = math.exp(-elapsed_s / _EASE_S), self._lead_s(input_time)
        places = sorted((it.x, it.y, it.id) for it in wizards.values() if not it.has(Status.PHASED))
        xs, girths, first_barrier = [x for x, _, _ in places], self._girths, self._props.first_barrier
        rows = []
        for track in self._tracks.values():
            error_x = track.error_x = track.error_x * kept
            error_y = track.error_y = track.error_y * kept
            number, spell, owner, form, x, y, vx, vy, age = track.row
            if track.detour:
                x, y, dx, dy = _last_leg(track, lead_s)
                dx, dy = dx + error_x, dy + error_y
            else:
                dx, dy = vx * lead_s + error_x, vy * lead_s + error_y
            share = 1.0
            if spell in girths and (vx or vy):
                if wall := first_barrier(x, y, dx, dy):
                    share = wall.share
                reach = WIZARD_RADIUS + girths[spell]
                box = abs(dx) + abs(dy) + reach
                for wizard_x, wizard_y, wizard_id in places[bisect(xs, x - box) : bisect(xs, x + box)]:
                    if -box < wizard_y - y < box and wizard_id != owner:
                        share = min(share, touch_share(wizard_x - x, wizard_y - y, dx, dy, reach) or 1)
            elif spell in self._orbits_s:
                age = min(1, age + lead_s / self._orbits_s[spell])
            rows.append(_new_row(EntityRow, (number, spell, owner, form, x + dx * share, y + dy * share, vx, vy, age)))
        return rows

    def _lead_s(self, input_time: float) -> float:
        return min(max(input_time - self._input_number, 0), _MOST_LEAD_TICKS) * TICK_S


def _last_leg(track: _Track, seconds: float) -> tuple[float, float, float, float]:
    """Where it was at the snapshot, or left a portal since, and how far it has flown from there."""
    row = track.row
    x, y = row.x, row.y
    if detour := track.detour:
        seconds = detour.flown_s(seconds)
        if seconds > detour.gate_s:
            (x, y), seconds = detour.exit, seconds - detour.gate_s
    return x, y, row.vx * seconds, row.vy * seconds
