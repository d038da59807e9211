"""However busy the match or slow the link, a client that answers ends up with the server's state."""

from random import Random

import pytest

from maps.tiles import Tile
from server.link import tcp_flow
from shared.sim.events import SpellCast, WizardDied
from shared.sim.inputs import Input
from shared.wire.messages import Hello
from tests import strain
from tests.duels import arena
from tests.seeded_network import Network, Player, Weather


def change_tiles(network, per_s):
    """Gives a list to put something in to stop it."""
    world, rng, stop = network.room.match.world, Random(0), []

    def flip():
        cell = rng.randrange(10, world.terrain.width - 10), rng.randrange(10, world.terrain.height - 10)
        if not stop:
            world.tile_changes.set(cell, Tile.FLOOR if world.terrain.at(*cell) == Tile.ICE else Tile.ICE)

    network.every(1 / per_s, flip)
    return stop


def test_events_keep_up_with_sixteen_wizards_who_hold_every_key():
    frenzy = strain.frenzy([strain.BRITTLE_WALLS], {"round_trip_s": 0.25, "loss": 0.1}, seconds=8)
    assert frenzy.events > 250
    assert frenzy.longest_lag_s < 0.5
    assert (frenzy.most_missed, frenzy.tiles_agree, frenzy.dropped) == (0, True, 0)


def test_eight_wizards_stay_in_step_a_second_away_with_a_quarter_of_all_packets_lost():
    far = strain.far_apart(seconds=40)
    assert (far.dropped, far.most_deaths_missed, far.in_step_at_the_end) == (0, 0, True)
    assert far.casts_a_player_a_second > 0.4
    assert max(far.stalest_s) < 2.5


def test_on_a_long_round_trip_the_pace_of_inputs_settles():
    network, depths = Network(), []
    player = network.join()
    player.weather = Weather(round_trip_s=2)
    network.run(25)
    network.every(0.1, lambda: depths.append(player.server_link.inputs.received - player.server_link.inputs.applied))
    network.run(15)
    assert 0 <= min(depths) <= max(depths) < 7


def test_a_far_client_keeps_up_with_as_many_tiles_as_a_script_may_change():
    network = Network([arena(60, 60)])
    player = network.join(Weather(round_trip_s=0.6))
    stop = change_tiles(network, per_s=120)
    network.run(20)
    stop.append(True)
    network.run(0.4)
    assert player.game.terrain.edits == network.room.match.world.terrain.edits
    assert player.link.figures.longest_event_lag_s < 0.1


@pytest.mark.parametrize("udp", [True, False])
def test_a_slow_download_of_the_map_is_waited_for_and_then_the_client_is_brought_up_to_date(udp):
    network = Network([arena(200, 200)])
    network.join()
    stop = change_tiles(network, per_s=120)
    slow = Player(network, Hello(), Weather(0.3, udp_up=udp, udp_down=udp, tcp_bytes_per_s=4000), 1.0, {})
    assert network.run_until(lambda: slow.game and slow.game.terrain) > 12
    network.run(5)
    stop.append(True)
    network.run(15)
    assert slow.link.ended is None
    assert slow.game.terrain.edits == network.room.match.world.terrain.edits
    assert len(slow.frames[-1].wizards) == 2


def test_a_window_that_hangs_misses_old_sparks_but_no_tile_and_no_death():
    network = Network([arena(100, 100)])
    hung, other = network.join(), network.join()
    hung.link.take_news, take_news = list, hung.link.take_news
    stop = change_tiles(network, per_s=120)
    network.run(15)
    other.intent = Input.of(aim=(1, 0), buttons=1)
    network.run(0.2)
    other.intent, other.wizard.health = Input(), 0
    before = len(hung.datagrams_down)
    network.run(20)
    assert max(map(len, hung.datagrams_down[-30:])) < 50 < max(map(len, hung.datagrams_down[before:]))
    stop.append(True)
    hung.link.take_news = take_news
    network.run(2)
    assert hung.link.ended is None
    assert hung.game.terrain.edits == network.room.match.world.terrain.edits
    assert (len(hung.events(WizardDied)), len(hung.events(SpellCast)), len(other.events(SpellCast))) == (1, 0, 1)


def test_a_client_that_reads_slowly_is_sent_only_the_newest_state_of_the_room(monkeypatch):
    network = Network([arena(20, 20)])
    slow, busy = network.join(), network.join()
    network.run(3)
    monkeypatch.setattr(tcp_flow, "MOST_UNREAD_BYTES", 4000)
    slow.weather.tcp_bytes_per_s = 1000
    for player in (slow, busy):
        player.tcp_bytes_down = 0
    for gold in range(80):
        network.room.match.seats[1].gold = gold
        network.run(0.1)
    assert slow.tcp_bytes_down < 4000 + 9 * 1000 < busy.tcp_bytes_down / 2
    network.run(6)
    assert slow.game.room == busy.game.room


def test_a_client_that_answers_but_never_takes_a_snapshot_in_is_dropped_at_last():
    network = Network([arena(12, 12)])
    player = network.join()
    player.link.take_news = list
    network.run(30)
    assert player.link.ended is None
    for _ in range(2):
        network.room.tick += 16_000
        network.run(1)
    assert player.link.goodbye.cause == "stalled"
