"""The open rooms, who has a seat in which, and the ways out of them.

Invariants: a room is open exactly while some guest has a seat in it, and whatever a room raises ends that room only.
"""

import contextlib
import logging
import math
from collections.abc import Iterator

from server.admission.leavers import Leavers
from server.hub.counts import Counts
from server.hub.guest import Guest
from server.hub.links import Links
from server.link.link import Link
from server.moderation.moderator import Moderator
from server.rooms.room import Room
from shared.wire.messages import CUT_OFF, REJOIN_S, Cause

log = logging.getLogger(__name__)


class Occupancy:
    def __init__(self, links: Links, counts: Counts) -> None:
        self.rooms: dict[str, Room] = {}
        self.moderators: dict[Room, Moderator] = {}
        self.guests: dict[bytes, Guest] = {}
        """By token."""
        self.connected: dict[Link, Guest] = {}
        self.leavers = Leavers()
        self.now = 0.0
        """Of the last tick."""
        self._links, self._counts = links, counts

    def open(self, room: Room, moderator: Moderator) -> None:
        self.rooms[room.name], self.moderators[room] = room, moderator

    def attach(self, guest: Guest, link: Link, *, returning: bool) -> None:
        self.guests[guest.token] = self.connected[link] = guest
        guest.link, guest.origin, guest.found_at, guest.kept_until = link, link.origin, "", math.inf
        self._counts.joins += 1
        log.info("rejoined" if returning else "joined", extra={"fields": guest.log_fields})
        guest.room.welcome(link, guest.seat, guest.token, returning=returning)
        self.moderators[guest.room].welcome(guest)

    def sweep(self) -> None:
        self._links.sweep(self.now)
        for guest in [guest for guest in self.guests.values() if guest.kept_until <= self.now]:
            self.dismiss(guest, "", "never_returned")
        for room, moderator in list(self.moderators.items()):
            with self.contained(room):
                if room.is_short_of_bots:
                    room.fill_with_bots()
                moderator.look()

    def drop(self, link: Link, reason: str, cause: Cause = "lost") -> None:
        """The reason is for the player, and the cause for programs and the log. Someone cut off keeps their seat."""
        guest = self.connected.get(link)
        if guest and cause not in CUT_OFF:
            self.dismiss(guest, reason, cause)
            return
        self.hang_up(link, reason, cause)
        if guest:
            log.info("dropped", extra={"fields": guest.log_fields | {"cause": cause}})
            guest.kept_until = self.now + REJOIN_S
            with self.contained(guest.room):
                guest.room.keep_seat(guest.seat)

    def dismiss(self, guest: Guest, reason: str, cause: Cause) -> None:
        """Gives the seat up for good."""
        if self.guests.pop(guest.token, None) is None:
            return
        log.info("left", extra={"fields": guest.log_fields | {"cause": cause}})
        self.leavers.note(guest.visitor, self.now)
        if guest.link:
            self.hang_up(guest.link, reason, cause)
        room = guest.room
        if moderator := self.moderators.get(room):
            with self.contained(room):
                moderator.forget(guest)
                room.leave(guest.seat)
                if not room.seats_taken:
                    self._close_room(room)

    def hang_up(self, link: Link, reason: str, cause: Cause) -> None:
        """It leaves the seat as it is."""
        if guest := self.connected.pop(link, None):
            guest.link = None
            guest.room.disconnect(link)
        self._links.close(link, reason, cause, self.now)

    def close(self, reason: str, cause: Cause) -> None:
        for room in list(self.rooms.values()):
            room.log.note_end("shutdown")
            self._close_room(room)
        self.guests.clear()
        for link in list(self._links.open.values()):
            self.hang_up(link, reason, cause)

    @contextlib.contextmanager
    def contained(self, room: Room) -> Iterator[None]:
        try:
            yield
        except Exception:
            self.end_faulty(room)

    def end_faulty(self, room: Room) -> None:
        log.exception("room failed", extra={"fields": {"room": room.name}})
        self._counts.room_faults += 1
        self._close_room(room)
        for guest in [guest for guest in self.guests.values() if guest.room is room]:
            self.dismiss(guest, "Something went wrong in your room, and it has closed. Please join again.", "fault")

    def _close_room(self, room: Room) -> None:
        if self.moderators.pop(room, None):
            del self.rooms[room.name]
        room.recording.finish()
