"""Hundreds of `swarm` players on one core, for loads at which `swarm` itself would fall behind.

    python -m benchmarks.crowd PORT PLAYERS

They move, cast and acknowledge as `swarm` players do, so the server does the same work. But they read no more of a
snapshot than the wizards' places, reckon their own cooldowns, and share one timer. They know only Deathmatch on Brink.
"""

import asyncio
import contextlib
import itertools
import select
import socket
import sys
import time
from collections import deque
from random import Random

from maps import catalog
from server.tools.swarm import SwarmPlayer
from shared.base.errors import UserError
from shared.net.address import Address
from shared.net.dialling import dial
from shared.net.loop import run
from shared.sim.inputs import IDLE
from shared.sim.makeover import AS_DRAWN
from shared.sim.spell import SLOTS
from shared.sim.units import MAX_WIZARDS
from shared.wire import messages
from shared.wire.framing import Deframer, frame, pack, unpack
from shared.wire.inputs import INPUT_HEAD, INPUT_ROW, MAX_INPUTS_A_PACKET, POLL_EVERY_S
from shared.wire.layout import unwrapped
from shared.wire.news import NewWorld
from shared.wire.packets import WITHHELD, is_part
from shared.wire.path import Path
from shared.wire.rows import PLACE
from shared.wire.sealing import MAX_DATAGRAM_BYTES, Opener, Sealer
from shared.wire.snapshot import OwnState, Snapshot, WizardRow

JOINS_PER_S = 40
_GROUPS = 8
"""They take turns, so that packets reach the server all through a tick."""
_ARENA = catalog.playable("brink")


class ThinLink:
    """As much of a `ClientLink`, and of its pacer, as a `SwarmPlayer` uses."""

    def __init__(self, player, send_tcp, udp):
        self.welcome, self.skimming, self.pacer = None, False, self
        self._player, self._send_tcp, self._udp = player, send_tcp, udp
        self._deframer = Deframer(messages.MAX_SERVER_MESSAGE_BYTES)
        self._news, self._phase, self._packet = [], "", None
        self._tick = self._tcp_bytes_read = self._newest = self._acked = self._depth = 0
        self._intent, self._row = IDLE, INPUT_ROW.pack(*IDLE)
        self._rows = deque(maxlen=MAX_INPUTS_A_PACKET)
        self._cooldowns_s, self._ready_at = {}, [0.0] * len(SLOTS)

    def send(self, message):
        self._send_tcp(messages.encode(message))

    def take_news(self):
        news, self._news = self._news, []
        return news

    def steer(self, intents, now):
        if intents[0] is not self._intent:
            self._intent, self._row = intents[0], INPUT_ROW.pack(*intents[0])
        if slot := intents[0].buttons.bit_length():
            self._ready_at[slot - 1] = now + self._cooldowns_s[slot - 1]

    def receive_tcp(self, data, now):
        self._tcp_bytes_read += len(data)
        for value in map(unpack, self._deframer.feed(data)):
            if not isinstance(value, dict):
                self._take_snapshot(value, now)
            elif value["type"] == "welcome":
                self.welcome = welcome = messages.decode(value, messages.FROM_SERVER)
                self._sealer, self._opener = Sealer(welcome.key_up, welcome.connection_id), Opener(welcome.key_down)
                self._path = Path(now)
            elif value["type"] == "world_began":
                self._tick = value["tick"] - 1
                self._news.append(NewWorld(_ARENA, AS_DRAWN, []))
            elif value["type"] == "room" and not self._phase == value["phase"] == "fight":
                room = messages.decode(value, messages.FROM_SERVER)
                (seat,) = (seat for seat in room.seats if seat.id == self.welcome.wizard)
                spells = [self.welcome.spellbook.spells[code] for code in seat.spells]
                self._phase, self._cooldowns_s = room.phase, {spell.slot_index: spell.cooldown_s for spell in spells}
                self._news.append(room)

    def read_udp(self, now):
        value = unpack(self._opener.open(self._udp.recv(MAX_DATAGRAM_BYTES)))
        self._path.udp_arrived(now)
        if not (is_part(value) or isinstance(value, dict)):
            self._take_snapshot(value, now)

    def poll(self, now):
        if not self._tick:
            return
        if self._packet and not self.skimming:
            self._news.append(self._snapshot(now))
        self._player.play(self, now)
        fresh = 3 if self._depth < 0 else 1 if self._depth > 4 else 2
        self._newest += fresh
        self._rows += [self._row] * fresh
        payload = INPUT_HEAD.pack(self._tick, self._tcp_bytes_read, self._path.heard, self._newest, 1)
        payload += b"".join([*self._rows][self._acked - self._newest :])
        over_udp, over_tcp = self._path.choose(now)
        if over_udp:
            self._udp.send(self._sealer.seal(payload))
        if over_tcp:
            self._send_tcp(frame(pack(payload)))

    def _take_snapshot(self, packet, now):
        low_tick, heard, low_applied, depth, wizards, _ = packet
        if (tick := unwrapped(low_tick, near=self._tick)) > self._tick and wizards != WITHHELD:
            self._tick, self._packet, self._depth = tick, packet, depth
            self._acked = unwrapped(low_applied, near=self._newest) + depth
            self._path.peer_reported(heard, now)

    def _snapshot(self, now):
        *_, bits, rows = self._packet
        living = [number for number in range(MAX_WIZARDS) if bits >> number & 1]
        wizards = {
            number: WizardRow(number, *PLACE.unpack_from(rows, index * PLACE.size), 0, 0)
            for index, number in enumerate(living)
        }
        me, waits = wizards.get(self.welcome.wizard), [int(now < at) for at in self._ready_at]
        own = {me.id: OwnState(me.x, me.y, 0, 0, waits, {}, [], {})} if me else {}
        return Snapshot(self._tick, 0, 0, wizards, [], [], own, 0, [], now)


class Crowd:
    def __init__(self, server):
        self._server = server
        self._links, self._readable = {}, select.epoll()
        self._groups = [[] for _ in range(_GROUPS)]

    async def run(self, players):
        await asyncio.gather(self._poll(), *map(self._play, range(players)))

    async def _play(self, number):
        """One who is refused or dropped is simply missing from the server's count."""
        await asyncio.sleep(number / JOINS_PER_S)
        with contextlib.suppress(UserError, OSError), socket.socket(type=socket.SOCK_DGRAM) as udp:
            async with dial(self._server) as stream:
                udp.connect(self._server)
                link = self._links[udp.fileno()] = ThinLink(SwarmPlayer(Random(number)), stream.writer.write, udp)
                link.send(messages.Hello(name=f"Crowd {number + 1}"))
                self._readable.register(udp, select.EPOLLIN)
                self._groups[number % _GROUPS].append(link)
                try:
                    while data := await stream.reader.read(65536):
                        link.receive_tcp(data, time.perf_counter())
                finally:
                    self._groups[number % _GROUPS].remove(link)

    async def _poll(self):
        due = time.perf_counter()
        for group in itertools.cycle(self._groups):
            now = time.perf_counter()
            for descriptor, _ in self._readable.poll(0):
                self._links[descriptor].read_udp(now)
            for link in group:
                link.poll(now)
            due = max(due + POLL_EVERY_S / _GROUPS, now - POLL_EVERY_S)
            await asyncio.sleep(due - time.perf_counter())


if __name__ == "__main__":
    run(Crowd(Address("127.0.0.1", int(sys.argv[1]))).run(int(sys.argv[2])))
