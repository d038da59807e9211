"""How bubbles and portals change the straight line along which a spell in flight is carried on from a snapshot."""

import math
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from shared.sim.effects.bolt import FlyingSpell
from shared.sim.effects.bubble import SWELL_S, Bubble
from shared.sim.effects.portal import GATE_RADIUS_TILES, Portal
from shared.sim.geometry import Point
from shared.sim.spellbook import Spellbook
from shared.wire.snapshot import EntityRow


class Detour(NamedTuple):
    """The first bubble and the first gate on its way. Times are those that it would take at full speed."""

    slow_from_s: float = math.inf
    slow_until_s: float = math.inf
    pace: float = 1
    gate_s: float = math.inf
    exit: Point = (0, 0)

    def last_leg(self, row: EntityRow, seconds: float) -> tuple[float, float, float, float]:
        """Where it was at the snapshot, or left a portal since, and how far it has flown from there."""
        (from_s, until_s, pace, gate_s, exit_point), (_, _, _, _, x, y, vx, vy, _) = self, row
        if seconds > from_s:
            seconds -= min(seconds - from_s, (until_s - from_s) / pace) * (1 - pace)
        if seconds > gate_s:
            (x, y), seconds = exit_point, seconds - gate_s
        return x, y, vx * seconds, vy * seconds


_STRAIGHT = Detour()


class Detours:
    def __init__(self, book: Spellbook, horizon_s: float) -> None:
        """No spell is carried on for longer than `horizon_s`."""
        self._spells, self._horizon_s = book.spells, horizon_s
        self._diverting = {spell.code for spell in book.spells if isinstance(spell, Bubble | Portal)}

    def among(self, rows: list[EntityRow]) -> dict[int, Detour]:
        """By id, for those that have one."""
        detours: dict[int, Detour] = {}
        diverting = [(row, self._spells[row.spell]) for row in rows if row.spell in self._diverting]
        for bubble, spell in diverting:
            if type(spell) is Bubble and bubble.age * spell.lasts_s >= SWELL_S:
                for row, enters_s, leaves_s in self._crossing(rows, bubble, spell.radius_tiles):
                    if bubble.owner != row.owner and enters_s < detours.get(row.id, _STRAIGHT).slow_from_s:
                        detours[row.id] = Detour(max(0, enters_s), leaves_s, spell.pace)
        gates = [row for row, spell in diverting if type(spell) is Portal]
        for gate, twin in permutations(gates, 2):
            if (twin.owner, twin.spell) == (gate.owner, gate.spell):
                for row, enters_s, _ in self._crossing(rows, gate, GATE_RADIUS_TILES):
                    detour = detours.get(row.id, _STRAIGHT)
                    if 0 < enters_s < detour.gate_s and isinstance(self._spells[row.spell], FlyingSpell):
                        detours[row.id] = detour._replace(gate_s=enters_s, exit=(twin.x, twin.y))
        return detours

    def _crossing(
        self, rows: list[EntityRow], centre: EntityRow, radius: float
    ) -> Iterator[tuple[EntityRow, float, float]]:
        """Those that are in a circle or soon will be, and when each enters and leaves it."""
        centre_x, centre_y, area = centre.x, centre.y, radius * radius
        for row in rows:
            _, _, _, _, x, y, vx, vy, _ = row
            dx, dy, squared_speed = centre_x - x, centre_y - y, vx * vx + vy * vy
            aside = dy * vx - dx * vy
            if (spare := area * squared_speed - aside * aside) > 0.0:
                nearest_s, half_s = (dx * vx + dy * vy) / squared_speed, math.sqrt(spare) / squared_speed
                if -half_s < nearest_s < self._horizon_s + half_s:
                    yield row, nearest_s - half_s, nearest_s + half_s
