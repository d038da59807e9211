"""What you see of your own casts is what happened."""

import pytest

from shared.sim.events import SpellCast
from shared.sim.inputs import Input
from shared.wire.messages import SetReady
from tests import strain
from tests.duels import arena
from tests.seeded_network import Network, Weather

FIRE = Input.of(aim=(1, 0), buttons=1)


def far_player():
    network = Network([arena()])
    player, other = network.join(Weather(round_trip_s=0.3)), network.join()
    player.wizard.place(10, 15)
    other.wizard.place(20, 15)
    network.run(4)
    return network, player, other


def casts_of(player, seen_by):
    return [cast.spell for cast in seen_by.events(SpellCast) if cast.wizard == player.game.me]


def test_keys_held_through_a_respawn_show_their_casts():
    network, player, other = far_player()
    player.wizard.health = 0
    network.run(1)
    player.intent = Input.of(aim=(0, 3), buttons=0b111111)
    network.run(2)
    assert len(casts_of(player, other)) == 6
    assert casts_of(player, player) == casts_of(player, other)


@pytest.mark.parametrize(("health", "casts"), [(5, 0), (60, 1)])
def test_a_cast_as_a_bolt_is_about_to_hit_shows_only_if_you_live_to_make_it(health, casts):
    network, player, other = far_player()
    player.wizard.health = health
    other.intent = Input.of(aim=(-1, 0), buttons=1)
    network.run_until(lambda: player.wizard is None or player.wizard.health < health)
    player.intent = FIRE
    network.run(2 / 60)
    player.intent = Input()
    assert len(casts_of(player, player)) == casts
    assert sum(row.owner == player.game.me for row in player.frames[-1].entities) == casts
    network.run(1)
    assert len(casts_of(player, player)) == len(casts_of(player, other)) == casts


def test_a_cast_that_was_in_doubt_shows_once_it_has_happened():
    network, player, _ = far_player()
    player.wizard.health = 2
    network.run(0.5)
    player.intent = FIRE
    network.run(0.2)
    assert casts_of(player, player) == []
    network.run(0.4)
    assert len(casts_of(player, player)) == 1


def test_a_cast_that_would_come_after_the_round_has_ended_is_not_shown():
    network, player, other = far_player()
    match = network.room.match
    while match.phase != "fight":
        for each in (player, other):
            each.link.send(SetReady())
        network.run(0.5)
    other.wizard.health = 0
    network.run_until(lambda: match.phase == "aftermath" and match.round.ticks_left < 5)
    player.intent = FIRE
    network.run(1)
    assert casts_of(player, player) == casts_of(player, other) == []


def test_in_a_deathmatch_with_every_key_held_each_cast_shows_once():
    casts = strain.own_casts("deathmatch", round_trip_s=0.15, seconds=50)
    assert casts.deaths >= 2
    assert (casts.never_shown, casts.never_happened) == (0, 0)
