import math

import pytest

from shared.sim.casting import Windup
from shared.sim.entity import Form
from shared.sim.inputs import Input
from shared.sim.units import NOBODY
from shared.sim.wizard import Status
from tests.duels import BOOK, arena
from tests.feel import BAD, TERRIBLE, play
from tests.seeded_network import Network, Weather


@pytest.mark.parametrize("clock_rate", [1, 1.01, 0.99])
def test_a_bad_link_feels_steady_even_with_a_drifting_clock(clock_rate):
    feel = play(Weather(**BAD), seconds=40, clock_rate=clock_rate)
    assert feel.answered_share == 1
    assert feel.touching_walls_share > 0.15
    assert feel.p99_correction_tiles < 0.1
    assert feel.frozen_share < 0.01
    assert feel.delay_s < 0.12
    assert feel.taps == feel.casts_shown == feel.casts_confirmed


def test_the_delay_of_others_adapts_to_jitter():
    calm, rough = (play(Weather(round_trip_s=0.1, jitter_s=jitter_s), seconds=4).delay_s for jitter_s in (0, 0.1))
    assert calm < 0.05
    assert 0.09 < rough < 0.15


def test_a_terrible_link_and_a_changing_port_drop_nobody_and_lose_no_cast():
    feel = play(Weather(**TERRIBLE), seconds=40, change_port_every_s=5)
    assert not feel.dropped
    assert max(feel.longest_gap_s, feel.longest_input_gap_s) < 0.5
    assert feel.taps == feel.casts_shown == feel.casts_confirmed


def test_with_sixteen_wizards_and_every_spell_no_datagram_is_too_long_and_nothing_is_missing():
    network = Network([arena(60, 60)], room_size=16)
    players = [network.join(Weather(round_trip_s=0.3))]
    while len(players) < 16:
        players.append(network.join(Weather(round_trip_s=0.3)))
        players[-1].predicts = False
    world, keys = network.room.match.world, list(BOOK.by_key)
    network.run(2)
    for wizard in world.wizards.values():
        wizard.learn([BOOK.spell(key, 3) for key in keys[wizard.id % 4 :: 4] + keys[:1]])
        players[wizard.id].intent = Input.of((0, 0), (wizard.id - 8, 5), buttons=0b111111)
    watcher, truth = players[0], {}

    def torment():
        for wizard in world.wizards.values():
            wizard.health = 100
            if world.tick % 15 == 0:
                wizard.ready_ticks = [0] * 6
        watched = world.wizards[0]
        watched.statuses = dict.fromkeys(set(Status) - {Status.HELD}, world.tick + 9)
        for owner in (*range(16), NOBODY):
            watched.add_push(owner, 0.06 * (-1) ** owner, 0, 2.2)

    def step(now, *, snapshot, step=network.room.step):
        torment()
        step(now, snapshot=snapshot)
        truth[network.room.tick] = [(it.spell.code, it.owner, it.form, it.x, it.y) for it in world.entities]

    network.room.step = step
    network.run(3)
    assert len({entity.spell.key for entity in world.entities if not isinstance(entity, Windup)}) >= 9
    assert max(map(len, truth.values())) > 130
    assert 1140 < max(map(len, watcher.datagrams_down)) <= 1150
    snapshots = [snapshot for snapshot in watcher.snapshots if snapshot.tick in truth]
    assert len(snapshots) > 80
    for snapshot in snapshots:
        assert sorted(row[1:4] for row in snapshot.entities) == sorted(real[:3] for real in truth[snapshot.tick])
        for row in snapshot.entities:
            alike = [real[3:] for real in truth[snapshot.tick] if real[:3] == row[1:4]]
            assert row.form is Form.WORN or min(math.dist(spot, (row.x, row.y)) for spot in alike) < 0.025
