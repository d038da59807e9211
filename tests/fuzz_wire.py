"""Coverage-guided fuzzing of what each end reads from the other, starting from real traffic. It needs atheris.

python -m tests.fuzz_wire [parsers] -max_total_time=300 -rss_limit_mb=1024

Each input goes into a running match, which is slow. With `parsers`, it goes only through what reads it.
"""

import contextlib
import logging
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import atheris

with atheris.instrument_imports(include=["shared.wire", "server.link", "server.hub", "server.rooms", "client.play"]):
    from maps.features import Crate, Mover
    from server.link.link import Link
    from shared.sim.inputs import Input
    from shared.wire import messages
    from shared.wire.framing import ProtocolError, frame, pack, unpack
    from shared.wire.packets import WITHHELD, Joiner, is_part, read_packet, split
    from shared.wire.rows import BY_TAG
    from shared.wire.sealing import Opener, Sealer
    from shared.wire.world_reader import WorldReader
    from tests import pins
    from tests.duels import arena
    from tests.seeded_network import Network

ARENA = arena(14, 14, movers=[Mover(((3, 7), (9, 7)))], crates=[Crate(7, 10)])
TCP_UP, SEALED_UP, RAW_UP, TCP_DOWN, SEALED_DOWN, ROWS_DOWN = WAYS = range(6)


class Table:
    """One match serves until a side hangs up, or it has grown stale."""

    def __init__(self):
        self.network = Network([ARENA], settings={"bots": 3})
        self.player = self.network.join()
        self.player.intent = Input.of((1, 0), (2, 1), buttons=0b111101)
        self.sealer = Sealer(self.player.link.welcome.key_up, self.player.link.welcome.connection_id)
        self.servers_sealer = self.player.server_link.sealer
        self.sealer.number = 1000

    def send(self, way, payload):
        hub, now, player = self.network.hub, self.network.now, self.player
        if way == TCP_DOWN:
            player.link.receive_tcp(frame(payload), player.clock)
        elif way in (SEALED_DOWN, ROWS_DOWN):
            if way == ROWS_DOWN:  # Behind a head that is sure to be taken in, so that the fuzzer reaches every row.
                head = self.network.room.tick + 1, 0, player.server_link.inputs.applied, 0
                payload = pack((*head, int.from_bytes(payload[:1]), payload[1:]))
            player.link.receive_udp(self.servers_sealer.seal(payload), player.clock)
        elif way == TCP_UP:
            hub.receive_tcp(player.server_link, frame(payload), now)
        else:
            datagram = self.sealer.seal(payload) if way == SEALED_UP else player.server_link.id + payload
            hub.receive_udp(datagram, "elsewhere", now)
        if not self.is_over:
            self.network.run(0.034)
        assert not hub.counts.room_faults

    @property
    def is_over(self):
        return self.player.link.ended or self.player.server_link.closed or self.network.now > 1.5


class Parsers:
    """Each end's reader by itself. Anything but a ProtocolError is a fault."""

    is_over = False

    def __init__(self):
        player = Table().player
        self.welcome, self.joiner = player.link.welcome, Joiner()
        self.began = messages.WorldBegan(map_digest="0" * 64, edits=b"", tick=1)
        self.transport = SimpleNamespace(send_tcp=len, send_udp=None)

    def send(self, way, payload):
        with contextlib.suppress(ProtocolError):
            if way in (TCP_UP, SEALED_UP, RAW_UP):
                self._up(pack(payload) if way == SEALED_UP else payload)
            elif way == ROWS_DOWN:
                self._down((9, 0, 0, 0, int.from_bytes(payload[:1]), payload[1:]))
            elif not is_part(value := unpack(payload)):
                self._down(value)
            elif whole := self.joiner.add(value):
                self._down(unpack(whole))

    def _up(self, payload):
        link = Link(self.transport, 0)
        link.set_seats({0: 0, 2: 1})
        list(link.receive_tcp(frame(payload) * 2, 0))
        for seat in link.seats:
            seat.inputs.take()

    def _down(self, value):
        if isinstance(value, dict):
            messages.decode(value, messages.FROM_SERVER)
        elif (packet := read_packet(value)).wizards != WITHHELD:
            reader = WorldReader(self.began, ARENA, self.welcome, 0)
            for tick in (9, 11):
                if (events := reader.take_in(tick, packet)) is not None:
                    reader.snapshot(packet, events, 0, 0)


def real_traffic():
    table = Table()
    table.network.run(1)
    player, welcome = table.player, table.player.link.welcome
    up, down = Opener(welcome.key_up, len(welcome.connection_id)), player.payloads_down()
    requests = [
        messages.Buy(spell="mine"),
        messages.Say(text="hi"),
        messages.Configure(settings=player.game.room.settings),
    ]
    yield from ((TCP_UP, pack(message.model_dump())) for message in requests)
    yield from ((TCP_DOWN, pack(message.model_dump())) for message in (player.game.room, player.game.choices))
    yield from ((TCP_DOWN, pack(message.model_dump())) for message in pins.MESSAGES if message.type != "welcome")
    for payload in map(up.open, player.datagrams_up):
        yield from ((SEALED_UP, payload), (TCP_UP, pack(payload)))
    for payload in down:
        *_, wizards, rows = packet = unpack(payload)
        yield TCP_DOWN, pack((120, *packet[1:]))  # Newer than any real one, so it is read.
        yield ROWS_DOWN, bytes([wizards]) + rows
    yield from ((SEALED_DOWN, part) for part in split(down[-1], 120))
    yield SEALED_DOWN, pack(messages.Goodbye(reason="Bye.", cause="lost").model_dump())
    yield from ((ROWS_DOWN, bytes([0, tag]) + bytes([1] * (layout.size - 1))) for tag, layout in BY_TAG.items())


def main():
    logging.disable(logging.WARNING)
    table = Parsers() if "parsers" in sys.argv else Table()

    def try_one(data):
        nonlocal table
        table = Table() if table.is_over else table
        if data:
            table.send(data[0] % len(WAYS), data[1:])

    with tempfile.TemporaryDirectory() as corpus:
        for number, (way, payload) in enumerate(real_traffic()):
            Path(corpus, str(number)).write_bytes(bytes([way]) + payload)
        atheris.Setup([*(word for word in sys.argv if word != "parsers"), corpus], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
