"""Tells a room's people what is going on: snapshots, events, and the room's state."""

from collections.abc import Mapping

from server.link.link import Link
from server.match.match import Match
from server.match.seat import Seat
from server.rooms.audience import Audience
from server.rooms.views import TeamInFog, View
from shared.sim.events import Event
from shared.wire import messages
from shared.wire.messages import Message, RoomState, Said, SeatState

_STATE_EVERY_TICKS = 4
"""However much happens, the room's state goes out no more often than this."""


class Broadcast:
    def __init__(self, match: Match, people: Mapping[Link, Seat]) -> None:
        self._match = match
        self._people = people
        self._island = match.island
        self._audiences: dict[int | None, Audience] = {}
        """By team, or under None for everyone."""
        self._seating: dict[Audience, list[tuple[Link, int]]] = {}
        self._state_tick = -_STATE_EVERY_TICKS
        self._seated = 0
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
        else:
            self._events += events
        if match.changed or new_world or len(self._people) != self._seated:
            self._seat_people(tick)
        while match.announcements:
            self.to_all(Said(wizard=None, text=match.announcements.pop(0)))
        if match.changed and (new_world or tick - self._state_tick >= _STATE_EVERY_TICKS):
            match.changed, self._state_tick = False, tick
            encoded = messages.encode(self._room_state(tick, paused=paused))
            for link in self._people:
                link.tcp.send_state(encoded)

    def send_snapshots(self, tick: int, now: float) -> None:
        wizards, fogged = self._island.world.wizards, self._is_fogged()
        events, self._events = self._events, []
        for audience, seated in self._seating.items():
            view = audience.look(tick, events, fogged=fogged)
            for link, wizard_id in seated:
                link.send_snapshot(view, wizards.get(wizard_id), now)

    def _seat_people(self, tick: int) -> None:
        """Whoever is new to their audience, by joining, by a new round or by changing team, is sent its world."""
        world, before = self._island.world, {link: old for old, seated in self._seating.items() for link, _ in seated}
        self._seating, self._seated = {}, len(self._people)
        if world.terrain.arena.fog:
            # Whoever gets a leaver's id gets its team's number too, and must not inherit its view.
            teams = {seat.team for seat in self._match.seats.values() if seat.is_a_persons}
            self._audiences = {team: audience for team, audience in self._audiences.items() if team in teams}
        for link, seat in self._people.items():
            team = seat.team if world.terrain.arena.fog else None
            if team not in self._audiences:
                self._audiences[team] = Audience(View(world) if team is None else TeamInFog(world, team))
            audience = self._audiences[team]
            self._seating.setdefault(audience, []).append((link, seat.id))
            if before.get(link) is not audience:
                link.begin_world(self._island.hosted_map.digest, audience.admit(), tick)

    def _is_fogged(self) -> bool:
        """The fog lifts when there is nobody left to tip off: the round is over, or only bots are still in it."""
        match = self._match
        if not self._island.hosted_map.arena.fog or match.phase in ("aftermath", "podium"):
            return False
        if match.phase != "fight" or match.mode.respawn_s is not None:
            return True
        return any(not match.seats[wizard_id].is_bot for wizard_id in match.world.wizards)

    def _room_state(self, tick: int, *, paused: bool) -> RoomState:
        match = self._match
        return RoomState(
            settings=match.settings,
            leader=match.leader.id if match.leader else None,
            phase=match.phase,
            ends_tick=None if match.ticks_left is None else tick + match.ticks_left,
            paused=paused,
            fogged=self._is_fogged(),
            round=match.round,
            rounds=match.mode.rounds,
            free_spells=match.free_spells,
            seats=tuple(_seat_state(seat, self._is_in_play(seat)) for seat in match.seats.values()),
            team_scores=tuple(match.mode.team_scores),
            winners=tuple(seat.id for seat in match.winners),
            ballot=tuple(match.ballot),
        )

    def _is_in_play(self, seat: Seat) -> bool:
        """Where the dead return in a moment, they count as alive, which saves sending the state twice a death."""
        match = self._match
        return seat.id in match.world.wizards or (
            not seat.watching and (match.phase == "warmup" or match.mode.respawn_s is not None)
        )


def _seat_state(seat: Seat, alive: bool) -> SeatState:
    tally = seat.tally
    return SeatState(
        *(seat.id, seat.name, seat.color, seat.team, seat.is_bot, seat.ready, seat.watching, alive, seat.gold),
        tuple(spell.code for spell in seat.spells),
        *(tally.score, tally.kills, tally.deaths, tally.damage, tally.rounds_won, seat.vote),
    )
