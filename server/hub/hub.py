"""Every link and every room of one server. It is given bytes and the time, and touches no socket.

Invariants: a room is open exactly while some guest has a seat in it, and whatever a room raises ends that room only.
"""

import contextlib
import dataclasses
import logging
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from server.admission.admission import Admission, RefusedError
from server.admission.bans import player_id
from server.admission.leavers import Leavers, Visitor
from server.admission.origin import LOOPBACK
from server.hosted_maps.hosted_map import HostedMap
from server.hub.guest import Guest
from server.hub.tick_meter import TickMeter
from server.link.farewell import Farewell
from server.link.link import REFILLS_PER_S, FloodError, Link, OtherVersionError, Transport
from server.match.policy import Policy
from server.rooms.room import Room
from shared.replay.folder import ReplayFolder
from shared.sim.units import TICK_HZ
from shared.wire.framing import ProtocolError
from shared.wire.messages import (
    CUT_OFF,
    REJOIN_S,
    AskStatus,
    Cause,
    ClientMessage,
    GiveUpSeat,
    Hello,
    Leave,
    RoomRequest,
    RoomSettings,
    Said,
    SeatRefused,
    ServerStatus,
    TakeSeat,
)
from shared.wire.sealing import CONNECTION_ID_BYTES

log = logging.getLogger(__name__)

_SURELY_GONE_S = 1.0
_FROZEN_S = 2.0
"""A gap between ticks this long means that the process was not running, as under a laptop's lid."""
_MOST_FAREWELLS = 1024


@dataclass
class Counts:
    """Since the start. Plain numbers, so that counting costs a packet next to nothing."""

    tcp_bytes_in: int = 0
    tcp_bytes_out: int = 0
    udp_bytes_in: int = 0
    udp_bytes_out: int = 0
    joins: int = 0
    fallbacks: int = 0
    room_faults: int = 0
    refusals: Counter[Cause] = field(default_factory=Counter)


class Hub:
    def __init__(
        self, policy: Policy, settings: RoomSettings, rng: Random, admission: Admission | None = None, name: str = ""
    ) -> None:
        self.policy = policy
        self.settings = settings
        """What a new room starts with."""
        self.admission = admission or Admission()
        self.name = name
        self.rooms: dict[str, Room] = {}
        self.guests: dict[bytes, Guest] = {}
        """By token."""
        self.tick_meter = TickMeter()
        self.counts = Counts()
        self.replays: ReplayFolder | None = None
        """Where matches are recorded, if they are."""
        self._leavers = Leavers()
        self._rng = rng
        self._links: dict[bytes, Link] = {}
        self._farewells: dict[bytes, Farewell] = {}
        """By connection id, for those who were cut off last."""
        self._guest_of: dict[Link, Guest] = {}
        self._now = 0.0

    @property
    def players(self) -> int:
        return sum(len(guest.seats) for guest in self._guest_of.values())

    def is_idle(self) -> bool:
        return not self._links and not self.rooms

    def next_tick_is_empty(self) -> bool:
        beat = self.tick_meter.ticks % 2
        return all(room.snapshot_beat == beat for room in self.rooms.values())

    # What the host does.

    @property
    def matches_in_play(self) -> int:
        return sum(room.match.phase != "warmup" for room in self.rooms.values())

    def recent_leavers(self) -> list[Visitor]:
        return self._leavers.recent(self._now)

    def banned_guests(self) -> list[Guest]:
        return [guest for guest in self.guests.values() if self.admission.bans.find(guest.player, guest.address)]

    def take_up(self, policy: Policy, settings: RoomSettings) -> None:
        """A drain cannot be called off."""
        self.policy = dataclasses.replace(policy, draining=policy.draining or self.policy.draining)
        self.settings = settings
        for room in list(self.rooms.values()):
            with self.contained(room):
                room.take_up(self.policy, settings)

    def offer_maps(self, maps: Mapping[str, HostedMap]) -> None:
        policy = dataclasses.replace(self.policy, maps=maps)
        if not policy.allows(self.settings):
            self.settings = self.settings.model_copy(update={"map": policy.first_map(self.settings.mode)})
        self.policy = policy
        for room in list(self.rooms.values()):
            with self.contained(room):
                room.offer_maps(maps)

    def drain(self) -> None:
        self.take_up(dataclasses.replace(self.policy, draining=True), self.settings)

    # What the sockets and the timer call.

    def connect(self, transport: Transport, now: float, origin: str = LOOPBACK) -> Link:
        link = Link(transport, now, origin)
        while link.id in self._links:
            link = Link(transport, now, origin)
        self._links[link.id] = link
        return link

    def is_seated(self, link: Link) -> bool:
        return link in self._guest_of

    def receive_tcp(self, link: Link, data: bytes, now: float) -> None:
        if link.closed:
            return
        try:
            for message in link.receive_tcp(data, now):
                self._handle(link, message, now)
                if link.closed:
                    return
        except RefusedError as refusal:
            self.refuse(link, str(refusal), refusal.cause)
        except ProtocolError as error:
            self._refuse_for(link, error)

    def receive_udp(self, datagram: bytes, address: Any, now: float) -> None:
        link = self._links.get(datagram[:CONNECTION_ID_BYTES])
        if link is None:
            if farewell := self._farewells.get(datagram[:CONNECTION_ID_BYTES]):
                farewell.answer(datagram, address)
            return
        try:
            link.receive_udp(datagram, address, now)
        except ProtocolError as error:
            self._refuse_for(link, error)

    def tick(self, now: float) -> None:
        if now - self._now > _FROZEN_S:
            self._make_up_for(now - self._now, now)
        self._now = now
        self.tick_meter.count(now)
        beat = self.tick_meter.ticks % 2
        for room in list(self.rooms.values()):
            # A room with only kept seats waits, so that its people come back to the match that they left.
            if room.snapshot_beat == beat and room.people:
                # Run both steps together: clients see only the second, and it is faster while the room's data is in
                # the CPU cache.
                try:
                    room.step(now, snapshot=False)
                    room.step(now, snapshot=True)
                except Exception:
                    self._end_faulty(room)
        if self.tick_meter.ticks % (TICK_HZ // REFILLS_PER_S) == 0:
            self._sweep(now)

    def status(self, now: float) -> ServerStatus:
        return ServerStatus(
            name=self.name,
            locked=bool(self.admission.password),
            players=self.players,
            max_players=self.admission.limits.max_players,
            rooms=tuple(room.listing() for room in self.rooms.values()),
            tick_hz=self.tick_meter.rate_hz(now),
        )

    def locate(self, link: Link, origin: str) -> None:
        """The tunnel has learnt where a guest really is, so a ban on that address can hold."""
        guest = self._guest_of.get(link)
        if guest and guest.found_at != origin:
            guest.found_at = origin
            log.info("went direct", extra={"fields": guest.log_fields})
            if ban := self.admission.bans.find(guest.player, origin):
                self.refuse(link, ban.notice, "banned")

    # The ways out.

    def drop(self, link: Link, reason: str, cause: Cause = "lost") -> None:
        """The reason is for the player, and the cause for programs and the log. Someone cut off keeps their seat."""
        guest = self._guest_of.get(link)
        if guest and cause not in CUT_OFF:
            self.dismiss(guest, reason, cause)
            return
        self._hang_up(link, reason, cause)
        if guest:
            log.info("dropped", extra={"fields": guest.log_fields | {"cause": cause}})
            guest.kept_until = self._now + REJOIN_S
            with self.contained(guest.room):
                guest.room.keep_seat(guest.seat)

    def refuse(self, link: Link, reason: str, cause: Cause) -> None:
        self.counts.refusals[cause] += 1
        if not self.is_seated(link):
            log.info("refused", extra={"fields": {"address": link.origin, "cause": cause}})
        self.drop(link, reason, cause)

    def dismiss(self, guest: Guest, reason: str, cause: Cause) -> None:
        """Gives the seat up for good."""
        if self.guests.pop(guest.token, None) is None:
            return
        log.info("left", extra={"fields": guest.log_fields | {"cause": cause}})
        self._leavers.note(guest.visitor, self._now)
        if guest.link:
            self._hang_up(guest.link, reason, cause)
        room = guest.room
        if room.name in self.rooms:
            with self.contained(room):
                room.leave(guest.seat)
                if not room.seats_taken:
                    self._close_room(room)

    def close(self, reason: str, cause: Cause) -> None:
        for room in list(self.rooms.values()):
            self._close_room(room)
        self.guests.clear()
        for link in list(self._links.values()):
            self._hang_up(link, reason, cause)

    @contextlib.contextmanager
    def contained(self, room: Room) -> Iterator[None]:
        try:
            yield
        except Exception:
            self._end_faulty(room)

    def _close_room(self, room: Room) -> None:
        self.rooms.pop(room.name, None)
        room.recording.finish()

    def _end_faulty(self, room: Room) -> None:
        log.exception("room failed", extra={"fields": {"room": room.name}})
        self.counts.room_faults += 1
        self._close_room(room)
        for guest in [guest for guest in self.guests.values() if guest.room is room]:
            self.dismiss(guest, "Something went wrong in your room, and it has closed. Please join again.", "fault")

    def _hang_up(self, link: Link, reason: str, cause: Cause) -> None:
        if self._links.get(link.id) is link:
            del self._links[link.id]
            if cause in CUT_OFF and (farewell := link.farewell(reason, cause)):
                self._farewells[link.id] = farewell
                if len(self._farewells) > _MOST_FAREWELLS:
                    del self._farewells[next(iter(self._farewells))]
        if guest := self._guest_of.pop(link, None):
            guest.link = None
            guest.room.disconnect(link)
        link.close(reason, cause)

    def _refuse_for(self, link: Link, error: ProtocolError) -> None:
        if isinstance(error, OtherVersionError):
            self.refuse(link, str(error), "other_version")
        elif isinstance(error, FloodError):
            self.refuse(link, str(error), "too_fast")
        else:
            self.refuse(link, f"Your game broke the protocol: {error}.", "protocol")

    def _make_up_for(self, frozen_s: float, now: float) -> None:
        """Time in which we could not listen is not anyone else's silence."""
        for link in self._links.values():
            link.acked_at = now
        for guest in self.guests.values():
            guest.kept_until += frozen_s

    def _sweep(self, now: float) -> None:
        for link in list(self._links.values()):
            link.refill()
            self.counts.fallbacks += link.take_fallbacks()
            if link.is_stuck(now):
                self.drop(link, "Your game stopped answering.", "stalled")
            elif link.is_worn_out:
                self.drop(link, "The connection needs new keys.", "worn_out")
        for guest in [guest for guest in self.guests.values() if guest.kept_until <= now]:
            self.dismiss(guest, "", "never_returned")
        for room in [room for room in self.rooms.values() if room.is_short_of_bots]:
            with self.contained(room):
                room.fill_with_bots()

    # The ways in.

    def _handle(self, link: Link, message: ClientMessage, now: float) -> None:
        guest = self._guest_of.get(link)
        if isinstance(message, Leave):
            self.drop(link, "You left.", "left")
        elif guest and not isinstance(message, Hello | AskStatus):
            with self.contained(guest.room):
                self._serve(guest, link, message, now)
        elif not guest and isinstance(message, Hello):
            self._admit(link, message, now)
        elif not guest and isinstance(message, AskStatus):
            status = self.status(now)
            if not self.admission.shows_rooms(message.invite, link.origin):
                status = status.model_copy(update={"name": "A private game", "rooms": ()})
            link.send(status)
            self.drop(link, "That is all.", "left")
        else:
            raise ProtocolError(f"'{message.type}' came out of turn")

    def _serve(self, guest: Guest, link: Link, request: TakeSeat | GiveUpSeat | RoomRequest, now: float) -> None:
        if isinstance(request, TakeSeat):
            if request.seat not in guest.seat.couch:
                self._take_seat(guest, link, request.seat, now)
        elif isinstance(request, GiveUpSeat):
            if seat := guest.seat.couch.get(request.seat):
                guest.room.give_up_seat(seat)
        else:
            guest.room.handle(link, request)

    def _take_seat(self, guest: Guest, link: Link, number: int, now: float) -> None:
        """A refusal ends nothing: those who have seats play on."""
        try:
            self.admission.check_another_seat(guest, self.guests.values(), now)
        except RefusedError as refusal:
            self.counts.refusals[refusal.cause] += 1
            link.send(SeatRefused(seat=number, reason=str(refusal)))
        else:
            guest.room.take_seat(link, number)
            log.info("took a seat", extra={"fields": guest.log_fields | {"seats": len(guest.seats)}})

    def _admit(self, link: Link, hello: Hello, now: float) -> None:
        player = player_id(hello.key)
        self.admission.check_anyone(hello, link.origin, now)
        if guest := self._returning(hello, now):
            self._bring_back(guest, link)
        else:
            self._seat_newcomer(link, hello, player, now)
        if not self.is_seated(link):
            self.drop(link, "Something went wrong in that room. Please join again.", "fault")

    def _returning(self, hello: Hello, now: float) -> Guest | None:
        guest = self.guests.get(hello.token)
        if guest is None:
            return None
        # A second window on the same machine finds the first one's token on disk, and must not take its wizard.
        if guest.link and not hello.reconnecting and now - guest.link.acked_at < _SURELY_GONE_S:
            return None
        if self.admission.wanted_room(hello) in ("", guest.room.name):
            return guest
        self.dismiss(guest, "You joined another room.", "left")
        return None

    def _bring_back(self, guest: Guest, link: Link) -> None:
        if guest.link:
            self._hang_up(guest.link, "You joined again from another connection.", "replaced")
        with self.contained(guest.room):
            self._attach(guest, link, "rejoined")

    def _seat_newcomer(self, link: Link, hello: Hello, player: str, now: float) -> None:
        if self.policy.draining:
            raise RefusedError("draining", "The server is about to stop, and takes nobody new. Try again later.")
        self.admission.check_newcomer(hello, link.origin, self.guests.values(), now)
        name = self.admission.choose_room(hello, link.origin, self.rooms, now)
        room = self.rooms.get(name) or self._open_room(name, hello, link.origin)
        with self.contained(room):
            guest = Guest(player, link.origin, room, room.seat_person(hello))
            self.guests[guest.token] = guest
            self._attach(guest, link, "joined")
            if hello.room_password and not room.password:
                link.send(Said(wizard=None, text="This room has no password: anyone can join it."))

    def _attach(self, guest: Guest, link: Link, event: str) -> None:
        guest.link, guest.origin, guest.found_at, guest.kept_until = link, link.origin, "", float("inf")
        self._guest_of[link] = guest
        self.counts.joins += 1
        log.info(event, extra={"fields": guest.log_fields})
        guest.room.welcome(link, guest.seat, guest.token, returning=event == "rejoined")

    def _open_room(self, name: str, hello: Hello, origin: str) -> Room:
        self.admission.check_new_room(origin, self.rooms.values(), overrunning=self.tick_meter.overrunning)
        on_odd_ticks = sum(other.snapshot_beat for other in self.rooms.values())
        try:
            room = Room(
                name,
                self.policy,
                self.settings,
                Random(self._rng.random()),
                self._spare_bots,
                password=hello.room_password if hello.room and not self.admission.only_room else "",
                opened_from=origin,
                snapshot_beat=int(2 * on_odd_ticks < len(self.rooms)),
                replays=lambda: self.replays,
            )
        except Exception as error:
            log.exception("room failed to open", extra={"fields": {"room": name}})
            raise RefusedError("fault", "Something went wrong as the room opened.") from error
        self.rooms[name] = room
        return room

    def _spare_bots(self) -> int:
        return max(0, self.admission.limits.max_bots - sum(room.bots_claimed for room in self.rooms.values()))
