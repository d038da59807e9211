"""A client's end of the protocol. The game, `swarm` and the tests all run this one."""

import hashlib
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from pydantic import TypeAdapter

from maps import file
from maps.model import Arena
from shared.base.errors import UserError
from shared.sim.units import TICK_S
from shared.wire import messages
from shared.wire.framing import Deframer, ProtocolError, frame, pack, unpack
from shared.wire.inputs import MAX_INPUTS_A_PACKET, InputHead, pack_inputs
from shared.wire.layout import unwrapped
from shared.wire.messages import AskMap, Goodbye, Hello, MapFile, Message, RoomState, Welcome, WorldBegan
from shared.wire.news import News, Snapshot
from shared.wire.pacing import InputPacer
from shared.wire.packets import WITHHELD, Joiner, SnapshotPacket, is_part, read_packet
from shared.wire.path import Path
from shared.wire.sealing import Opener, Sealer
from shared.wire.world_reader import WorldReader

TIMEOUT_S = 10.0

_FROZEN_S = 2.0
_MOST_UNREAD_SNAPSHOTS = 300
_MOST_UNREAD_NEWS = 10_000
_GOODBYE = TypeAdapter(Goodbye)
"""The one message that may come in a datagram."""


class MapCache(Protocol):
    """Map files by the SHA-256 of their content. A dict will do."""

    def get(self, digest: str, /) -> bytes | None: ...

    def __setitem__(self, digest: str, content: bytes, /) -> None: ...


@dataclass
class LinkFigures:
    snapshots_udp: int = 0
    snapshots_tcp: int = 0
    """Each snapshot counts for the way that its first copy came."""
    snapshot_at: float = 0.0
    input_ack_at: float = 0.0
    longest_gap_s: float = 0.0
    longest_input_gap_s: float = 0.0
    longest_event_lag_s: float = 0.0
    round_trip_s: float = 0.0
    """The shortest of the last two seconds, since most packets also wait for the server's next tick."""


class ClientLink:
    def __init__(
        self,
        hello: Hello,
        send_tcp: Callable[[bytes], None],
        send_udp: Callable[[bytes], None],
        map_cache: MapCache,
        now: float,
    ) -> None:
        self.welcome: Welcome | None = None
        self.ended: str | None = None
        """Why it is over, in words for the player."""
        self.goodbye: Goodbye | None = None
        self.skimming = False
        """While set, snapshots come with their events only. It lets one process be hundreds of `swarm` players."""
        self.path = Path(now)
        self.pacer = InputPacer(now)
        self.figures = LinkFigures(snapshot_at=now, input_ack_at=now)
        self._send_tcp, self._send_udp = send_tcp, send_udp
        self._map_cache = map_cache
        self._deframer = Deframer(messages.MAX_SERVER_MESSAGE_BYTES)
        self._sealer: Sealer | None = None
        self._opener: Opener | None = None
        self._news: list[News] = []
        self._heard_at = self._polled_at = now
        self._awaited: WorldBegan | None = None
        self._world: WorldReader | None = None
        self._arena: Arena | None = None
        self._map_digest = ""
        self._tick: int | None = None
        """The newest of the room's that has been heard of. Until a world begins, only its low 16 bits are right."""
        self._joiner = Joiner()
        self._tcp_bytes_read = 0
        self._acked_input = 0
        self._round_trips: deque[float] = deque(maxlen=64)
        self._sent: deque[tuple[int, float]] = deque(maxlen=240)
        self.send(hello)

    def send(self, message: Message) -> None:
        if self.ended is None:
            self._send_tcp(messages.encode(message))

    def take_news(self) -> list[News]:
        news, self._news = self._news, []
        return news

    def end(self, reason: str) -> None:
        self.ended = self.ended or reason

    def datagram_counts(self) -> tuple[int, int]:
        """How many the server has sent, and how many of them came."""
        return (self._opener.newest, self._opener.opened) if self._opener else (0, 0)

    def poll(self, now: float) -> None:
        """Sends the inputs and the acks. Call it every POLL_EVERY_S."""
        if now - self._polled_at > _FROZEN_S:
            self._heard_at = now  # We were not running, as under a laptop's lid, which is not the server's silence.
        self._polled_at = now
        if now - self._heard_at > TIMEOUT_S:
            self.end("The server stopped answering.")
        if self.ended or self._sealer is None:
            return
        self.pacer.keep_going(now)
        newest = self.pacer.newest
        count = min(MAX_INPUTS_A_PACKET, newest - self._acked_input, len(self.pacer.recent))
        inputs = [self.pacer.recent[index] for index in range(-count, 0)]
        used_tick, seats = self._world.tick if self._world else 0, max(map(len, inputs), default=1)
        payload = pack_inputs(InputHead(used_tick, self._tcp_bytes_read, self.path.heard, newest, seats), inputs)
        self._sent.append((newest, now))
        over_udp, over_tcp = self.path.choose(now)
        if over_udp:
            self._send_udp(self._sealer.seal(payload))
        if over_tcp:
            self._send_tcp(frame(pack(payload)))

    def receive_tcp(self, data: bytes, now: float) -> None:
        self._heard_at = now
        self._tcp_bytes_read += len(data)
        try:
            for payload in self._deframer.feed(data):
                if self.ended:
                    return
                value = unpack(payload)
                if isinstance(value, dict):
                    self._take_message(messages.decode(value, messages.FROM_SERVER), now)
                else:
                    self._take_snapshot(value, now, over_udp=False)
        except ProtocolError as error:
            self.end(f"The server broke the protocol: {error}.")

    def receive_udp(self, datagram: bytes, now: float) -> None:
        payload = self._opener.open(datagram) if self._opener and not self.ended else None
        if payload is None:
            return
        self._heard_at = now
        self.path.udp_arrived(now)
        try:
            value = unpack(payload)
            if isinstance(value, dict):
                self._take_message(messages.decode(value, _GOODBYE), now)
            elif not is_part(value):
                self._take_snapshot(value, now, over_udp=True)
            elif (whole := self._joiner.add(value)) is not None:
                self._take_snapshot(unpack(whole), now, over_udp=True)
        except ProtocolError as error:
            self.end(f"The server broke the protocol: {error}.")

    def _take_message(self, message: messages.ServerMessage, now: float) -> None:
        if isinstance(message, Goodbye):
            self.goodbye = message
            self.end(message.reason or "The server closed the connection.")
        elif isinstance(message, Welcome) and self.welcome is None:
            self.welcome = message
            self._sealer, self._opener = Sealer(message.key_up, message.connection_id), Opener(message.key_down)
            self.pacer, self.path = InputPacer(now), Path(now)
            self.figures = LinkFigures(snapshot_at=now, input_ack_at=now)
        elif self.welcome is None or isinstance(message, Welcome | messages.ServerStatus):
            raise ProtocolError(f"'{message.type}' came out of turn")
        elif isinstance(message, WorldBegan):
            self._begin_world(message)
        elif isinstance(message, MapFile):
            self._take_map(message.content)
        else:
            for seat in message.seats if isinstance(message, RoomState) else ():
                if max(seat.spells, default=0) >= len(self.welcome.spellbook.spells):
                    raise ProtocolError("the roster names an unknown spell")
                if max(seat.charms + seat.offer, default=-1) >= len(self.welcome.spellbook.charms):
                    raise ProtocolError("the roster names an unknown charm")
            self._news.append(message)
        if len(self._news) > _MOST_UNREAD_NEWS:
            raise ProtocolError("it sends too many messages")

    def _begin_world(self, began: WorldBegan) -> None:
        already_asked = self._awaited is not None and self._awaited.map_digest == began.map_digest
        self._awaited, self._world = began, None
        newest = 0 if self._tick is None else unwrapped(self._tick, near=began.tick)
        self._tick = max(newest, began.tick - 1)
        if self._arena and began.map_digest == self._map_digest:
            self._enter_world(began, self._arena)
        elif (cached := self._map_cache.get(began.map_digest)) and digest_of(cached) == began.map_digest:
            self._take_map(cached, cached=True)
        elif not already_asked:
            self.send(AskMap(digest=began.map_digest))

    def _take_map(self, content: bytes, *, cached: bool = False) -> None:
        if self._awaited is None or digest_of(content) != self._awaited.map_digest:
            return  # The room has moved on to another map since we asked.
        try:
            self._arena, self._map_digest = file.parse(content), self._awaited.map_digest
        except UserError as error:
            raise ProtocolError(f"its map cannot be read: {error}") from error
        if not cached:
            self._map_cache[self._map_digest] = content
        self._enter_world(self._awaited, self._arena)

    def _enter_world(self, began: WorldBegan, arena: Arena) -> None:
        assert self.welcome
        self._world, self._awaited = WorldReader(began, arena, self.welcome, self._tick or 0), None
        self._news.append(self._world.beginning())

    def _take_snapshot(self, value: object, now: float, *, over_udp: bool) -> None:
        packet = read_packet(value)
        if self._tick is None:
            self._tick = packet.low_tick - 1
        tick = unwrapped(packet.low_tick, near=self._tick)
        applied_input = max(0, unwrapped(packet.low_applied_input, near=self.pacer.newest))
        if tick > self._tick:
            self._tick = tick
            self._note_fresh(packet, applied_input, now, over_udp=over_udp)
        # A snapshot that is passed over is not acknowledged, so what it changed comes again.
        world = self._world
        if not world or packet.wizards == WITHHELD or len(self._news) >= _MOST_UNREAD_SNAPSHOTS:
            return
        events = world.take_in(tick, packet)
        if events:
            lag_s = world.event_lag_ticks * TICK_S
            self.figures.longest_event_lag_s = max(self.figures.longest_event_lag_s, lag_s)
        if events is not None and not self.skimming:
            self._news.append(world.snapshot(packet, events, applied_input, now))
        elif events:
            self._news.append(Snapshot(tick, 0, 0, {}, [], [], {}, applied_input, events, now))

    def _note_fresh(self, packet: SnapshotPacket, applied_input: int, now: float, *, over_udp: bool) -> None:
        figures = self.figures
        figures.snapshots_udp += over_udp
        figures.snapshots_tcp += not over_udp
        figures.longest_gap_s, figures.snapshot_at = max(figures.longest_gap_s, now - figures.snapshot_at), now
        self.path.peer_reported(packet.heard, now)
        received = min(applied_input + packet.input_depth, self.pacer.newest)
        if received > 0:
            self.pacer.server_reported(packet.input_depth, applied_input)
        if received <= self._acked_input:
            return
        self._acked_input = received
        figures.longest_input_gap_s = max(figures.longest_input_gap_s, now - figures.input_ack_at)
        figures.input_ack_at = now
        while self._sent and self._sent[0][0] <= received:
            newest, sent_at = self._sent.popleft()
            if newest == received:
                self._round_trips.append(now - sent_at)
                figures.round_trip_s = min(self._round_trips)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
