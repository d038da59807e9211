"""Those in a room who are sent the same: everyone, or under fog, one team. It keeps the journal of what they see."""

from collections import deque

from server.link.journal import Journal
from server.link.link import WorldView
from server.rooms.views import View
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
    WizardHit,
)
from shared.sim.spell import Spell
from shared.sim.things.thing import Kind, Thing
from shared.wire import rows
from shared.wire.rows import pack_event

SPARKS = frozenset({SpellCast, SpellLanded, SpellTurned, WizardHit, Bumped, ThingHit, CharmActed, Emoted, Teleported})
"""The events that are only seen and heard."""


class Audience:
    def __init__(self, view: View) -> None:
        self._view, self._changes = view, view.changes
        self._journal = Journal()
        self._has_newcomer = True
        # What was in view at the snapshot before.
        self._wizard_bits = 0
        self._entities: list[Entity[Spell]] = []
        self._things: list[Thing[Kind]] = []
        self._entity_ids: dict[Entity[Spell], int] = {}
        """The audience's own, since gaps in the world's ids would count the spells cast out of sight."""
        self._free_ids = deque(range(256))
        """The one that has been free longest goes first, so that a client takes no new entity for an old one."""

    def admit(self) -> bytes:
        """For a newcomer: gives the tiles changed so far, and has the next snapshot tell all else anew."""
        self._has_newcomer = True
        edits = self._view.edits_for_newcomer()
        return bytes(number for cell, tile in edits.items() for number in (*cell, tile))

    def look(self, events: list[Event], *, fogged: bool) -> WorldView:
        """Once a snapshot, after the `Changes` have been updated, with the events since the one before."""
        changes, journal, anew = self._changes, self._journal, self._has_newcomer
        self._has_newcomer = False
        journal.turn_to(changes.tick)
        wizards, entities, things, events = self._view.look(events, fogged)
        if anew or changes.clock_changed:
            journal.put("clock", rows.CLOCK.pack(changes.world.tick))
        if anew or changes.progress_changed:
            journal.put("shrunk", rows.SHRUNK.pack(changes.world.terrain.progress))

        bits, places, place_of = 0, b"", changes.places
        for wizard in wizards:
            bits |= 1 << wizard.id
            places += place_of[wizard.id]
        news, self._wizard_bits = bits if anew else bits & (changes.changed_vitals | ~self._wizard_bits), bits
        while news:
            number = news.bit_length() - 1
            news ^= 1 << number
            journal.put(("wizard", number), changes.vitals[number])

        if anew or changes.changed_entities or entities != self._entities:
            self._note_entities(entities, entities if anew else changes.changed_entities)
        for entity in changes.turned_entities:
            if entity in self._entity_ids:
                self._note_motion(entity)
        if anew or changes.changed_things or things != self._things:
            self._note_things(things, things if anew else changes.changed_things)
        if events:
            self._note_events(events)
        return changes.tick, changes.world.tick, bits, places, journal

    def _note_entities(self, entities: list[Entity[Spell]], changed: list[Entity[Spell]]) -> None:
        journal, before, self._entity_ids = self._journal, self._entity_ids, {}
        self._entities, in_view = entities.copy(), set(entities)
        for entity, number in before.items():
            if entity not in in_view:
                self._free_ids.append(number)
                journal.put(("entity", number), rows.ENTITY_WENT.pack(number))
                journal.remove(("motion", number))
        for entity in entities:
            number = self._entity_ids[entity] = before[entity] if entity in before else self._free_ids.popleft()
            if entity not in before or entity in changed:
                spell, age = entity.spell.code, self._view.age_ticks(entity)
                came = rows.ENTITY_CAME.pack(number, spell, entity.owner, entity.form, age, entity.life_ticks)
                journal.put(("entity", number), came)
                if entity.form is not Form.WORN:
                    self._note_motion(entity)

    def _note_motion(self, entity: Entity[Spell]) -> None:
        number = self._entity_ids[entity]
        self._journal.put(("motion", number), rows.ENTITY_MOVED.pack(number, entity.x, entity.y, entity.vx, entity.vy))

    def _note_things(self, things: list[Thing[Kind]], changed: list[Thing[Kind]]) -> None:
        before, self._things = self._things, things.copy()
        in_view, known = set(things), set(before).difference(changed)
        for thing in before:
            if thing not in in_view:
                self._journal.put(("thing", thing.id), rows.THING_WENT.pack(thing.id))
        for thing in things:
            if thing not in known:
                self._journal.put(("thing", thing.id), self._changes.things[thing])

    def _note_events(self, events: list[Event]) -> None:
        sparks = reports = b""
        for event in events:
            if type(event) in SPARKS:
                sparks += pack_event(event)
            elif isinstance(event, TileChanged):
                self._journal.put(("tile", event.x, event.y), pack_event(event))
            else:
                reports += pack_event(event)
        self._journal.add_events(sparks, reports)
