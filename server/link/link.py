"""The server's end of one client's connection: bytes in, requests and inputs out, snapshots back."""

import secrets
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol

from server.admission.origin import LOOPBACK
from server.link.input_buffer import InputBuffer
from shared.sim.wizard import Wizard
from shared.wire import messages
from shared.wire.events import pack_event
from shared.wire.framing import Deframer, ProtocolError, frame, pack, shaped, unpack
from shared.wire.inputs import INPUT_TYPES, unpack_inputs
from shared.wire.messages import EPOCHS, PROTOCOL, Cause, ClientMessage, Goodbye, Message, WorldBegan
from shared.wire.path import Path
from shared.wire.sealing import CONNECTION_ID_BYTES, KEY_BYTES, Opener, Sealer
from shared.wire.snapshot import MAX_EVENT_BYTES, MAX_PARTS, pack_own
from shared.wire.timers import SentTimers

ACK_TIMEOUT_S = 10.0
TCP_BACKLOG_S = 0.25

MESSAGES_PER_S, MESSAGE_BURST = 30, 120
PACKETS_PER_S, PACKET_BURST = 400, 1200
"""A client sends 30 a second each way. The burst is for those that pile up behind a stall."""
REFILLS_PER_S = 2

_MOST_DATAGRAMS = 2**32 - 2**16
"""Well short of the last nonce, which a `Sealer` refuses to pass."""
_MOST_UNACKED_EVENTS = 4096
_MOST_INPUT_NUMBER = 2**48


class Transport(Protocol):
    """What a link needs of the sockets."""

    def send_tcp(self, data: bytes) -> None: ...

    @property
    def send_udp(self) -> Callable[[bytes, Any], None]:
        """Takes a datagram and an address."""

    def close(self) -> None: ...


class WorldView(NamedTuple):
    """The part of a snapshot that is packed once for everyone who sees the same."""

    tick: int
    world_tick: int
    progress: int
    wizards: bytes
    entity_parts: list[bytes]
    things: bytes


class OtherVersionError(ProtocolError):
    pass


class FloodError(ProtocolError):
    pass


class Link:
    def __init__(self, transport: Transport, now: float, origin: str = LOOPBACK) -> None:
        self.transport = transport
        self.origin = origin
        self.id = secrets.token_bytes(CONNECTION_ID_BYTES)
        self.key_up, self.key_down = secrets.token_bytes(KEY_BYTES), secrets.token_bytes(KEY_BYTES)
        self.inputs = InputBuffer()
        self.path = Path(now)
        self.closed = False
        self.acked_at = now
        self.round_trip_s = 0.0
        self._timers = SentTimers()
        self._epoch = -1
        self._world_began_tick = 0
        self._first_event = 0
        """The number of the oldest event that the client has not acknowledged."""
        self._events: deque[bytes] = deque()
        self._deframer = Deframer(messages.MAX_CLIENT_MESSAGE_BYTES)
        self.sealer, self._opener = Sealer(self.key_down), Opener(self.key_up, self.id)
        self._udp_address: Any = None
        self._messages_left, self._packets_left = MESSAGE_BURST, PACKET_BURST
        self._fallbacks_taken = 0
        self._unacked: deque[tuple[int, float, bool]] = deque()
        """The tick and time of each snapshot sent, and whether it went over TCP."""

    def send(self, message: Message) -> None:
        self.transport.send_tcp(messages.encode(message))

    def close(self, reason: str, cause: Cause) -> None:
        if not self.closed:
            self.closed = True
            self.send(Goodbye(reason=reason, cause=cause))
            self.transport.close()

    def is_stuck(self, now: float) -> bool:
        return now - self.acked_at > ACK_TIMEOUT_S or len(self._events) > _MOST_UNACKED_EVENTS

    @property
    def is_worn_out(self) -> bool:
        return self.sealer.number > _MOST_DATAGRAMS

    def refill(self) -> None:
        """Call it REFILLS_PER_S times a second. Then a packet need only count down, and not look at the time."""
        self._messages_left = min(MESSAGE_BURST, self._messages_left + MESSAGES_PER_S // REFILLS_PER_S)
        self._packets_left = min(PACKET_BURST, self._packets_left + PACKETS_PER_S // REFILLS_PER_S)

    def take_fallbacks(self) -> int:
        """How often play has fallen back from UDP since this was last called."""
        before, self._fallbacks_taken = self._fallbacks_taken, self.path.fallbacks
        return self._fallbacks_taken - before

    def receive_tcp(self, data: bytes, now: float) -> Iterator[ClientMessage]:
        for payload in self._deframer.feed(data):
            value = unpack(payload)
            if not isinstance(value, dict):
                self._take_inputs(value, now)
            elif (version := value.get("protocol", PROTOCOL)) != PROTOCOL:
                raise OtherVersionError(_version_advice(version))
            elif not self._messages_left:
                raise FloodError(f"Your game sent more than the limit of {MESSAGES_PER_S} messages a second.")
            else:
                self._messages_left -= 1
                yield messages.decode(value, messages.FROM_CLIENT)

    def receive_udp(self, datagram: bytes, address: Any, now: float) -> bool:
        """Whether it opened. One that does not may be from anyone, so it changes nothing."""
        newest_before = self._opener.newest
        payload = self._opener.open(datagram)
        if payload is None:
            return False
        if self._opener.newest > newest_before:
            self._udp_address = address
        self.path.udp_arrived(now)
        self._take_inputs(unpack(payload), now)
        return True

    def post_events(self, packed: list[bytes]) -> None:
        self._events.extend(packed)

    def begin_world(self, map_digest: str, edits: bytes, began_tick: int) -> None:
        """The events still waiting belong to a world that is over."""
        self._epoch, self._world_began_tick = (self._epoch + 1) % EPOCHS, began_tick
        self._first_event += len(self._events)
        self._events.clear()
        self._timers = SentTimers()
        self.send(
            WorldBegan(
                epoch=self._epoch, map_digest=map_digest, edits=edits, first_event=self._first_event, tick=began_tick
            )
        )

    def send_snapshot(self, view: WorldView, wizard: Wizard | None, now: float) -> None:
        tick, world_tick, progress, wizards, entity_parts, things = view
        if wizard and (wizard.ready_ticks != self._timers.ready_ticks or wizard.statuses != self._timers.statuses):
            self._events.extend(map(pack_event, self._timers.changes(wizard, world_tick)))
        over_udp, over_tcp = self.path.choose(now)
        over_udp = over_udp and self._udp_address is not None
        over_tcp = over_tcp and not self._tcp_is_backed_up(now)
        self._unacked.append((tick, now, over_tcp))
        # A SnapshotPacket, written as plain tuples because this is the server's hottest code.
        inputs, paused_ticks = self.inputs, tick - world_tick - self._world_began_tick
        hearing, own = 2 * self._epoch + self.path.hears_udp(now), pack_own(wizard) if wizard else b""
        tail: tuple[int | bytes, ...] = hearing, own, inputs.applied, inputs.received - inputs.applied
        is_whole = paused_ticks or len(entity_parts) > 1 or things
        if self._events or is_whole:
            tail += progress, self._first_event, self._pending_events()
        elif progress:
            tail += (progress,)
        for part, entities in enumerate(entity_parts, start=MAX_PARTS * (len(entity_parts) - 1)):
            payload = pack((tick, wizards, entities, *tail, *((paused_ticks, part, things) if is_whole else ())))
            if over_udp:
                self.transport.send_udp(self.sealer.seal(payload), self._udp_address)
            if over_tcp:
                self.transport.send_tcp(frame(payload))

    def _tcp_is_backed_up(self, now: float) -> bool:
        """The kernel would take minutes of snapshots without a murmur, so only acks can tell."""
        oldest_at = next((at for _, at, over_tcp in self._unacked if over_tcp), now)
        return now - oldest_at > self.round_trip_s + TCP_BACKLOG_S

    def _pending_events(self) -> bytes:
        packed = b""
        for event in self._events:
            if len(packed) + len(event) > MAX_EVENT_BYTES:
                break
            packed += event
        return packed

    def _take_inputs(self, value: object, now: float) -> None:
        if not self._packets_left:
            raise FloodError(f"Your game sent more than the limit of {PACKETS_PER_S} packets a second.")
        self._packets_left -= 1
        snapshot_tick, next_event, hears_udp, newest, packed = shaped(value, INPUT_TYPES)
        if not 0 <= newest < _MOST_INPUT_NUMBER:
            raise ProtocolError("an input's number is out of range")
        fresh = newest - self.inputs.received
        if fresh < 0:
            return
        if fresh:
            self.inputs.add(newest, unpack_inputs(packed, fresh))
        self.path.peer_reported(hears_udp, now)
        while self._events and self._first_event < next_event:
            self._events.popleft()
            self._first_event += 1
        sent_at = None
        while self._unacked and self._unacked[0][0] <= snapshot_tick:
            _, sent_at, _ = self._unacked.popleft()
        if sent_at is not None:
            self.acked_at = now
            self.round_trip_s += ((now - sent_at if now - sent_at < 1 else 1) - self.round_trip_s) * 0.1


def _version_advice(theirs: object) -> str:
    number = theirs if type(theirs) is int else "an unknown one"
    advice = (
        "The host needs to update the server"
        if type(theirs) is int and theirs > PROTOCOL
        else "Please update your game"
    )
    return f"This server speaks Spellbrink protocol {PROTOCOL}, and your game speaks {number}. {advice}."
