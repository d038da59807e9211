"""Spells in flight are drawn where they are at your predicted time, so that a dodge on screen is a dodge."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from shared.sim.effects.bolt import FlyingSpell
from shared.sim.effects.boulder import Boulder
from shared.sim.geometry import touch_share
from shared.sim.props import Props
from shared.sim.spellbook import Spellbook
from shared.sim.units import TICK_S, WIZARD_RADIUS
from shared.wire.news import Snapshot
from shared.wire.snapshot import EntityRow, WizardRow

_EASE_S = 0.08
_MOST_LEAD_TICKS = 24


@dataclass(slots=True)
class _Track:
    row: EntityRow
    input_number: int
    """Your input that the server applied on the tick of `row`: the clock that prediction counts in."""
    error_x: float = 0.0
    error_y: float = 0.0


class Flights:
    def __init__(self, book: Spellbook, props: Props, me: int) -> None:
        self._props, self._me = props, me
        self._girths = {
            spell.code: spell.radius_tiles if isinstance(spell, Boulder) else 0
            for spell in book.spells
            if isinstance(spell, FlyingSpell | Boulder)
        }
        """Of the spells that end or bounce on what they meet."""
        self._tracks: dict[int, _Track] = {}

    def add(self, snapshot: Snapshot, input_time: float) -> None:
        before, self._tracks = self._tracks, {}
        for row in snapshot.entities:
            old, track = before.get(row.id), _Track(row, snapshot.applied_input)
            x, y = _ahead(track, input_time)
            if old and old.row.spell == row.spell:
                old_x, old_y = _ahead(old, input_time)
                track.error_x, track.error_y = old_x + old.error_x - x, old_y + old.error_y - y
            elif row.owner != self._me:
                # Its caster is drawn in the past, so it starts there and catches up.
                track.error_x, track.error_y = row.x - x, row.y - y
            self._tracks[row.id] = track

    def rows(self, input_time: float, elapsed_s: float, wizards: Mapping[int, WizardRow]) -> list[EntityRow]:
        kept = math.exp(-elapsed_s / _EASE_S)
        rows, places = [], [wizard[:3] for wizard in wizards.values()]
        for track in self._tracks.values():
            track.error_x *= kept
            track.error_y *= kept
            number, spell, owner, form, x, y, vx, vy, age = track.row
            to_x, to_y = _ahead(track, input_time)
            dx, dy = to_x + track.error_x - x, to_y + track.error_y - y
            share = self._free_share(track.row, dx, dy, places) if spell in self._girths and (vx or vy) else 1
            rows.append(EntityRow(number, spell, owner, form, x + dx * share, y + dy * share, vx, vy, age))
        return rows

    def _free_share(self, row: EntityRow, dx: float, dy: float, places: list[tuple[int, float, float]]) -> float:
        """A bolt waits at what it is about to hit, until the server says what came of it."""
        x, y, reach = row.x, row.y, WIZARD_RADIUS + self._girths[row.spell]
        box = abs(dx) + abs(dy) + reach
        left, right = x - box, x + box
        wall = self._props.first_barrier(x, y, dx, dy)
        share = wall.share if wall else 1
        for wizard_id, wizard_x, wizard_y in places:
            if left < wizard_x < right and -box < wizard_y - y < box and wizard_id != row.owner:
                share = min(share, touch_share(wizard_x - x, wizard_y - y, dx, dy, reach) or 1)
        return share


def _ahead(track: _Track, input_time: float) -> tuple[float, float]:
    row, lead = track.row, input_time - track.input_number
    seconds = (lead if 0 < lead < _MOST_LEAD_TICKS else 0 if lead <= 0 else _MOST_LEAD_TICKS) * TICK_S
    return row.x + row.vx * seconds, row.y + row.vy * seconds
