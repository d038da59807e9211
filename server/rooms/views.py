"""What an audience sees of a world.

Invariant: nothing in a team's view depends on what it cannot see, so no client can be made to show it. There are two
exceptions: every death is told, and so is a meteor that is about to fall near by.
"""

import math
from itertools import islice

from server.rooms.changes import Changes
from shared.sim.entity import Entity, Form
from shared.sim.events import (
    Bumped,
    CharmActed,
    Emoted,
    Event,
    SpellCast,
    SpellLanded,
    SpellTurned,
    Teleported,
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

Seen = tuple[list[Wizard], list[Entity[Spell]], list[Thing[Kind]], list[Event]]
"""The wizards are in order of id."""

_NOWHERE = float(-4 * OUTSKIRTS_TILES)
_WARNING_TILES = 2
_BEAM_STEP_TILES = 0.5
_TURNS = 4
"""A tile or a thing that lies still is looked for in every fourth snapshot."""
_MOST_TILES_A_TURN = 16
_WORN, _FLYING = Form.WORN, Form.FLYING


class View:
    """Without fog: everything."""

    def __init__(self, changes: Changes) -> None:
        self.changes, self.world = changes, changes.world

    def edits_for_newcomer(self) -> dict[tuple[int, int], int]:
        return self.world.terrain.edits

    def look(self, events: list[Event], fogged: bool) -> Seen:
        return self.changes.wizards, self.world.entities, self.world.things, events

    def age_ticks(self, entity: Entity[Spell]) -> int:
        return entity.age_ticks


class TeamInFog(View):
    """It sees from each of its living wizards. Once all are dead, it sees from where the last ones fell."""

    def __init__(self, changes: Changes, team: int) -> None:
        super().__init__(changes)
        self._team = team
        self._sight = self.world.terrain.sight
        self._eyes: list[Point] = []
        self._known: dict[tuple[int, int], int] = {}
        self._unknown: list[dict[tuple[int, int], None]] = [{} for _ in range(_TURNS)]
        """The tiles that have changed out of sight. They take turns to be looked at, by where they lie."""
        self._things: list[Thing[Kind]] = []
        self._looks = 0

    def edits_for_newcomer(self) -> dict[tuple[int, int], int]:
        """The team may have had nobody here to look, so whatever else has changed is queued."""
        for cell, _ in sorted(self.world.terrain.edits.items() ^ self._known.items()):
            self._turn_of(cell)[cell] = None
        return self._known

    def look(self, events: list[Event], fogged: bool) -> Seen:
        world, team, sees, wizards = self.world, self._team, self._sight.sees, self.changes.wizards
        eyes = self._eyes = [(it.x, it.y) for it in wizards if it.team == team] or self._eyes
        self._looks += 1
        tiles = self._newly_seen_tiles(events, fogged) if events or self._unknown[self._looks % _TURNS] else []
        if not fogged:
            self._things = world.things.copy()
            return wizards, world.entities, world.things, [it for it in events if type(it) is not TileChanged] + tiles
        wizards = [it for it in wizards if it.team == team or sees(eyes, it.x, it.y, it.radius)]
        entities = []
        for it in world.entities:
            if it.form is _WORN:
                if world.wizards.get(it.owner) in wizards:
                    entities.append(it)
            elif sees(eyes, it.x, it.y, it.radius) or (it.form is not _FLYING and self._is_marked(it)):
                entities.append(it)
        if world.things or self._things:
            self._things = self._things_seen()
        if events:
            tiles = [shown for event in events if (shown := self._as_seen(event, wizards, events))] + tiles
        return wizards, entities, self._things, tiles

    def age_ticks(self, entity: Entity[Spell]) -> int:
        """With its velocity, the age of what flies out of the dark would say exactly where its caster stood."""
        return 0 if entity.form is _FLYING else entity.age_ticks

    def _things_seen(self) -> list[Thing[Kind]]:
        things, seen = self.world.things, self._things
        due = self.changes.changed_things if self._looks % _TURNS else things
        if not due:
            return [it for it in seen if not it.gone]
        sees, eyes = self._sight.sees, self._eyes
        showing = {
            it for it in due if it.kind.seen_through_fog or it.team == self._team or sees(eyes, it.x, it.y, it.radius)
        }
        showing |= set(seen).difference(due)
        return [it for it in things if it in showing]

    def _sees(self, x: float, y: float) -> bool:
        return self._sight.sees(self._eyes, x, y, WIZARD_RADIUS)

    def _is_ours(self, wizard_id: int) -> bool:
        return self.world.team_of(wizard_id) == self._team

    def _is_marked(self, entity: Entity[Spell]) -> bool:
        """A meteor reaches through walls, so those whom it threatens get their warning."""
        if entity.spell.is_known_to_its_team() and self._is_ours(entity.owner):
            return True
        reach, spot = entity.spell.reach_through_walls(), (entity.x, entity.y)
        return reach > 0 and any(math.dist(eye, spot) < reach + _WARNING_TILES for eye in self._eyes)

    def _as_seen(self, event: Event, wizards_seen: list[Wizard], events: list[Event]) -> Event | None:
        """An event with two ends keeps only the end that is in sight."""
        match event:
            case SpellCast(wizard, spell, x, y, to_x, to_y):
                if self._is_ours(wizard):
                    return event
                ends = [end for end in dict.fromkeys([(x, y), (to_x, to_y)]) if self._sees(*end)]
                return SpellCast(wizard, spell, *ends[0], *ends[-1]) if ends else None
            case SpellLanded(_, _, x, y, from_x, from_y):
                if (x, y) == (from_x, from_y):
                    return event if self._sees(x, y) else None
                if not self._sees(from_x, from_y):
                    return event._replace(from_x=x, from_y=y) if self._sees(x, y) else None
                seen_x, seen_y = (x, y) if self._sees(x, y) else self._last_seen_on_the_way(from_x, from_y, x, y)
                return event._replace(x=seen_x, y=seen_y)
            case SpellTurned() | Bumped() | ThingHit() | CharmActed() | Teleported():
                return event if self._sees(event.x, event.y) else None
            case WizardHit(wizard):
                deaths = (it for it in events if isinstance(it, WizardDied) and it.wizard == wizard)
                is_seen = self.world.wizards.get(wizard) in wizards_seen or any(map(self._sees_die, deaths))
                return event if is_seen else None
            case Emoted(wizard):
                return event if self._is_ours(wizard) or self.world.wizards.get(wizard) in wizards_seen else None
            case WizardDied():
                return event if self._sees_die(event) else event._replace(x=_NOWHERE, y=_NOWHERE)
            case TileChanged():
                return None

    def _sees_die(self, death: WizardDied) -> bool:
        return self._is_ours(death.wizard) or self._sees(death.x, death.y)

    def _last_seen_on_the_way(self, x: float, y: float, to_x: float, to_y: float) -> Point:
        """In steps of a fixed length, so that it does not tell how far the way goes on in the dark."""
        steps = math.dist((x, y), (to_x, to_y)) / _BEAM_STEP_TILES
        dx, dy = (to_x - x) / steps, (to_y - y) / steps
        for _ in range(int(steps)):
            if not self._sees(x + dx, y + dy):
                break
            x, y = x + dx, y + dy
        return x, y

    def _turn_of(self, cell: tuple[int, int]) -> dict[tuple[int, int], None]:
        return self._unknown[(cell[0] + cell[1]) % _TURNS]

    def _newly_seen_tiles(self, events: list[Event], fogged: bool) -> list[Event]:
        due = self._unknown[self._looks % _TURNS]
        cells = [(event.x, event.y) for event in events if type(event) is TileChanged]
        if due:
            # A script can change thousands of tiles out of sight. Those that stay hidden go to the back of the queue.
            cells += islice(due, _MOST_TILES_A_TURN)
        if not cells:
            return []
        terrain, news = self.world.terrain, list[Event]()
        for cell in sorted(set(cells)):
            self._turn_of(cell).pop(cell, None)
            if (edit := terrain.edits.get(cell)) == self._known.get(cell):
                continue
            if fogged and not self._sight.sees_tile(self._eyes, *cell):
                self._turn_of(cell)[cell] = None
                continue
            news.append(TileChanged(*cell, terrain.unshrunk[cell[1] * terrain.width + cell[0]]))
            if edit is None:
                del self._known[cell]
            else:
                self._known[cell] = edit
        return news
