"""Tells a room's people what is going on: snapshots, events, and the room's state."""

from collections.abc import Mapping

from server.link.link import Link
from server.match import fog
from server.match.match import Match
from server.match.seat import Seat
from server.rooms.audience import Audience
from server.rooms.changes import Changes
from server.rooms.room_state import RoomStateWatch
from server.rooms.views import TeamInFog, View
from shared.sim.events import Event
from shared.wire import messages
from shared.wire.messages import Message, Said


class Broadcast:
    def __init__(self, match: Match, people: Mapping[Link, Seat]) -> None:
        self._match = match
        self._people = people
        self._island = match.island
        self._changes = Changes(match.world)
        self._audiences: dict[int | None, Audience] = {}
        """By team, or under None for everyone."""
        self._seating: dict[Audience, list[Link]] = {}
        self._state = RoomStateWatch(match)
        self._links: list[Link] = []
        self._events: list[Event] = []
        """Since the last snapshot."""

    def to_all(self, message: Message) -> None:
        encoded = messages.encode(message)
        for link in self._people:
            link.tcp.send(encoded)

    def after_tick(self, tick: int, events: list[Event], *, paused: bool) -> None:
        match = self._match
        new_world = match.island is not self._island
        if new_world:
            self._island, self._audiences, self._events = match.island, {}, []
            self._changes = Changes(match.world)
        else:
            self._events += events
        links_before, self._links = self._links, list(self._people)
        state = self._state.news(tick, paused=paused, insist=self._links != links_before)
        if state:
            self._seat_people(tick)
        while match.outbox.announcements:
            self.to_all(Said(wizard=None, text=match.outbox.announcements.pop(0)))
        while match.outbox.highlights:
            self.to_all(match.outbox.highlights.pop(0))
        if state:
            encoded = messages.encode(state)
            for link in self._people:
                link.tcp.send_state(encoded)

    def send_snapshots(self, tick: int, now: float) -> None:
        wizards, fogged = self._island.world.wizards, fog.is_fogged(self._match.round)
        events, self._events = self._events, []
        self._changes.update(tick)
        for audience, seated in self._seating.items():
            view = audience.look(events, fogged=fogged)
            for link in seated:
                link.send_snapshot(view, wizards, now)

    def _seat_people(self, tick: int) -> None:
        """Whoever is new to their audience, by joining, by a new round or by changing team, is sent its world."""
        world, before = self._island.world, {link: old for old, seated in self._seating.items() for link in seated}
        self._seating = {}
        if world.terrain.arena.fog:
            # Whoever gets a leaver's id gets its team's number too, and must not inherit its view.
            teams = {fog.team_seen_as(self._match.round, seat) for seat in self._match.seating.people}
            self._audiences = {team: audience for team, audience in self._audiences.items() if team in teams}
        for link, seat in self._people.items():
            team = fog.team_seen_as(self._match.round, seat) if world.terrain.arena.fog else None
            if team not in self._audiences:
                self._audiences[team] = Audience(
                    View(self._changes) if team is None else TeamInFog(self._changes, team)
                )
            audience = self._audiences[team]
            self._seating.setdefault(audience, []).append(link)
            if before.get(link) is not audience:
                link.begin_world(self._island.hosted_map.digest, world.terrain.makeover, audience.admit(), tick)
