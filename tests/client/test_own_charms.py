"""Your own charms are predicted: they show at once, once, and the server then agrees."""

import pytest

from maps.tiles import Tile
from shared.sim.charms.limits import MOST_OF_ONE_OWNER
from shared.sim.effects.blast import LaidMine
from shared.sim.events import CharmActed
from shared.sim.inputs import Input
from shared.sim.wizard import Status
from tests.duels import BOOK, arena, region
from tests.seeded_network import Network, Weather

BOLT, ESCAPE, GUARD = 1, 2, 8


def far_player(*keys, paint=None, loss=0):
    network = Network([arena(paint=paint)])
    player = network.join(Weather(round_trip_s=0.3, loss=loss))
    seat = network.room.match.seats[player.game.me]
    seat.charms = [BOOK.charm(key) for key in keys]
    network.room.match.island.dress(seat)
    player.wizard.place(10, 15)
    network.run(4)
    return network, player


def tap(network, player, button):
    player.intent = Input.of(aim=(3, 0), buttons=button)
    network.run(3 / 60)
    player.intent = Input.of(aim=(3, 0))


@pytest.mark.parametrize(("key", "button", "shots"), [("trident", BOLT, 3), ("halo", GUARD, BOOK.charm("halo").count)])
def test_the_shots_of_a_charm_fly_before_the_server_has_heard_and_never_flicker(key, button, shots):
    network, player = far_player(key)
    tap(network, player, button)
    assert not network.room.match.world.entities
    for _ in range(25):
        assert len(player.frames[-1].entities) == shots
        network.run(1 / 60)


def test_shots_that_the_cap_will_refuse_are_not_shown():
    network, player = far_player("trident")
    for _ in range(MOST_OF_ONE_OWNER):
        network.room.match.world.add_entity(LaidMine(BOOK.spell("mine"), player.game.me, 5, 5))
    network.run(0.5)
    tap(network, player, BOLT)
    assert len(player.frames[-1].entities) == MOST_OF_ONE_OWNER + 1


@pytest.mark.parametrize("loss", [0, 0.1])
def test_a_charm_is_announced_at_once_and_only_once(loss):
    network, player = far_player("parting_gift", "smoke", loss=loss)
    tap(network, player, ESCAPE)
    assert player.frames[-1].wizards[player.game.me].has(Status.PROTECTED)
    assert player.game.charm_cooldown_s(player.game.me, BOOK.charm("smoke")) > 1
    shown = player.events(CharmActed)
    assert [BOOK.charms[event.charm].key for event in shown] == ["parting_gift", "smoke"]
    network.run(2)
    assert player.events(CharmActed) == shown


def test_hot_feet_is_predicted_both_when_it_is_ready_and_when_it_is_not():
    network, player = far_player("hot_feet", paint=region(13, 25, Tile.LAVA))
    player.intent, misses = Input.of(move=(1, 0)), []
    for _ in range(120):
        network.run(1 / 30)
        misses.append(player.game.prediction.last_miss_tiles)
    assert len(player.events(CharmActed)) == 1
    assert player.wizard.x > 14
    assert max(misses) < 0.02


@pytest.mark.parametrize("key", ["pixie", "colossus"])
def test_a_changed_body_walks_as_predicted(key):
    network, player = far_player(key, paint=region(13, 14, Tile.WALL))
    player.intent = Input.of(move=(1, 0.3))
    for _ in range(60):
        network.run(1 / 30)
        assert player.game.prediction.last_miss_tiles < 0.03
    assert player.game.prediction.wizard(player.game.me).stats == player.wizard.stats
