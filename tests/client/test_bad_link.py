import pytest

from shared.sim.casting import Windup
from shared.sim.inputs import Input
from shared.sim.units import NOBODY
from shared.sim.wizard import Status
from shared.wire.sealing import MAX_DATAGRAM_BYTES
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
    players = [network.join(Weather(round_trip_s=0.3)) for _ in range(16)]
    world, keys = network.room.match.world, list(BOOK.by_key)
    network.run(2)
    for wizard in world.wizards.values():
        wizard.learn([BOOK.spell(key, 3) for key in keys[wizard.id % 4 :: 4] + keys[:1]])
        players[wizard.id].intent = Input.of((0, 0), (wizard.id - 8, 5), buttons=0b111111)
    watcher, truth, advance = players[0], {}, players[0].game.advance
    got = {}

    def torment():
        for wizard in world.wizards.values():
            wizard.health = 100
            if world.tick % 20 == 0:
                wizard.ready_ticks = [0] * 6
        watched = world.wizards[0]
        watched.statuses = dict.fromkeys(set(Status) - {Status.HELD}, world.tick + 9)
        for owner in (*range(16), NOBODY):
            watched.add_push(owner, 0.06 * (-1) ** owner, 0, 2.2)

    def step(now, *, snapshot, step=network.room.step):
        torment()
        step(now, snapshot=snapshot)
        truth[network.room.tick] = {entity.id for entity in world.entities}

    def noting(feed, *rest):
        for news in feed.news:
            got.setdefault(getattr(news, "tick", None), set()).update(row.id for row in getattr(news, "entities", ()))
        return advance(feed, *rest)

    network.room.step, watcher.game.advance = step, noting
    network.run(3)
    assert len({entity.spell.key for entity in world.entities if not isinstance(entity, Windup)}) >= 9
    assert max(map(len, truth.values())) > 130
    assert 900 < max(map(len, watcher.datagrams_down)) <= MAX_DATAGRAM_BYTES
    ticks = sorted(got.keys() & truth.keys())[:-1]
    assert len(ticks) > 70
    assert [got[tick] for tick in ticks] == [truth[tick] for tick in ticks]
