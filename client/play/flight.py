"""Spells in flight are drawn where they are at your predicted time, so that a dodge on screen is a dodge.

There can be a hundred, so the two loops here make no call for one that is near nothing. At that number, numpy's
columns are slower.
"""

import math
from bisect import bisect
from collections.abc import Container, Mapping

from client.play.clearance import FAR_TILES, MARGIN_TILES, Clearance
from client.play.detours import Detour, Detours
from shared.sim.effects.bolt import FlyingSpell
from shared.sim.effects.boulder import Boulder
from shared.sim.effects.orbit import Orbit
from shared.sim.effects.portal import Portal
from shared.sim.geometry import touch_share
from shared.sim.spell import Spell
from shared.sim.spellbook import Spellbook
from shared.sim.units import TICK_S, WIZARD_RADIUS
from shared.sim.wizard import Status
from shared.sim.world import World
from shared.wire.news import Snapshot
from shared.wire.snapshot import EntityRow, WizardRow

_EASE_S = 0.08
_MOST_LEAD_TICKS = 24
_SNAP_TILES = 5.0
"""More than any bolt can stray between two snapshots, unless it has gone through a portal."""
_PHASED = 1 << Status.PHASED
_new_row = tuple.__new__  # Without the call of a named tuple's own.

_Track = tuple[EntityRow, Detour | None, float, float]
"""With how far from its line it was on screen when the snapshot came, along x and y."""


class Flights:
    def __init__(self, book: Spellbook, world: World) -> None:
        self._props, self._clearance = world.props, Clearance(world.terrain)
        self._detours = Detours(book, _MOST_LEAD_TICKS * TICK_S)
        self._reaches = [_reach_of(spell) for spell in book.spells]
        self._orbits_s = {spell.code: spell.lasts_s for spell in book.spells if isinstance(spell, Orbit)}
        """How long a mote lasts. Its age is its place on the ring, so that is what must be carried on."""
        self._portals = {spell.code for spell in book.spells if isinstance(spell, Portal)}
        self._tracks: dict[int, _Track] = {}
        self._kept = 1.0
        """The share of the tracks' errors that is not yet eased away."""
        self._input_number = 0
        """Your input that the server applied on the tick of the tracks' rows: the clock that prediction counts in."""

    def add(self, snapshot: Snapshot, input_time: float, mine: Container[int]) -> None:
        before, kept, detours = self._tracks, self._kept, self._detours.among(snapshot.entities)
        old_lead_s, self._input_number = self._lead_s(input_time), snapshot.applied_input
        lead_s, tracks = self._lead_s(input_time), {}
        for row in snapshot.entities:
            number, spell, owner, _, x, y, vx, vy, _ = row
            dx, dy = vx * lead_s, vy * lead_s
            if detour := detours.get(number):
                x, y, dx, dy = detour.last_leg(row, lead_s)
            old = before.get(number)
            if old and old[0].spell == spell:
                old_row, old_detour, error_x, error_y = old
                _, _, _, _, old_x, old_y, old_vx, old_vy, _ = old_row
                old_dx, old_dy = old_vx * old_lead_s, old_vy * old_lead_s
                if old_detour:
                    old_x, old_y, old_dx, old_dy = old_detour.last_leg(old_row, old_lead_s)
                error_x, error_y = old_x + old_dx + error_x * kept - x - dx, old_y + old_dy + error_y * kept - y - dy
                if error_x * error_x + error_y * error_y > _SNAP_TILES**2 and self._has_a_portal():
                    error_x = error_y = 0.0
            elif owner in mine:
                error_x = error_y = 0.0
            else:  # Its caster is drawn in the past, so it starts there and catches up.
                error_x, error_y = -dx, -dy
            tracks[number] = row, detour, error_x, error_y
        self._tracks, self._kept = tracks, 1.0

    def rows(self, input_time: float, elapsed_s: float, wizards: Mapping[int, WizardRow]) -> list[EntityRow]:
        """A bolt waits at what it is about to hit, until the server says what came of it."""
        kept = self._kept = self._kept * math.exp(-elapsed_s / _EASE_S)
        places = sorted([(x, y, number) for number, x, y, _, _, bits in wizards.values() if not bits & _PHASED])
        xs, lead_s, reaches, rows = [x for x, _, _ in places], self._lead_s(input_time), self._reaches, []
        gaps, has_blocks, hypot, floor = self._clearance.gaps(), bool(self._props.blocks), math.hypot, math.floor
        for row, detour, error_x, error_y in self._tracks.values():
            number, spell, owner, form, x, y, vx, vy, age = row
            dx, dy = vx * lead_s, vy * lead_s
            if detour:
                x, y, dx, dy = detour.last_leg(row, lead_s)
            dx, dy = dx + error_x * kept, dy + error_y * kept
            if (reach := reaches[spell]) and (vx or vy):
                share, middle_x, middle_y, half = 1.0, x + dx * 0.5, y + dy * 0.5, hypot(dx, dy) * 0.5
                try:  # Off the map's top or left, this reads some other tile, which can only make the gap seem smaller.
                    gap = gaps[floor(middle_y) + MARGIN_TILES][floor(middle_x) + MARGIN_TILES]
                except IndexError:
                    gap = FAR_TILES
                if (gap <= half or has_blocks) and (wall := self._props.first_barrier(x, y, dx, dy)):
                    share = wall.share
                box = half + reach
                for wizard_x, wizard_y, wizard_id in places[bisect(xs, middle_x - box) : bisect(xs, middle_x + box)]:
                    if -box < wizard_y - middle_y < box and wizard_id != owner:
                        share = min(share, touch_share(wizard_x - x, wizard_y - y, dx, dy, reach) or 1)
                dx, dy = dx * share, dy * share
            elif spell in self._orbits_s:
                age = min(1, age + lead_s / self._orbits_s[spell])
            rows.append(_new_row(EntityRow, (number, spell, owner, form, x + dx, y + dy, vx, vy, age)))
        return rows

    def _has_a_portal(self) -> bool:
        return any(row.spell in self._portals for row, _, _, _ in self._tracks.values())

    def _lead_s(self, input_time: float) -> float:
        return min(max(input_time - self._input_number, 0), _MOST_LEAD_TICKS) * TICK_S


def _reach_of(spell: Spell) -> float:
    """How near to a wizard's middle it stops. It is 0 for one that neither ends nor bounces on what it meets."""
    if isinstance(spell, Boulder):
        return WIZARD_RADIUS + spell.radius_tiles
    return WIZARD_RADIUS if isinstance(spell, FlyingSpell) else 0
