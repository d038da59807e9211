"""Every link and every room of one server. It is given bytes and the time, and touches no socket."""

import dataclasses
import logging
import time
from collections.abc import Mapping
from random import Random
from typing import Any

from server.admission.admission import Admission, RefusedError
from server.admission.leavers import Visitor
from server.admission.origin import LOOPBACK
from server.hosted_maps.hosted_map import HostedMap
from server.hub.counts import Counts
from server.hub.entrance import Entrance
from server.hub.guest import Guest
from server.hub.links import Links
from server.hub.occupancy import Occupancy
from server.hub.tick_meter import TickMeter
from server.link.link import REFILLS_PER_S, FloodError, Link, OtherVersionError, Transport
from server.match.policy import Policy
from server.moderation.moderator import Moderator
from server.rooms.door import Door
from server.rooms.room import Room
from server.uploads.intake import Intake
from server.uploads.load import TOO_HEAVY, LoadWatch
from shared.replay.folder import ReplayFolder
from shared.sim.units import TICK_HZ
from shared.wire import messages
from shared.wire.framing import ProtocolError
from shared.wire.messages import AskStatus, Cause, ClientMessage, Hello, RoomSettings, SeatRefused, ServerStatus
from shared.wire.sealing import CONNECTION_ID_BYTES

log = logging.getLogger(__name__)

_FROZEN_S = 2.0
"""A gap between ticks this long means that the process was not running, as under a laptop's lid."""


class Hub:
    def __init__(
        self, policy: Policy, settings: RoomSettings, rng: Random, admission: Admission | None = None, name: str = ""
    ) -> None:
        self.policy = policy
        self.settings = settings
        """What a new room starts with."""
        self.admission = admission or Admission()
        self.name = name
        self.tick_meter = TickMeter()
        self.counts = Counts()
        self.replays: ReplayFolder | None = None
        """Where matches are recorded, if they are."""
        self._rng = rng
        self._links = Links()
        self._occupancy = occupancy = Occupancy(self._links, self.counts)
        self.rooms, self.guests = occupancy.rooms, occupancy.guests
        self.drop, self.dismiss, self.close = occupancy.drop, occupancy.dismiss, occupancy.close
        self.contained = occupancy.contained
        self.uploads = Intake(self.guests)
        self._load = LoadWatch()

    @property
    def players(self) -> int:
        return sum(len(guest.seats) for guest in self._occupancy.connected.values())

    def is_idle(self) -> bool:
        return not self._links.open and not self.rooms

    def next_tick_is_empty(self) -> bool:
        beat = self.tick_meter.ticks % 2
        return all(room.snapshot_beat == beat for room in self.rooms.values())

    # What the host does.

    @property
    def matches_in_play(self) -> int:
        return sum(room.match.phase != "warmup" for room in self.rooms.values())

    def recent_leavers(self) -> list[Visitor]:
        return self._occupancy.leavers.recent(self._occupancy.now)

    def banned_guests(self) -> list[Guest]:
        return [guest for guest in self.guests.values() if self.admission.bans.find(guest.player, guest.address)]

    def take_up(self, policy: Policy, settings: RoomSettings) -> None:
        """A drain cannot be called off."""
        self.policy = dataclasses.replace(policy, draining=policy.draining or self.policy.draining)
        self.settings = settings
        for room in list(self.rooms.values()):
            with self.contained(room):
                room.setup.take_up(self.policy, settings)

    def offer_maps(self, maps: Mapping[str, HostedMap]) -> None:
        policy = dataclasses.replace(self.policy, maps=maps)
        if not policy.allows(self.settings):
            self.settings = self.settings.model_copy(update={"map": policy.first_map(self.settings.mode)})
        self.policy = policy
        for room in list(self.rooms.values()):
            with self.contained(room):
                room.setup.offer_maps(maps)

    def drain(self) -> None:
        self.take_up(dataclasses.replace(self.policy, draining=True), self.settings)

    # What the sockets and the timer call.

    def connect(self, transport: Transport, now: float, origin: str = LOOPBACK) -> Link:
        return self._links.connect(transport, now, origin)

    def is_seated(self, link: Link) -> bool:
        return link in self._occupancy.connected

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
        link = self._links.open.get(datagram[:CONNECTION_ID_BYTES])
        if link is None:
            if farewell := self._links.farewells.get(datagram[:CONNECTION_ID_BYTES]):
                farewell.answer(datagram, address)
            return
        try:
            link.receive_udp(datagram, address, now)
        except ProtocolError as error:
            self._refuse_for(link, error)

    def tick(self, now: float) -> None:
        if (gap_s := now - self._occupancy.now) > _FROZEN_S:
            self._make_up_for(gap_s, now)
        self._occupancy.now = now
        self.tick_meter.count(now)
        beat = self.tick_meter.ticks % 2
        for room in list(self.rooms.values()):
            # A room with only kept seats waits, so that its people come back to the match that they left.
            if room.snapshot_beat == beat and room.people:
                try:
                    self._step(room, now)
                except Exception:
                    self._occupancy.end_faulty(room)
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
        guest = self._occupancy.connected.get(link)
        if guest and guest.found_at != origin:
            guest.found_at = origin
            log.info("went direct", extra={"fields": guest.log_fields})
            if ban := self.admission.bans.find(guest.player, origin):
                self.refuse(link, ban.notice, "banned")

    def refuse(self, link: Link, reason: str, cause: Cause) -> None:
        self.counts.refusals[cause] += 1
        if not self.is_seated(link):
            log.info("refused", extra={"fields": {"address": link.origin, "cause": cause}})
        self.drop(link, reason, cause)

    def _step(self, room: Room, now: float) -> None:
        """Two steps together: clients see only the second, and it is faster while the room is in the CPU cache."""
        hosted = room.match.island.hosted_map
        began_s = time.thread_time() if hosted.is_brought else 0
        room.step(now, snapshot=False)
        room.step(now, snapshot=True)
        if hosted.is_brought and not self._load.allows(room, time.thread_time() - began_s, ticks=2):
            log.warning("took a map away", extra={"fields": {"room": room.name, "map": hosted.name}})
            room.announce(TOO_HEAVY)
            room.setup.take_away(hosted.name)

    def _refuse_for(self, link: Link, error: ProtocolError) -> None:
        if isinstance(error, OtherVersionError):
            self.refuse(link, str(error), "other_version")
        elif isinstance(error, FloodError):
            self.refuse(link, str(error), "too_fast")
        else:
            self.refuse(link, f"Your game broke the protocol: {error}.", "protocol")

    def _make_up_for(self, frozen_s: float, now: float) -> None:
        """Time in which we could not listen is not anyone else's silence."""
        for link in self._links.open.values():
            link.acked_at = now
        for guest in self.guests.values():
            guest.kept_until += frozen_s

    def _sweep(self, now: float) -> None:
        for link in list(self._links.open.values()):
            link.refill()
            self.counts.fallbacks += link.take_fallbacks()
            if link.is_stuck(now):
                self.drop(link, "Your game stopped answering.", "stalled")
            elif link.is_worn_out:
                self.drop(link, "The connection needs new keys.", "worn_out")
        self._occupancy.sweep()
        self.uploads.sweep()

    # Messages.

    def _handle(self, link: Link, message: ClientMessage, now: float) -> None:
        guest = self._occupancy.connected.get(link)
        if isinstance(message, messages.Leave):
            self.drop(link, "You left.", "left")
        elif guest and not isinstance(message, Hello | AskStatus):
            with self.contained(guest.room):
                self._serve(guest, link, message, now)
        elif not guest and isinstance(message, Hello):
            Entrance(self.admission, self._occupancy, self._open_room, self.policy.draining).admit(link, message, now)
        elif not guest and isinstance(message, AskStatus):
            status = self.status(now)
            if not self.admission.shows_rooms(message.invite, link.origin):
                status = status.model_copy(update={"name": "A private game", "rooms": ()})
            link.send(status)
            self.drop(link, "That is all.", "left")
        else:
            raise ProtocolError(f"'{message.type}' came out of turn")

    def _serve(self, guest: Guest, link: Link, request: messages.GuestRequest, now: float) -> None:
        if isinstance(request, messages.TakeSeat):
            if request.seat not in guest.seat.couch:
                self._take_seat(guest, link, request.seat, now)
        elif isinstance(request, messages.GiveUpSeat):
            if seat := guest.seat.couch.get(request.seat):
                guest.room.give_up_seat(seat)
        elif isinstance(request, messages.MapPart):
            self.uploads.take(guest, request, now)
        elif isinstance(request, messages.ModerationRequest):
            self._occupancy.moderators[guest.room].handle(guest, request)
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

    def _open_room(self, name: str, door: Door) -> Room:
        self.admission.check_new_room(door.opened_from, self.rooms.values(), overrunning=self.tick_meter.overrunning)
        on_odd_ticks = sum(other.snapshot_beat for other in self.rooms.values())
        try:
            room = Room(
                name,
                self.policy,
                self.settings,
                Random(self._rng.random()),
                self._spare_bots,
                door=door,
                snapshot_beat=int(2 * on_odd_ticks < len(self.rooms)),
                replays=lambda: self.replays,
            )
        except Exception as error:
            log.exception("room failed to open", extra={"fields": {"room": name}})
            raise RefusedError("fault", "Something went wrong as the room opened.") from error
        self._occupancy.open(
            room, Moderator(room, self.dismiss, ban=lambda guest: self.admission.ban_guest(guest, self.guests.values()))
        )
        return room

    def _spare_bots(self) -> int:
        return max(0, self.admission.limits.max_bots - sum(room.bots_claimed for room in self.rooms.values()))
