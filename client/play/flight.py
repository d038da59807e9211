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


@dataclass(slots=True)
class _Track:
    row: EntityRow
    input_number: int
    """Your input that the server applied on the tick of `row`: the clock that prediction counts in."""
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

    def add(self, snapshot: Snapshot, input_time: float, mine: Container[int]) -> None:
        before, self._tracks, detours = self._tracks, {}, Detours(self._book, snapshot.entities)
        for row in snapshot.entities:
            old, track = before.get(row.id), _Track(row, snapshot.applied_input, detours.of(row))
            from_x, from_y, dx, dy = _last_leg(track, input_time)
            if old and old.row.spell == row.spell:
                old_x, old_y, old_dx, old_dy = _last_leg(old, input_time)
                error = old_x + old_dx + old.error_x - from_x - dx, old_y + old_dy + old.error_y - from_y - dy
                if not old.detour or math.hypot(*error) < _SNAP_TILES:
                    track.error_x, track.error_y = error
            elif row.owner not in mine:
                # Its caster is drawn in the past, so it starts there and catches up.
                track.error_x, track.error_y = -dx, -dy
            self._tracks[row.id] = track

    def rows(self, input_time: float, elapsed_s: float, wizards: Mapping[int, WizardRow]) -> list[EntityRow]:
        kept = math.exp(-elapsed_s / _EASE_S)
        rows, places = [], sorted((it.x, it.y, it.id) for it in wizards.values() if not it.has(Status.PHASED))
        for track in self._tracks.values():
            track.error_x *= kept
            track.error_y *= kept
            number, spell, owner, form, _, _, vx, vy, age = track.row
            x, y, dx, dy = _last_leg(track, input_time)
            dx, dy = dx + track.error_x, dy + track.error_y
            share = self._free_share(track.row, x, y, dx, dy, places) if spell in self._girths and (vx or vy) else 1
            if spell in self._orbits_s:
                age = min(1, age + _lead_s(track, input_time) / self._orbits_s[spell])
            rows.append(EntityRow(number, spell, owner, form, x + dx * share, y + dy * share, vx, vy, age))
        return rows

    def _free_share(
        self, row: EntityRow, x: float, y: float, dx: float, dy: float, places: list[tuple[float, float, int]]
    ) -> float:
        """A bolt waits at what it is about to hit, until the server says what came of it. `places` are sorted."""
        reach = WIZARD_RADIUS + self._girths[row.spell]
        box = abs(dx) + abs(dy) + reach
        wall = self._props.first_barrier(x, y, dx, dy)
        share = wall.share if wall else 1
        for wizard_x, wizard_y, wizard_id in places[bisect(places, (x - box,)) : bisect(places, (x + box,))]:
            if -box < wizard_y - y < box and wizard_id != row.owner:
                share = min(share, touch_share(wizard_x - x, wizard_y - y, dx, dy, reach) or 1)
        return share


def _lead_s(track: _Track, input_time: float) -> float:
    lead = input_time - track.input_number
    return (lead if 0 < lead < _MOST_LEAD_TICKS else 0 if lead <= 0 else _MOST_LEAD_TICKS) * TICK_S


def _last_leg(track: _Track, input_time: float) -> tuple[float, float, float, float]:
    """Where it was at the snapshot, or left a portal since, and how far it has flown from there."""
    row, seconds = track.row, _lead_s(track, input_time)
    x, y = row.x, row.y
    if detour := track.detour:
        seconds = detour.flown_s(seconds)
        if seconds > detour.gate_s:
            (x, y), seconds = detour.exit, seconds - detour.gate_s
    return x, y, row.vx * seconds, row.vy * seconds
