"""Every link and every room of one server. It is given bytes and the time, and touches no socket."""

import itertools
import logging
from collections import deque
from random import Random
from typing import Any

from server.link import Link, OtherVersionError, Wires
from server.match.policy import Policy
from server.room import Room
from shared.sim.units import TICK_HZ
from shared.wire.framing import ProtocolError
from shared.wire.messages import AskStatus, ClientMessage, Hello, Leave, RoomSettings, ServerStatus
from shared.wire.sealing import CONNECTION_ID_BYTES

log = logging.getLogger(__name__)

TICK_RATE_WINDOW_S = 5


class Hub:
    def __init__(self, policy: Policy, settings: RoomSettings, rng: Random) -> None:
        self.policy = policy
        self.rooms: dict[str, Room] = {}
        self._settings = settings
        self._rng = rng
        self._links: dict[bytes, Link] = {}
        self._room_of: dict[Link, Room] = {}
        self._ticks = 0
        self._tick_times: deque[float] = deque(maxlen=2 * TICK_RATE_WINDOW_S * TICK_HZ)

    def connect(self, wires: Wires, now: float) -> Link:
        link = Link(wires, now)
        while link.id in self._links:
            link = Link(wires, now)
        self._links[link.id] = link
        return link

    def drop(self, link: Link, reason: str) -> None:
        link.close(reason)
        self._links.pop(link.id, None)
        if room := self._room_of.pop(link, None):
            log.info("%s left %s: %s", room.people[link].name, room.name, reason)
            room.leave(link)
            if not room.people:
                del self.rooms[room.name]

    def close(self, reason: str) -> None:
        for link in list(self._links.values()):
            self.drop(link, reason)

    def receive_tcp(self, link: Link, data: bytes, now: float) -> None:
        try:
            for message in link.receive_tcp(data, now):
                if link.closed:
                    return
                self._handle(link, message, now)
        except OtherVersionError as error:
            self.drop(link, str(error))
        except ProtocolError as error:
            self.drop(link, f"Your game broke the protocol: {error}.")

    def receive_udp(self, datagram: bytes, address: Any, now: float) -> None:
        link = self._links.get(datagram[:CONNECTION_ID_BYTES])
        if link is None:
            return
        try:
            link.receive_udp(datagram, address, now)
        except ProtocolError as error:
            self.drop(link, f"Your game broke the protocol: {error}.")

    def tick(self, now: float) -> None:
        self._ticks += 1
        self._tick_times.append(now)
        for room in self.rooms.values():
            room.step(now, snapshot=room.tick % 2 == 0)
        if self._ticks % (TICK_HZ // 2) == 0:
            for link in [link for link in self._links.values() if link.is_stuck(now)]:
                self.drop(link, "Your game stopped answering.")

    def status(self, now: float) -> ServerStatus:
        window_s = min(TICK_RATE_WINDOW_S, now - self._tick_times[0]) if self._tick_times else 0
        recent = sum(at > now - window_s for at in self._tick_times)
        return ServerStatus(
            players=len(self._room_of),
            rooms=tuple(room.listing() for room in self.rooms.values()),
            tick_hz=round(recent / window_s, 1) if window_s else 0,
        )

    def _handle(self, link: Link, message: ClientMessage, now: float) -> None:
        room = self._room_of.get(link)
        if isinstance(message, Leave):
            self.drop(link, "You left.")
        elif room and not isinstance(message, Hello | AskStatus):
            room.handle(link, message)
        elif not room and isinstance(message, Hello):
            self._admit(link, message)
        elif not room and isinstance(message, AskStatus):
            link.send(self.status(now))
            self.drop(link, "That is all.")
        else:
            raise ProtocolError(f"'{message.type}' came out of turn")

    def _admit(self, link: Link, hello: Hello) -> None:
        room = self._room_for(hello.room.casefold())
        if room.is_full:
            self.drop(link, f"The room '{room.name}' is full.")
            return
        self._room_of[link] = room
        room.join(link, hello)
        log.info("%s joined %s", room.people[link].name, room.name)

    def _room_for(self, name: str) -> Room:
        """Without a name: the fullest room with a free seat, or a new one."""
        if not name:
            if open_rooms := [room for room in self.rooms.values() if not room.is_full]:
                return max(open_rooms, key=lambda room: len(room.people))
            name = next(name for number in itertools.count(1) if (name := f"room {number}") not in self.rooms)
        if name not in self.rooms:
            self.rooms[name] = Room(name, self.policy, self._settings, Random(self._rng.random()))
        return self.rooms[name]
