"""Whatever one client or one room does, the others keep their 30 snapshots a second."""

import asyncio
import itertools
import logging
import time

import pytest

from server.link.link import PACKET_BURST
from server.net.ticker import Ticker, next_due
from server.operation.logs import LINES_A_MINUTE, Throttle
from shared.sim.events import SpellCast
from shared.sim.inputs import Input
from shared.sim.units import TICK_HZ, TICK_S
from shared.wire import messages
from shared.wire.framing import frame, pack
from shared.wire.inputs import INPUT_HEAD
from shared.wire.messages import Configure, Hello, Leave, Say, SetReady
from tests.duels import arena
from tests.hosting import cause, small_network, snapshot_hz
from tests.seeded_network import Player, Weather

FULL_RATE = pytest.approx(30, abs=1)


class DeadWires:
    def send_tcp(self, data): ...
    def close(self): ...


def fail(*_):
    raise RuntimeError("a bug")


@pytest.mark.parametrize("method", ["step", "set_ready", "add_seat", "remove_seat"])
def test_a_fault_in_one_room_ends_that_room_only(method):
    network = small_network()
    victim, leaver, bystander = network.join(room="a"), network.join(room="a"), network.join(room="b")
    setattr(network.hub.rooms["a"].match, method, fail)
    victim.link.send(SetReady())
    leaver.link.send(Leave())
    if method == "add_seat":
        assert cause(network.join(room="a")) == "fault"
    assert snapshot_hz(bystander, 1) == FULL_RATE
    assert (cause(victim), list(network.hub.rooms), len(network.hub.guests)) == ("fault", ["b"], 1)
    assert network.join(room="a").link.ended is None


@pytest.mark.parametrize("during_download", [False, True])
def test_a_client_that_stops_reading_is_sent_little_and_then_dropped(during_download):
    network, weather = small_network(arenas=[arena(100, 100)]), Weather(round_trip_s=0.1)
    other = network.join()
    frozen = Player(network, Hello(), weather, 1.0, {})
    network.run_until(lambda: frozen.link.welcome if during_download else frozen.frames)
    weather.frozen = True
    network.run(1)
    before = frozen.tcp_bytes_down
    assert snapshot_hz(other, 10) == FULL_RATE
    assert frozen.server_link.closed
    assert frozen.tcp_bytes_down - before < 2000


@pytest.mark.parametrize(
    "flood",
    [messages.encode(Say(text="spam")) * 1000, frame(pack(INPUT_HEAD.pack(0, 0, 0, 0, 1))) * (PACKET_BURST + 1)],
    ids=["chat", "inputs"],
)
def test_a_flood_costs_its_sender_the_connection(flood):
    network = small_network()
    other, flooder = network.join(), network.join()
    flooder.send_tcp_up(flood)
    assert snapshot_hz(other, 1) == FULL_RATE
    assert cause(flooder) == "too_fast"
    assert other.heard().count("spam") <= 5


def test_a_flood_of_joins_leaves_the_chat_the_log_and_the_tables_short(caplog):
    caplog.set_level(logging.INFO)
    caplog.handler.addFilter(throttle := Throttle())
    network = small_network()
    hub, other = network.hub, network.join()

    def come_and_go():
        link = hub.connect(DeadWires(), network.now)
        hub.receive_tcp(link, messages.encode(Hello()) + messages.encode(Leave()), network.now)

    network.every(1 / 200, come_and_go)
    try:
        assert snapshot_hz(other, 2) == FULL_RATE
    finally:
        caplog.handler.removeFilter(throttle)
    assert (hub.counts.joins > 400, len(hub.guests), len(caplog.records)) == (True, 1, 2 * LINES_A_MINUTE)
    assert len(other.heard()) < 20


def test_a_stream_of_settings_builds_few_worlds_and_ends_on_the_last():
    network = small_network(arenas=[arena(20, 20, name=name) for name in "ABC"])
    leader = network.join()
    before = len(leader.frames)
    for name in "BA" * 25 + "C":
        leader.link.send(Configure(settings=leader.game.room.settings.model_copy(update={"map": name})))
        network.run(0.02)
    network.run(0.4)
    assert leader.game.terrain.arena.name == "C"
    assert sum(bool(frame.new_world) for frame in leader.frames[before:]) <= 6


def test_rooms_take_turns_to_send_their_snapshots():
    network = small_network()
    for name in "abcd":
        network.join(room=name)
    players = [network.join(room=name) for name in "abcd"]
    network.run(2)
    before = [len(player.datagrams_down) for player in players]
    network.hub.tick(network.now)
    assert sum(len(player.datagrams_down) for player in players) - sum(before) == 2


def test_a_paused_server_resumes_without_a_burst_of_ticks():
    assert next_due(due=100, now=105) == 105 + TICK_S
    assert next_due(due=100, now=100.02) == 100 + TICK_S


async def test_a_dozing_server_loses_no_tick_and_makes_them_up_before_anyone_connects():
    times = []
    ticker = Ticker(times.append, is_idle=lambda: True)
    running = asyncio.create_task(ticker.run())
    await asyncio.sleep(0)
    time.sleep(0.1)  # noqa: ASYNC251
    assert len(times) == 1
    ticker.wake()
    running.cancel()
    assert len(times) > 5
    assert [after - before for before, after in itertools.pairwise(times[1:])] == pytest.approx(
        [TICK_S] * (len(times) - 2)
    )


def test_play_goes_on_after_a_year_of_ticks():
    network, year_s = small_network(), 365 * 24 * 3600
    network.join().weather.frozen = True
    network.run(11)
    network.hub.tick_meter.ticks += year_s * TICK_HZ
    network.room.tick += year_s * TICK_HZ
    player = network.join()
    player.server_link.sealer.number += year_s * 30
    player.link.pacer.newest += year_s * TICK_HZ
    network.room.match.world.tick += year_s * TICK_HZ
    player.intent = Input.of(aim=(1, 0), buttons=1)
    assert snapshot_hz(player, 3) == FULL_RATE
    assert (player.link.ended, player.link.figures.snapshots_udp > 60) == (None, True)
    assert [cast.wizard for cast in player.events(SpellCast)].count(player.game.me) == 2
    assert player.server_link.inputs.applied > year_s * TICK_HZ
