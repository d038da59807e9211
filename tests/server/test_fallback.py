"""UDP dies and returns. Timings are on the simulated clock."""

import pytest

from shared.sim.inputs import Input
from shared.wire.messages import CUT_OFF
from shared.wire.path import Route
from tests.duels import arena
from tests.seeded_network import Network, Weather


def on_udp_alone(player):
    return player.link.path.route is player.server_link.path.route is Route.UDP


def test_play_starts_on_tcp_and_then_leaves_it_idle():
    network = Network()
    player = network.join(Weather(round_trip_s=0.1))
    assert player.link.figures.snapshots_tcp > 0
    assert network.run_until(lambda: on_udp_alone(player)) < 3
    before = player.tcp_bytes_down, player.tcp_bytes_up
    network.run(3)
    assert (player.tcp_bytes_down, player.tcp_bytes_up) == before


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("cut_s", [1, 6])
@pytest.mark.parametrize(("up", "down"), [(True, False), (False, True), (False, False)])
def test_the_match_carries_on_when_udp_is_cut_and_returns_to_it(up, down, cut_s, seed):
    network = Network([arena(100)], seed)
    player = network.join()
    network.run(3)
    player.wizard.place(5, 15)
    player.intent = Input.of((1, 0))
    player.weather.udp_up, player.weather.udp_down = up, down
    network.run(cut_s)
    assert player.wizard.x - 5 > 4 * (cut_s - 0.35)
    assert not on_udp_alone(player)

    player.weather.udp_up = player.weather.udp_down = True
    assert network.run_until(lambda: on_udp_alone(player)) < 3
    assert player.link.figures.longest_gap_s < 0.11
    assert player.link.figures.longest_input_gap_s < 0.11


def test_the_gap_is_short_whenever_between_two_polls_the_snapshots_stop():
    network = Network([arena(12, 12)])
    player = network.join(Weather(round_trip_s=0.01))
    for _ in range(8):
        network.run(2.75)
        player.link.figures.longest_gap_s, player.weather.udp_down = 0, False
        network.run(0.5)
        player.weather.udp_down = True
        assert player.link.figures.longest_gap_s < 0.11


def test_a_link_that_loses_one_packet_in_twenty_stays_on_udp():
    network = Network()
    player = network.join(Weather(round_trip_s=0.15, jitter_s=0.03, loss=0.05))
    network.run(6)
    before = player.tcp_bytes_down + player.tcp_bytes_up
    network.run(60)
    assert network.hub.counts.fallbacks + player.link.path.fallbacks <= 1
    assert player.tcp_bytes_down + player.tcp_bytes_up - before < 0.02 * sum(map(len, player.datagrams_down))


@pytest.mark.parametrize("outage_s", [0, 3])
def test_a_reset_that_only_the_server_saw_is_soon_known_to_the_client(outage_s):
    network = Network()
    player = network.join(Weather(round_trip_s=0.1, loss=0.1))
    network.run(3)
    player.weather.tcp_down = player.weather.udp_down = False
    network.hub.drop(player.server_link, "The connection was lost.")
    network.run(outage_s)
    player.weather.udp_down = True
    assert network.run_until(lambda: player.link.ended) < 0.5
    assert player.link.goodbye.cause in CUT_OFF


def test_only_the_client_itself_is_told_that_its_link_is_lost():
    network = Network()
    player = network.join()
    network.run(1)
    player.weather.frozen = True
    network.run(0.1)
    network.hub.drop(player.server_link, "The connection was lost.")
    before, replayed = len(player.datagrams_down), player.datagrams_up[-1]
    for datagram in (replayed, replayed[:4] + bytes([255] * 40)):
        network.hub.receive_udp(datagram, ("stranger", 1), network.now)
    assert len(player.datagrams_down) == before


def test_with_udp_blocked_from_the_start_play_simply_works_and_udp_thins_to_probes():
    network = Network([arena(100)])
    player = network.join(Weather(udp_up=False, udp_down=False))
    player.wizard.place(5, 15)
    player.intent = Input.of((1, 0))
    network.run(10)
    assert player.wizard.x == pytest.approx(45, abs=0.5)
    assert player.link.figures.longest_gap_s < 0.05
    before = len(player.datagrams_up)
    network.run(5)
    assert 15 <= len(player.datagrams_up) - before <= 20
    assert player.datagrams_down == []


def test_a_router_that_changes_the_udp_port_costs_no_gap():
    network = Network()
    player = network.join()
    network.run(3)
    player.udp_port += 1
    network.run(1)
    assert on_udp_alone(player)
    assert player.link.figures.longest_gap_s < 0.11


def test_a_frozen_client_is_sent_little_and_dropped_after_ten_seconds_while_others_play_on():
    network = Network()
    frozen, other = network.join(Weather(udp_up=False)), network.join()
    network.run(1)
    frozen.weather.frozen, before = True, frozen.tcp_bytes_down
    assert 9.9 < network.run_until(lambda: frozen.server_link.closed) < 10.7
    assert frozen.tcp_bytes_down - before < 2000
    assert other.link.figures.longest_gap_s < 0.05


def test_a_client_gives_up_on_a_silent_server_in_words():
    network = Network()
    player = network.join()
    network.hub.tick = lambda now: None
    network.run(10.2)
    assert player.link.ended == "The server stopped answering."
