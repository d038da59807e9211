"""The way in: from a Hello to a seat, be it a new one or one that was kept. `Admission` says who may come."""

from collections.abc import Callable
from dataclasses import dataclass

from server.admission.admission import Admission, RefusedError
from server.admission.bans import player_id
from server.hub.guest import Guest
from server.hub.occupancy import Occupancy
from server.link.link import Link
from server.rooms.door import Door
from server.rooms.room import Room
from shared.wire.messages import Hello, Said

_SURELY_GONE_S = 1.0


@dataclass(frozen=True)
class Entrance:
    admission: Admission
    occupancy: Occupancy
    open_room: Callable[[str, Door], Room]
    is_draining: bool

    def admit(self, link: Link, hello: Hello, now: float) -> None:
        """Raises `RefusedError`."""
        self.admission.check_anyone(hello, link.origin, now)
        if guest := self._returning(hello, now):
            self._bring_back(guest, link)
        else:
            self._seat_newcomer(link, hello, now)
        if link not in self.occupancy.connected:
            self.occupancy.drop(link, "Something went wrong in that room. Please join again.", "fault")

    def _returning(self, hello: Hello, now: float) -> Guest | None:
        guest = self.occupancy.guests.get(hello.token)
        if guest is None:
            return None
        # A second window on the same machine finds the first one's token on disk, and must not take its wizard.
        if guest.link and not hello.reconnecting and now - guest.link.acked_at < _SURELY_GONE_S:
            return None
        if self.admission.wanted_room(hello) in ("", guest.room.name):
            return guest
        self.occupancy.dismiss(guest, "You joined another room.", "left")
        return None

    def _bring_back(self, guest: Guest, link: Link) -> None:
        if guest.link:
            self.occupancy.hang_up(guest.link, "You joined again from another connection.", "replaced")
        with self.occupancy.contained(guest.room):
            self.occupancy.attach(guest, link, returning=True)

    def _seat_newcomer(self, link: Link, hello: Hello, now: float) -> None:
        admission, occupancy = self.admission, self.occupancy
        if self.is_draining:
            raise RefusedError("draining", "The server is about to stop, and takes nobody new. Try again later.")
        admission.check_newcomer(hello, link.origin, occupancy.guests.values(), now)
        name = admission.choose_room(hello, link.origin, occupancy.rooms, now)
        room = occupancy.rooms.get(name) or self.open_room(name, admission.new_door(name, hello, link.origin))
        with occupancy.contained(room):
            guest = Guest(player_id(hello.key), link.origin, room, room.seat_person(hello), admission.is_host(hello))
            occupancy.attach(guest, link, returning=False)
            if hello.password and not admission.password:
                link.send(Said(wizard=None, text="This server needs no password."))
