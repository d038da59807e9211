"""Those in a room who are sent the same: everyone, or under fog, one team.

Invariant: what a team cannot see is never put into its bytes, so no client can be made to show it.
"""

import math
from collections.abc import Iterable

from shared.sim.entity import Entity, Form
from shared.sim.events import (
    Bumped,
    Event,
    SpellCast,
    SpellLanded,
    SpellTurned,
    ThingHit,
    TileChanged,
    WizardDied,
    WizardHit,
)
from shared.sim.sight import Point
from shared.sim.spell import Spell
from shared.sim.things.thing import Kind, Thing
from shared.sim.units import OUTSKIRTS_TILES, WIZARD_RADIUS
from shared.sim.wizard import Wizard
from shared.sim.world import World

_NOWHERE = float(-4 * OUTSKIRTS_TILES)
_WARNING_TILES = 2
_EDITS_A_LOOK = 24


class Audience:
    def __init__(self, world: World) -> None:
        self.world = world

    def known_edits(self) -> dict[tuple[int, int], int]:
        return self.world.terrain.edits

    def wizards(self) -> Iterable[Wizard]:
        return self.world.wizards.values()

    def entities(self) -> Iterable[Entity[Spell]]:
        return self.world.entities

    def things(self) -> Iterable[Thing[Kind]]:
        return self.world.things

    def events(self, events: list[Event], *, fogged: bool) -> list[Event]:
        """Call it once a tick, before the others."""
        return events


class TeamInFog(Audience):
    """It sees from each of its living wizards. Once all are dead, it sees from where the last ones fell."""

    def __init__(self, world: World, team: int) -> None:
        super().__init__(world)
        self._team = team
        self._eyes: list[Point] = []
        self._fogged = True
        self._edits_looked_at = 0
        self._known: dict[tuple[int, int], int] = {}

    def known_edits(self) -> dict[tuple[int, int], int]:
        return self._known

    def wizards(self) -> Iterable[Wizard]:
        return [wizard for wizard in self.world.wizards.values() if self._sees_wizard(wizard.id)]

    def entities(self) -> Iterable[Entity[Spell]]:
        return [entity for entity in self.world.entities if self._sees_entity(entity)]

    def things(self) -> Iterable[Thing[Kind]]:
        return [it for it in self.world.things if it.kind.seen_through_fog or self._sees(it.x, it.y, it.radius)]

    def events(self, events: list[Event], *, fogged: bool) -> list[Event]:
        living = [(wizard.x, wizard.y) for wizard in self.world.wizards.values() if wizard.team == self._team]
        self._eyes, self._fogged = living or self._eyes, fogged
        seen = [shown for event in events if (shown := self._as_seen(event, events))]
        return seen + self._newly_seen_edits() if self.world.tick % 4 == 0 or events else seen

    def _sees(self, x: float, y: float, radius: float = WIZARD_RADIUS) -> bool:
        return not self._fogged or self.world.terrain.sight.sees(self._eyes, x, y, radius)

    def _sees_wizard(self, wizard_id: int) -> bool:
        wizard = self.world.wizards.get(wizard_id)
        return wizard is not None and (wizard.team == self._team or self._sees(wizard.x, wizard.y))

    def _sees_entity(self, entity: Entity[Spell]) -> bool:
        if entity.form == Form.WORN:
            return self._sees_wizard(entity.owner)
        if self.world.team_of(entity.owner) == self._team:
            return True
        # A meteor reaches through walls, so those whom it threatens get their warning.
        reach = entity.spell.reach_through_walls()
        threatens = reach and any(math.dist(eye, (entity.x, entity.y)) < reach + _WARNING_TILES for eye in self._eyes)
        return bool(threatens) or self._sees(entity.x, entity.y, entity.radius)

    def _as_seen(self, event: Event, same_tick: list[Event]) -> Event | None:
        """An event with two ends keeps only the end that is in sight."""
        match event:
            case SpellCast(wizard, _, x, y, to_x, to_y) if self.world.team_of(wizard) != self._team:
                ends = [end for end in ((x, y), (to_x, to_y)) if self._sees(*end)]
                return SpellCast(wizard, event.spell, *ends[0], *ends[-1]) if ends else None
            case SpellLanded(_, _, x, y, from_x, from_y) if not self._sees(from_x, from_y):
                return event._replace(from_x=x, from_y=y) if self._sees(x, y) else None
            case SpellLanded(_, _, x, y, from_x, from_y) if not self._sees(x, y):
                seen = self._last_seen_on_the_way(from_x, from_y, x, y)
                return event._replace(x=seen[0], y=seen[1])
            case SpellTurned() | Bumped() | ThingHit():
                return event if self._sees(event.x, event.y) else None
            case WizardHit():
                return event if self._sees_wizard(event.wizard) or self._saw_die(event.wizard, same_tick) else None
            case WizardDied() if not self._sees(event.x, event.y):
                return event._replace(x=_NOWHERE, y=_NOWHERE)
            case TileChanged():
                return None
        return event

    def _saw_die(self, wizard_id: int, events: list[Event]) -> bool:
        return any(isinstance(it, WizardDied) and it.wizard == wizard_id and self._sees(it.x, it.y) for it in events)

    def _last_seen_on_the_way(self, x: float, y: float, to_x: float, to_y: float) -> Point:
        way = ((x + (to_x - x) * step / 8, y + (to_y - y) * step / 8) for step in range(7, 0, -1))
        return next((spot for spot in way if self._sees(*spot)), (x, y))

    def _newly_seen_edits(self) -> list[Event]:
        terrain = self.world.terrain
        news: list[Event] = []
        if terrain.edits == self._known:
            return news
        unknown = sorted({cell for cell, _ in terrain.edits.items() ^ self._known.items()})
        # A script can change thousands of tiles out of sight, so they are looked at a few at a time, in turn.
        self._edits_looked_at = start = (self._edits_looked_at + _EDITS_A_LOOK) % len(unknown)
        for cell in (unknown[start:] + unknown[:start])[:_EDITS_A_LOOK]:
            if not self._fogged or terrain.sight.sees_tile(self._eyes, *cell):
                news.append(TileChanged(*cell, terrain.unshrunk[cell[1] * terrain.width + cell[0]]))
                self._known.pop(cell, None)
                if cell in terrain.edits:
                    self._known[cell] = terrain.edits[cell]
        return news
