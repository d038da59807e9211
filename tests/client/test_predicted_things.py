import pytest

from shared.sim.events import ThingHit
from shared.sim.inputs import Input
from tests.ball_feel import GOALS, kick_about
from tests.duels import arena
from tests.feel import BAD
from tests.seeded_network import Network, Weather


def test_on_a_bad_link_your_own_kicks_and_bolts_move_the_ball_at_once():
    feel = kick_about(Weather(**BAD), tries=8)
    assert (feel.kicks, feel.deepest_tiles < 0.3, feel.p99_correction_tiles < 0.5) == (8, True, True)


def test_a_kick_thumps_once_and_before_the_server_has_heard_of_it():
    network = Network([arena(goals=GOALS)], settings={"mode": "ball"})
    player = network.join(Weather(round_trip_s=0.3))
    (ball,) = network.room.match.world.things
    player.wizard.place(28, 15)
    network.run(2)
    player.intent = Input.of((1, 0))
    network.run_until(lambda: player.events(ThingHit))
    assert (ball.vx, player.frames[-1].things[0].vx > 5) == (0, True)
    network.run(1)
    assert len(player.events(ThingHit)) == 1


def test_the_crowns_weight_is_predicted():
    network = Network([arena()], settings={"mode": "crown"})
    player = network.join(Weather(round_trip_s=0.2))
    player.wizard.place(30, 15)
    player.intent = Input.of((1, 0))
    network.run(2)
    assert player.frames[-1].things[0].carrier == player.game.me
    assert player.game.prediction.last_miss_tiles == pytest.approx(0, abs=0.01)
