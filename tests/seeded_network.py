"""The real hub and real client links, joined in memory through real bytes, on a simulated clock."""

import heapq
import itertools
import math
from dataclasses import dataclass
from random import Random

from client.play.game import Game, take_feed
from maps import catalog
from server.hosted_maps.hosted_map import host_maps
from server.hub.hub import Hub
from server.match.policy import Policy
from shared.sim.inputs import IDLE
from shared.sim.units import TICK_S
from shared.wire.client_link import ClientLink
from shared.wire.inputs import POLL_EVERY_S
from shared.wire.messages import Hello, RoomSettings
from shared.wire.news import Snapshot
from shared.wire.sealing import Opener

RETRANSMIT_S = 0.2
SEGMENT_BYTES = 1400


@dataclass
class Weather:
    round_trip_s: float = 0.002
    jitter_s: float = 0
    """Each packet is delayed by up to this much more."""
    loss: float = 0
    duplicates: float = 0
    udp_up: bool = True
    udp_down: bool = True
    tcp_bytes_per_s: float = math.inf
    """Downwards."""
    tcp_down: bool = True
    frozen: bool = False
    """The client's process neither reads nor sends."""


class Network:
    def __init__(self, arenas=None, seed=0, settings=None, **policy):
        policy = Policy(host_maps(arenas or [catalog.playable("brink")]), **policy)
        self.hub = Hub(policy, RoomSettings(map=next(iter(policy.maps)), **settings or {}), Random(seed))
        self.rng = Random(seed)
        self.now = 0.0
        self._agenda = []
        self._order = itertools.count()
        self.every(TICK_S, lambda: self.hub.tick(self.now))

    @property
    def room(self):
        return next(iter(self.hub.rooms.values()))

    def at(self, time, action):
        heapq.heappush(self._agenda, (time, next(self._order), action))

    def every(self, seconds, action):
        def again():
            action()
            self.at(self.now + seconds, again)

        self.at(self.now + self.rng.uniform(0, seconds), again)

    def run(self, seconds):
        until = self.now + seconds
        while self._agenda[0][0] <= until:
            self.now, _, action = heapq.heappop(self._agenda)
            action()
        self.now = until

    def freeze(self, seconds):
        """The clock moves on while nothing runs, as under a laptop's lid."""
        self.now += seconds
        self._agenda = [(time + seconds, order, action) for time, order, action in self._agenda]

    def run_until(self, condition, seconds=60):
        """Gives how long it took."""
        began = self.now
        while not condition():
            assert self.now - began < seconds, "it never happened"
            self.run(0.01)
        return self.now - began

    def join(self, weather=None, clock_rate=1.0, map_cache=None, **hello):
        player = Player(self, Hello(**hello), weather or Weather(), clock_rate, {} if map_cache is None else map_cache)
        self.run_until(
            lambda: player.link.ended or (player.game and player.game.room and player.game.terrain and player.frames)
        )
        return player


class Player:
    """A client, with the game's own prediction at 60 frames a second. It is also the server's `Transport` to it."""

    def __init__(self, network, hello, weather, clock_rate, map_cache):
        self.network, self.weather, self.clock_rate = network, weather, clock_rate
        self.intent = IDLE
        self.more_intents = []
        """Those of seats 1 to 3."""
        self.predicts = True
        """Switch it off for one of a crowd that is there only to steer, since prediction is most of a client's work."""
        self.game = None
        self.frames = []
        self.snapshots = []
        self.udp_port = 1
        self.datagrams_up, self.datagrams_down = [], []
        self.tcp_bytes_down = self.tcp_bytes_up = 0
        self._tcp_free_at = {"up": 0.0, "down": 0.0}
        self.server_link = network.hub.connect(self, network.now)
        self.link = ClientLink(hello, self.send_tcp_up, self.send_udp_up, map_cache, self.clock)
        network.every(POLL_EVERY_S / clock_rate, lambda: self.weather.frozen or self.link.poll(self.clock))
        network.every(TICK_S / clock_rate, self._frame)

    @property
    def clock(self):
        return 1000 + self.network.now * self.clock_rate

    @property
    def seat(self):
        return self.game.seats[self.game.me]

    @property
    def wizard(self):
        """On the server."""
        room = self.network.hub.rooms[self.game.room_name]
        return room.match.world.wizards.get(self.game.me)

    def events(self, kind):
        return [event for frame in self.frames for event in frame.events if isinstance(event, kind)]

    def payloads_down(self, first=0):
        opener = Opener(self.link.welcome.key_down)
        return [opener.open(datagram) for datagram in self.datagrams_down[first:]]

    def heard(self):
        return [said.text for frame in self.frames for said in frame.said]

    def _frame(self):
        if self.link.welcome and not self.link.ended and not self.weather.frozen:
            self.game = self.game or Game.joined(self.link.welcome)
            feed = take_feed(self.link, (self.intent, *self.more_intents), self.clock)
            self.snapshots += [news for news in feed.news if isinstance(news, Snapshot)]
            if not self.predicts:
                return
            frame = self.game.advance(feed, self.clock, TICK_S)
            if self.frames or frame.wizards or frame.said:
                self.frames.append(frame)

    def _delay(self):
        return self.weather.round_trip_s / 2 + self.network.rng.uniform(0, self.weather.jitter_s)

    def _stream(self, direction, deliver, takes_s=0):
        """In order, and a lost segment blocks all behind it until it has been sent again."""
        network, timeout_s = self.network, RETRANSMIT_S + self.weather.round_trip_s
        arrives = network.now + self._delay()
        while network.rng.random() < self.weather.loss:
            arrives, timeout_s = arrives + timeout_s, timeout_s * 2
        self._tcp_free_at[direction] = max(self._tcp_free_at[direction], arrives) + takes_s
        network.at(self._tcp_free_at[direction], deliver)

    def _datagram(self, deliver):
        rng = self.network.rng
        for _ in range(1 + (rng.random() < self.weather.duplicates)):
            if rng.random() >= self.weather.loss:
                self.network.at(self.network.now + self._delay(), deliver)

    def send_tcp_up(self, data):
        self.tcp_bytes_up += len(data)
        self._stream("up", lambda: self.network.hub.receive_tcp(self.server_link, data, self.network.now))

    def send_udp_up(self, datagram):
        self.datagrams_up.append(datagram)
        address = (id(self), self.udp_port)
        if self.weather.udp_up:
            self._datagram(lambda: self.network.hub.receive_udp(datagram, address, self.network.now))

    def send_tcp(self, data):
        self.tcp_bytes_down += len(data)
        if self.weather.frozen or not self.weather.tcp_down:
            return
        size = len(data) if self.weather.tcp_bytes_per_s == math.inf else SEGMENT_BYTES
        for piece in (data[start : start + size] for start in range(0, len(data), size)):
            takes_s = len(piece) / self.weather.tcp_bytes_per_s
            self._stream("down", lambda piece=piece: self.link.receive_tcp(piece, self.clock), takes_s)

    def send_udp(self, datagram, address):
        self.datagrams_down.append(datagram)
        if self.weather.udp_down and not self.weather.frozen and address == (id(self), self.udp_port):
            self._datagram(lambda: self.link.receive_udp(datagram, self.clock))

    def close(self):
        if self.weather.tcp_down:
            self._stream("down", lambda: self.link.end("The connection to the server was lost."))
