"""The server's end of one client's connection: bytes in, requests and inputs out, snapshots back."""

import functools
import secrets
import struct
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Final, Protocol

from server.admission.origin import LOOPBACK
from server.link.farewell import Farewell
from server.link.input_buffer import InputBuffer
from server.link.journal import Journal
from server.link.link_seat import LinkSeat
from server.link.own_rows import OwnRows
from server.link.tcp_flow import TcpFlow
from shared.sim.inputs import IDLE, Input
from shared.sim.makeover import Makeover
from shared.sim.units import TICK_S
from shared.sim.wizard import Wizard
from shared.wire import messages
from shared.wire.framing import Deframer, ProtocolError, frame, pack, unpack
from shared.wire.inputs import INPUT_HEAD, INPUT_ROW, MAX_INPUTS_A_PACKET, MAX_SEATS
from shared.wire.messages import PROTOCOL, Cause, ClientMessage, Goodbye, Message, WorldBegan
from shared.wire.packets import MAX_PAYLOAD_BYTES, WITHHELD, SnapshotPacket, split
from shared.wire.path import Path
from shared.wire.sealing import CONNECTION_ID_BYTES, KEY_BYTES, Opener, Sealer

ACK_TIMEOUT_S: Final = 10.0

MESSAGES_PER_S, MESSAGE_BURST = 30, 120
"""The rate is for each seat."""
PACKETS_PER_S, PACKET_BURST = 400, 1200
"""A client sends 30 a second each way. The burst is for those that pile up behind a stall."""
REFILLS_PER_S: Final = 2

_MOST_DATAGRAMS: Final = 2**32 - 2**16
"""Well short of the last nonce, which a `Sealer` refuses to pass."""
_MOST_TICKS_BEHIND: Final = 32_000
"""Nine minutes, which is as far back as a LowTick reaches."""
_SNAPSHOT_S: Final = 2 * TICK_S
_CATCH_UP_PAUSE_S: Final = 1.0
_CATCH_UP_BYTES_PER_S: Final = 50_000
_MOST_INPUT_NUMBER: Final = 2**48
_HEAD_BYTES, _ROW_BYTES = INPUT_HEAD.size, INPUT_ROW.size
_INPUT_BYTES: Final = {
    seats: {_HEAD_BYTES + count * seats * _ROW_BYTES: seats * _ROW_BYTES for count in range(MAX_INPUTS_A_PACKET + 1)}
    for seats in range(1, MAX_SEATS + 1)
}
"""The size of one input, for each number of seats and each length that a packet may then have."""
_unpack_head, _unpack_rows = INPUT_HEAD.struct.unpack_from, INPUT_ROW.struct.iter_unpack
_as_input = functools.partial(tuple.__new__, Input)  # What Input._make does, without its call and its check.


class Transport(Protocol):
    """What a link needs of the sockets."""

    def send_tcp(self, data: bytes) -> None: ...

    @property
    def send_udp(self) -> Callable[[bytes, Any], None]:
        """Takes a datagram and an address."""

    def close(self) -> None: ...


WorldView = tuple[int, int, int, bytes, Journal]
"""What all who see the same share of a snapshot: the room's tick, the world's, a bit for each wizard, their places, and
the journal."""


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
        """Those of seat 0. The other seats' have the same numbers."""
        self.seats: list[LinkSeat] = []
        self.path = Path(now)
        self.closed = False
        self.acked_at = now
        """When the client last answered."""
        self.tcp = TcpFlow(transport.send_tcp)
        self._tick = self._baseline = 0
        """Of the newest snapshot sent, and of the newest that the client has used."""
        self._too_far_behind: int | None = None
        """The baseline, if datagrams cannot bring the client up to date from it."""
        self._catch_up_at = self._snapshot_due_at = now
        self._began_tick = 0
        self._own_rows: dict[int, OwnRows] = {}
        """By wizard. One outlasts its seat, because the client goes on holding the timers that it was told."""
        self._deframer = Deframer(messages.MAX_CLIENT_MESSAGE_BYTES)
        self.sealer, self._opener = Sealer(self.key_down), Opener(self.key_up, CONNECTION_ID_BYTES)
        self._udp_address: Any = None
        self._messages_left, self._packets_left = MESSAGE_BURST, PACKET_BURST
        self._fallbacks_taken = 0

    def send(self, message: Message) -> None:
        self.tcp.send(messages.encode(message))

    def set_seats(self, wizard_ids: Mapping[int, int]) -> None:
        """By the seat's number."""
        inputs = {seat.number: seat.inputs for seat in self.seats} | {0: self.inputs}
        self.seats = [
            LinkSeat(
                number,
                wizard_id,
                inputs.get(number) or self.inputs.for_another_seat(),
                self._own_rows.setdefault(wizard_id, OwnRows(self._began_tick)),
            )
            for number, wizard_id in wizard_ids.items()
        ]

    def close(self, reason: str, cause: Cause) -> None:
        if not self.closed:
            self.closed = True
            self.send(Goodbye(reason=reason, cause=cause))
            self.transport.close()

    def farewell(self, reason: str, cause: Cause, kept_until: float) -> Farewell | None:
        """None for a client whose UDP has never come."""
        if self._udp_address is None:
            return None
        goodbye = Goodbye(reason=reason, cause=cause)
        return Farewell(goodbye, self.sealer, self._opener, self.transport.send_udp, kept_until)

    def is_stuck(self, now: float) -> bool:
        """One that is only slow is not, as long as it answers."""
        return now - self.acked_at > ACK_TIMEOUT_S or self._tick - self._baseline > _MOST_TICKS_BEHIND

    @property
    def round_trip_s(self) -> float:
        """From a snapshot to its acknowledgement, which also waits for the server's next tick."""
        return (self._tick - self._baseline) * TICK_S

    @property
    def is_worn_out(self) -> bool:
        return self.sealer.number > _MOST_DATAGRAMS

    def refill(self) -> None:
        """Call it REFILLS_PER_S times a second. Then a packet need only count down, and not look at the time."""
        messages_due = MESSAGES_PER_S // REFILLS_PER_S * (len(self.seats) or 1)
        self._messages_left = min(MESSAGE_BURST, self._messages_left + messages_due)
        self._packets_left = min(PACKET_BURST, self._packets_left + PACKETS_PER_S // REFILLS_PER_S)

    def take_fallbacks(self) -> int:
        """How often play has fallen back from UDP since this was last called."""
        before, self._fallbacks_taken = self._fallbacks_taken, self.path.fallbacks
        return self._fallbacks_taken - before

    def receive_tcp(self, data: bytes, now: float) -> Iterator[ClientMessage]:
        for payload in self._deframer.feed(data):
            value = unpack(payload)
            if isinstance(value, bytes):
                self.path.tcp_arrived(now)
                self._take_inputs(value, now)
            elif not isinstance(value, dict):
                raise ProtocolError("a packet has the wrong shape")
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
        self._take_inputs(payload, now)
        return True

    def begin_world(self, map_digest: str, makeover: Makeover, edits: bytes, tick: int) -> None:
        """The journal's next snapshot must hold the whole of the world's state, but for these tiles."""
        self._tick = self._baseline = tick - 1
        self._began_tick, self._own_rows = tick, {}
        self.set_seats({seat.number: seat.wizard_id for seat in self.seats})
        self.send(WorldBegan(map_digest=map_digest, makeover=makeover, edits=edits, tick=tick))

    def send_snapshot(self, view: WorldView, living: Mapping[int, Wizard], now: float) -> None:
        tick, world_tick, wizards, rows, journal = view
        self._tick, baseline, inputs = tick, self._baseline, self.inputs
        for seat in self.seats:
            rows += seat.own_rows.since(baseline, living.get(seat.wizard_id), tick, world_tick)
        low_tick, applied, depth = tick & 0xFFFF, inputs.applied & 0xFFFF, inputs.received - inputs.applied
        changes = None if baseline == self._too_far_behind else journal.since(baseline)
        if changes is not None:
            # A SnapshotPacket, written as a plain tuple because this is the server's hottest code.
            payload = pack((low_tick, self.path.heard, applied, depth, wizards, rows + changes))
        else:
            packet = SnapshotPacket(low_tick, self.path.heard, applied, depth, wizards, rows)
            self._catch_up(packet, journal, now)
            payload = pack(packet._replace(wizards=WITHHELD, rows=b""))
        self._snapshot_due_at = now + _SNAPSHOT_S
        over_udp, over_tcp = self.path.choose(now)
        if over_udp and self._udp_address is not None:
            if len(payload) <= MAX_PAYLOAD_BYTES:
                self.transport.send_udp(self.sealer.seal(payload), self._udp_address)
            else:
                for part in split(payload, low_tick):
                    self.transport.send_udp(self.sealer.seal(part), self._udp_address)
        if over_tcp and self.tcp.has_room(now):
            self.tcp.send_snapshot(frame(payload), now)

    def _catch_up(self, packet: SnapshotPacket, journal: Journal, now: float) -> None:
        """Too much has changed for datagrams, so it goes over TCP, and again if the client was not ready for it."""
        self._too_far_behind = self._baseline
        if now >= self._catch_up_at and self.tcp.has_room(now):
            whole = pack(packet._replace(rows=packet.rows + journal.all_since(self._baseline)))
            self.tcp.send_snapshot(frame(whole), now)
            self._catch_up_at = now + _CATCH_UP_PAUSE_S + len(whole) / _CATCH_UP_BYTES_PER_S

    def _take_inputs(self, packet: bytes, now: float) -> None:
        if not self._packets_left:
            raise FloodError(f"Your game sent more than the limit of {PACKETS_PER_S} packets a second.")
        self._packets_left -= 1
        try:
            used_tick, tcp_bytes_read, heard, newest, seats = _unpack_head(packet)
            input_bytes = _INPUT_BYTES[seats][len(packet)]
        except (struct.error, KeyError):
            raise ProtocolError("a packet of inputs has the wrong length, or the wrong number of seats") from None
        if newest >= _MOST_INPUT_NUMBER:
            raise ProtocolError("an input's number is out of range")
        fresh = newest - self.inputs.received
        if fresh < 0:
            return
        if fresh and (rows := packet[_HEAD_BYTES:][-fresh * input_bytes :]):
            inputs = [*map(_as_input, _unpack_rows(rows))]
            # The client may not have heard yet of a seat that has come or gone.
            for seat in self.seats:
                number = seat.number
                seat.inputs.add(newest, inputs[number::seats] if number < seats else [IDLE] * (len(inputs) // seats))
        self.acked_at = now
        # As of the next snapshot, so that silence is counted in whole snapshots, whenever between two a packet comes.
        self.path.peer_reported(heard, now if now > self._snapshot_due_at else self._snapshot_due_at)
        if self._baseline < used_tick <= self._tick:
            self._baseline = used_tick
        if tcp_bytes_read != self.tcp.low_bytes_read:
            self.tcp.client_reported(tcp_bytes_read, now)


def _version_advice(theirs: object) -> str:
    number = theirs if type(theirs) is int else "an unknown one"
    advice = (
        "The host needs to update the server"
        if type(theirs) is int and theirs > PROTOCOL
        else "Please update your game"
    )
    return f"This server speaks Spellbrink protocol {PROTOCOL}, and your game speaks {number}. {advice}."
