"""Tells a room's people what is going on: snapshots, events, and the room's state."""

from collections.abc import Mapping

from server.link import Link, WorldView
from server.match.match import Match
from server.match.seat import Seat
from shared.sim.events import Event
from shared.wire import messages
from shared.wire.events import pack_event
from shared.wire.messages import Message, RoomState, SeatState, WorldBegan
from shared.wire.snapshot import pack_entities, pack_own, pack_wizards

_EPOCHS = 128
_STATE_EVERY_TICKS = 4
"""However much happens, the room's state goes out no more often than this."""


class Broadcast:
    def __init__(self, match: Match, people: Mapping[Link, Seat]) -> None:
        self._match = match
        self._people = people
        self._island = match.island
        self._epoch = 0
        self._state_tick = -_STATE_EVERY_TICKS

    def to_all(self, message: Message) -> None:
        encoded = messages.encode(message)
        for link in self._people:
            link.wires.send_tcp(encoded)

    def introduce_world(self, link: Link) -> None:
        link.forget_events()
        edits = bytes(number for cell, tile in self._island.world.terrain.edits.items() for number in (*cell, tile))
        digest = self._island.hosted_map.digest
        link.send(WorldBegan(epoch=self._epoch, map_digest=digest, edits=edits, first_event=link.first_event))

    def after_tick(self, tick: int, events: list[Event], *, paused: bool) -> None:
        match = self._match
        new_world = match.island is not self._island
        if new_world:
            self._island, self._epoch = match.island, (self._epoch + 1) % _EPOCHS
            for link in self._people:
                self.introduce_world(link)
        elif events:
            packed = [pack_event(event) for event in events]
            for link in self._people:
                link.post_events(packed)
        if match.changed and (new_world or tick - self._state_tick >= _STATE_EVERY_TICKS):
            match.changed, self._state_tick = False, tick
            self.to_all(self._room_state(tick, paused=paused))

    def send_snapshots(self, tick: int, now: float) -> None:
        world = self._island.world
        wizards = world.wizards
        view = WorldView(
            tick, self._epoch, world.terrain.progress, pack_wizards(wizards.values()), pack_entities(world.entities)
        )
        for link, seat in self._people.items():
            wizard = wizards.get(seat.id)
            link.send_snapshot(view, pack_own(wizard, world.tick) if wizard else b"", now)

    def _room_state(self, tick: int, *, paused: bool) -> RoomState:
        match = self._match
        return RoomState(
            settings=match.settings,
            leader=match.leader.id if match.leader else None,
            phase=match.phase,
            ends_tick=None if match.ticks_left is None else tick + match.ticks_left,
            paused=paused,
            round=match.round,
            rounds=match.mode.rounds,
            free_spells=match.free_spells,
            seats=tuple(_seat_state(seat) for seat in match.seats.values()),
            team_scores=tuple(match.mode.team_scores),
            winners=tuple(seat.id for seat in match.winners),
            ballot=tuple(match.ballot),
        )


def _seat_state(seat: Seat) -> SeatState:
    tally = seat.tally
    return SeatState(
        *(seat.id, seat.name, seat.color, seat.team, seat.is_bot, seat.ready, seat.watching, seat.gold),
        tuple(spell.code for spell in seat.spells),
        *(tally.score, tally.kills, tally.deaths, tally.damage, tally.rounds_won, seat.vote),
    )
