"""UDP dies and returns. Timings are on the simulated clock."""

import pytest

from shared.sim.inputs import Input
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


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("cut_s", [1, 12])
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
    assert player.link.figures.longest_gap_s < 0.3
    assert player.link.figures.longest_input_gap_s < 0.3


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
