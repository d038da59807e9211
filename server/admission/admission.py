"""Decides whether a newcomer gets in, and into which room."""

import hmac
import itertools
import math
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from server.admission.bans import Ban, Bans, player_id
from server.admission.knocks import Knocks, Verdict
from server.admission.limits import Limits
from server.admission.origin import LOOPBACK, TUNNEL
from server.hub.guest import Guest
from server.invites.keys import KeyStore
from server.rooms.door import Door
from server.rooms.room import Room
from shared.base.rate_limit import RateLimit
from shared.wire.local import Knock
from shared.wire.messages import MAX_ROOM_CHARS, NUMBERED_ROOM, Cause, Hello

WRONG_GUESSES_AT_ONCE = 10
WRONG_GUESS_EVERY_S = 5
JOIN_EVERY_S = 0.5
MORE_SEATS_AT_ONCE = 8
ANOTHER_SEAT_EVERY_S = 2

_KNOCK_REFUSALS: dict[Verdict, tuple[Cause, str]] = {
    "waiting": ("knocking", "This game is private. The host has been asked to let you in."),
    "turned_away": ("turned_away", "The host did not let you in."),
    "crowded": ("busy", "Too many are asking to be let in. Try again later, or ask the host for an invite."),
}


class RefusedError(Exception):
    """Its message is for the player."""

    def __init__(self, cause: Cause, reason: str) -> None:
        super().__init__(reason)
        self.cause = cause


@dataclass
class Admission:
    limits: Limits = field(default_factory=Limits)
    bans: Bans = field(default_factory=Bans)
    password: str = field(default="", repr=False)
    keys: KeyStore = field(default_factory=KeyStore, repr=False)
    """The invite's."""
    only_room: str = ""
    """Everyone goes there, whatever they ask for."""
    owner_key: bytes = field(default=b"", repr=False)
    """Nobody gets in before the player with this key, who therefore leads the room."""
    knocks: Knocks | None = None
    """With these the server is private: a stranger needs the invite, the password, or the host's leave."""

    def __post_init__(self) -> None:
        self._guesses = RateLimit(WRONG_GUESSES_AT_ONCE, WRONG_GUESS_EVERY_S)
        self._joins = RateLimit(2 * self.limits.max_per_address, JOIN_EVERY_S)
        self._more_seats = RateLimit(MORE_SEATS_AT_ONCE, ANOTHER_SEAT_EVERY_S)

    def take_up(self, limits: Limits, password: str) -> None:
        """With the ban list as it is now on disk. If either file fails, nothing has changed."""
        bans = self.bans.reread()
        self.keys.use_password(password)
        if limits.max_per_address != self.limits.max_per_address:
            self._joins = RateLimit(2 * limits.max_per_address, JOIN_EVERY_S)
        self.limits, self.bans, self.password = limits, bans, password

    def check_anyone(self, hello: Hello, origin: str, now: float) -> None:
        """What holds even for someone whose seat was kept."""
        if ban := self.bans.find(player_id(hello.key), origin):
            raise RefusedError("banned", ban.notice)
        # Apart, or someone whose invite has ended could use up the joins of everyone in the tunnel.
        if origin != LOOPBACK and not self._joins.take((origin, self._is_invite(hello.invite)), now):
            raise RefusedError("too_fast", "Too many are joining from your address. Try again in a moment.")

    def check_newcomer(self, hello: Hello, origin: str, guests: Collection[Guest], now: float) -> None:
        if self.owner_key and not guests and not self.is_host(hello):
            raise RefusedError("busy", "The host is still setting up. Try again in a moment.")
        if not self._check_invite(hello.invite, origin):
            self._check_uninvited(hello, origin, now)
        self._check_limits(origin, guests)

    def check_another_seat(self, guest: Guest, guests: Collection[Guest], now: float) -> None:
        """Each seat of a connection counts as a player."""
        if not self._more_seats.take(guest.token, now):
            raise RefusedError("too_fast", "Too many have come and gone at your screen. Try again in a moment.")
        self._check_limits(guest.origin, guests)
        if guest.room.door.is_locked:
            raise RefusedError("room_locked", "The room is locked.")
        if guest.room.is_full:
            raise RefusedError("room_full", "The room is full.")

    def shows_rooms(self, invite: bytes, origin: str) -> bool:
        """To someone who asks for the server's status."""
        return self._check_invite(invite, origin) or not self._is_stranger(origin)

    def wanted_room(self, hello: Hello) -> str:
        return self.only_room or hello.room.casefold()[:MAX_ROOM_CHARS].strip()  # Folding can lengthen a name.

    def choose_room(self, hello: Hello, origin: str, rooms: Mapping[str, Room], now: float) -> str:
        """Without a name: the fullest public room in which they can play, or a new one."""
        name, player = self.wanted_room(hello), player_id(hello.key)
        room = rooms.get(name)
        if hello.room_password and (self.only_room or not name):
            raise RefusedError("open_room", "You gave a room's password, but this room has none.")
        if hello.room_password and room and not room.door.password:
            raise RefusedError("open_room", f"The room '{name}' is open already, with no password: anyone can join it.")
        if not name:
            public = [room for room in rooms.values() if room.door.is_public and room.has_a_place_to_play]
            if welcoming := [room for room in public if not room.door.barred_for_s(player, origin, room.clock_s)]:
                return max(welcoming, key=lambda room: room.players).name
            return next(name for number in itertools.count(1) if (name := f"room {number}") not in rooms)
        if room:
            called = "This game" if self.only_room else f"The room '{name}'"
            self._check_password(room.door.password, hello.room_password, "room_password", called, origin, now)
            if barred_s := room.door.barred_for_s(player, origin, room.clock_s):
                raise RefusedError("removed", f"You were removed from this room. Try again in {math.ceil(barred_s)} s.")
            if room.door.is_locked:
                raise RefusedError("room_locked", f"{called} is locked. Its leader can unlock it.")
            if room.is_full:
                raise RefusedError("room_full", f"{called} is full.")
        return name

    def new_door(self, name: str, hello: Hello, origin: str) -> Door:
        """A name such as 'room 2' is one that the server gave, so it stays public when it is picked from a list."""
        is_public = NUMBERED_ROOM.fullmatch(name) is not None and not (self.only_room or hello.room_password)
        return Door(is_public, hello.room_password, origin)

    def is_host(self, hello: Hello) -> bool:
        return bool(self.owner_key) and hmac.compare_digest(hello.key, self.owner_key)

    def ban_guest(self, guest: Guest, guests: Collection[Guest]) -> str:
        """From a game that is hosted from the menu. Gives what the host should know.

        A new key costs nothing, and through the relay there is no address to go by. So the invite ends too.
        """
        shared = (LOOPBACK, TUNNEL, *(other.address for other in guests if other is not guest))
        address = "" if guest.address in shared else guest.address
        self.bans.add(Ban(player=guest.player, address=address, name=guest.seat.name))
        if not self.keys.secret:
            return "Banned until you close this game."
        self.keys.renew()
        return "Banned until you close this game. The invite has ended: copy it again for anyone still to come."

    def check_new_room(self, origin: str, rooms: Collection[Room], *, overrunning: bool) -> None:
        if len(rooms) >= self.limits.max_rooms:
            raise RefusedError("no_more_rooms", f"The server has its limit of {self.limits.max_rooms} rooms open.")
        share = math.ceil(self.limits.max_per_address / 2)
        if origin != LOOPBACK and sum(room.door.opened_from == origin for room in rooms) >= share:
            raise RefusedError("address_full", f"Your address has its limit of {share} rooms open here.")
        if overrunning and rooms:
            raise RefusedError("busy", "The server is too busy to open another room. Join one, or try again later.")

    def _check_limits(self, origin: str, guests: Collection[Guest]) -> None:
        limits = self.limits
        if sum(len(guest.seats) for guest in guests) >= limits.max_players:
            raise RefusedError("server_full", f"The server is full, with {limits.max_players} players.")
        from_there = sum(len(guest.seats) for guest in guests if guest.origin == origin)
        if origin != LOOPBACK and from_there >= limits.max_per_address:
            raise RefusedError("address_full", f"Your address has its limit of {limits.max_per_address} players here.")

    def _is_invite(self, secret: bytes) -> bool:
        return bool(secret) and hmac.compare_digest(secret, self.keys.secret)

    def _is_stranger(self, origin: str) -> bool:
        return self.knocks is not None and origin != LOOPBACK and not self.knocks.is_nearby(origin)

    def _check_invite(self, secret: bytes, origin: str) -> bool:
        """Whether they come by invite. The tunnel is for nobody else, even where the port is open to all."""
        if (secret or origin == TUNNEL) and not self._is_invite(secret):
            raise RefusedError("old_invite", "This invite has ended. Ask the host for a new one.")
        return bool(secret)

    def _check_uninvited(self, hello: Hello, origin: str, now: float) -> None:
        player = player_id(hello.key)
        if self.knocks and self.knocks.was_let_in(player):
            return
        if self.knocks and (hello.knock if self.password else self._is_stranger(origin)):
            verdict = self.knocks.knock(Knock(player=player, name=hello.name, address=origin), now)
            raise RefusedError(*_KNOCK_REFUSALS[verdict])
        if self.knocks and self.password and not hello.password:
            raise RefusedError("password_or_knock", "Give the password, or knock and the host can let you in.")
        self._check_password(self.password, hello.password, "password", "This server", origin, now)

    def _check_password(self, right: str, given: str, cause: Cause, what: str, origin: str, now: float) -> None:
        if not right:
            return
        if not given:
            raise RefusedError(cause, f"{what} needs a password.")
        # While it waits, an address is not told even of a right guess, or waiting would cost a guesser nothing.
        if wait_s := self._guesses.wait_s(origin, now):
            raise RefusedError(cause, f"Too many wrong passwords. Try again in {math.ceil(wait_s)} s.")
        if not hmac.compare_digest(_as_typed_anywhere(right), _as_typed_anywhere(given)):
            self._guesses.take(origin, now)
            raise RefusedError(cause, "That password is wrong.")


def _as_typed_anywhere(password: str) -> bytes:
    """Systems differ in whether é is one character or two."""
    return unicodedata.normalize("NFC", password).encode()
