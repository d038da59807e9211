"""How bubbles and portals change the straight line along which a spell in flight is carried on from a snapshot."""

import math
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

    def flown_s(self, seconds: float) -> float:
        slowed_s = min(max(0, seconds - self.slow_from_s), (self.slow_until_s - self.slow_from_s) / self.pace)
        return seconds - slowed_s * (1 - self.pace) if seconds > self.slow_from_s else seconds


class Detours:
    def __init__(self, book: Spellbook, rows: list[EntityRow]) -> None:
        self._book = book
        self._bubbles: list[tuple[EntityRow, Bubble]] = []
        gates = []
        for row in rows:
            spell = book.spells[row.spell]
            if type(spell) is Bubble and row.age * spell.lasts_s >= SWELL_S:
                self._bubbles.append((row, spell))
            elif type(spell) is Portal:
                gates.append(row)
        self._gates = [
            (gate, twin)
            for gate in gates
            for twin in gates
            if twin is not gate and (twin.owner, twin.spell) == (gate.owner, gate.spell)
        ]

    def of(self, row: EntityRow) -> Detour | None:
        if not (self._bubbles or self._gates) or not (row.vx or row.vy):
            return None
        detour = Detour()
        for bubble, spell in self._bubbles:
            enters_s, leaves_s = _crossing(row, bubble, spell.radius_tiles)
            if bubble.owner != row.owner and leaves_s > 0 and enters_s < detour.slow_from_s:
                detour = Detour(max(0, enters_s), leaves_s, spell.pace)
        for gate, twin in self._gates if isinstance(self._book.spells[row.spell], FlyingSpell) else ():
            enters_s, _ = _crossing(row, gate, GATE_RADIUS_TILES)
            if 0 < enters_s < detour.gate_s:
                detour = detour._replace(gate_s=enters_s, exit=(twin.x, twin.y))
        return detour


def _crossing(row: EntityRow, centre: EntityRow, radius: float) -> tuple[float, float]:
    """When its line enters and leaves a circle. Both are infinite if it never does."""
    dx, dy, speed = centre.x - row.x, centre.y - row.y, math.hypot(row.vx, row.vy)
    ahead, aside = (dx * row.vx + dy * row.vy) / speed, (dy * row.vx - dx * row.vy) / speed
    if abs(aside) >= radius:
        return math.inf, math.inf
    half = math.sqrt(radius * radius - aside * aside)
    return (ahead - half) / speed, (ahead + half) / speed
