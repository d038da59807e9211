"""The client's own prediction and interpolation, over the seeded link."""

import math
from itertools import pairwise
from random import Random
from unittest import mock

import pytest

from client.play.flight import Flights
from maps.tiles import Tile
from shared.sim.entity import Form
from shared.sim.events import SpellCast
from shared.sim.inputs import Input
from shared.sim.units import NOBODY, TICK_S
from shared.sim.wizard import Status
from shared.sim.world import World
from shared.wire.snapshot import EntityRow, Snapshot
from tests.duels import BOOK, arena, column
from tests.seeded_network import Network, Weather

FAR = {"round_trip_s": 0.2}


def drawn(player, wizard_of=None, back=1):
    return player.frames[-back].wizards[(wizard_of or player).game.me]


def settled(paint=None, **weather):
    network = Network([arena(paint=paint)])
    player = network.join(Weather(**weather))
    player.wizard.place(10, 15.5)
    network.run(4)
    return network, player


def test_your_wizard_answers_at_once_and_ends_where_the_server_says():
    network, player = settled(column(14), **FAR)
    player.intent = Input.of((1, 0.5))
    network.run(2 / 60)
    assert drawn(player).x > 10
    assert player.wizard.x == 10
    misses = []
    for _ in range(60):
        network.run(1 / 30)
        misses.append(player.game.prediction.last_miss_tiles)
    player.intent = Input()
    network.run(1)
    assert max(misses) < 0.02
    assert drawn(player)[1:3] == pytest.approx((player.wizard.x, player.wizard.y), abs=0.01)


def test_a_cast_shows_at_once_and_only_once_and_its_bolt_flies_without_a_break():
    network, player = settled(**FAR)
    first = len(player.frames)
    player.intent = Input.of(aim=(1, 0), buttons=1)
    network.run(2 / 60)
    player.intent = Input.of(aim=(1, 0))
    assert len(player.events(SpellCast)) == 1
    network.run(0.7)
    assert len(player.events(SpellCast)) == 1
    bolts = [frame.entities for frame in player.frames[first + 2 :]]
    assert all(len(rows) == 1 for rows in bolts)
    steps = [after[0].x - before[0].x for before, after in pairwise(bolts)]
    assert steps == pytest.approx([18 / 60] * len(steps), abs=0.03)


def test_a_push_that_you_could_not_foresee_is_eased_in():
    network, player = settled(**FAR)
    first = len(player.frames)
    player.wizard.add_push(5, 8, 0, 2.2)
    network.run(3)
    xs = [frame.wizards[player.game.me].x for frame in player.frames[first:]]
    assert max(after - before for before, after in pairwise(xs)) < 0.7
    assert xs[-1] == pytest.approx(player.wizard.x, abs=0.02)


def test_others_move_evenly_though_snapshots_come_unevenly():
    network, watcher = settled(round_trip_s=0.1, jitter_s=0.04)
    walker = network.join()
    walker.wizard.place(5, 5)
    walker.intent = Input.of((1, 0))
    network.run(4)
    steps = [drawn(watcher, walker, back).x - drawn(watcher, walker, back + 1).x for back in range(1, 150)]
    assert steps == pytest.approx([4 / 60] * len(steps), rel=0.25)


def test_a_blink_is_not_drawn_on_its_way():
    network, watcher = settled()
    jumper = network.join()
    jumper.wizard.place(20, 5)
    network.run(1)
    jumper.intent = Input.of(aim=(4, 0), buttons=0b10)
    network.run(0.5)
    assert {round(drawn(watcher, jumper, back).x, 1) for back in range(1, 40)} == {20, 24}


@pytest.mark.parametrize(("steps_at_tiles", "is_hit"), [(4.0, False), (1.2, True)])
def test_a_dodge_on_screen_is_a_dodge(steps_at_tiles, is_hit):
    network, dodger = settled(**FAR)
    shooter = network.join()
    shooter.wizard.place(23.5, 15.5)
    shooter.intent = Input.of(aim=(-1, 0), buttons=1)
    network.run_until(
        lambda: any(math.dist(bolt[4:6], (10, 15.5)) < steps_at_tiles for bolt in dodger.frames[-1].entities)
    )
    dodger.intent = Input.of((0, 1))
    network.run(0.8)
    assert (dodger.wizard.health < 100) == is_hit


def test_belts_and_teleporters_are_predicted_exactly():
    ways = {"conveyors": [(12, 10, 6, 10, "up", 3)], "teleporters": [(20, y, 40, y) for y in range(9, 17)]}
    network = Network([arena(**ways)])
    player = network.join(Weather(**FAR))
    player.wizard.place(10.03, 15.5)
    network.run(2)
    player.intent, misses, ahead = Input.of((1, 0)), [], False
    for _ in range(100):
        network.run(1 / 30)
        misses.append(player.game.prediction.last_miss_tiles)
        ahead |= drawn(player).x > 35 > player.wizard.x
    assert (max(misses) < 0.02, ahead, player.wizard.y < 13) == (True, True, True)


def test_a_snapshot_that_was_foreseen_costs_no_replay():
    network, player = settled(**FAR)
    player.intent = Input.of((1, 0.5))
    world = player.game.prediction.world
    with mock.patch.object(world, "step", wraps=world.step) as step:
        network.run(1)
    assert step.call_count == pytest.approx(60, abs=3)


SURPRISES = {
    "a nudge": lambda wizard, tick: wizard.place(wizard.x + 0.004, wizard.y),
    "a push": lambda wizard, tick: wizard.add_push(NOBODY, 0.1, 0, 0.5),
    "a cooldown": lambda wizard, tick: wizard.ready_ticks.__setitem__(0, tick + 600),
    "a status": lambda wizard, tick: wizard.statuses.update({Status.ANCHORED: tick + 600}),
    "a wound": lambda wizard, tick: setattr(wizard, "health", 40),
}


@pytest.mark.parametrize("surprise", SURPRISES)
def test_what_only_the_server_knew_is_taken_up_however_small(surprise):
    network, player = settled(**FAR)
    real, world = player.wizard, network.room.match.world
    SURPRISES[surprise](real, world.tick)
    network.run(0.2)
    predicted = player.game.prediction.wizard(real.id)
    assert predicted.x == pytest.approx(real.x, abs=0.05 if real.pushes else 0.001)
    assert (len(predicted.pushes), predicted.statuses) == (len(real.pushes), real.statuses)
    assert (predicted.ready_ticks[0] > world.tick + 60) == (real.ready_ticks[0] > world.tick + 60)
    assert predicted.health == pytest.approx(real.health, abs=0.5)


def test_no_spell_is_drawn_past_a_wall_wherever_it_flies():
    rng = Random(0)
    world = World(arena(), BOOK, predicting=True)
    flights, terrain, bolt = Flights(BOOK, world), world.terrain, BOOK.spell("firebolt").code
    stopped = 0
    for number in range(12):
        terrain.edit(rng.choice((0, rng.randrange(terrain.width))), rng.randrange(terrain.height), Tile.WALL)
        places = [(rng.uniform(-14, terrain.width + 14), rng.uniform(-14, terrain.height + 14)) for _ in range(250)]
        rows = [
            EntityRow(it, bolt, 0, Form.FLYING, *place, rng.uniform(-30, 30), rng.uniform(-30, 30), 0)
            for it, place in enumerate(places)
        ]
        flights.add(Snapshot(0, 0, 0, {}, [], [], {}, 0, [], 0), 0, [0])
        flights.add(Snapshot(0, 0, 0, {}, rows, [], {}, 0, [], 0), 0, [0])
        lead_ticks = 2 * number + 2
        for row, shown in zip(rows, flights.rows(lead_ticks, 0, {}), strict=True):
            dx, dy = row.vx * lead_ticks * TICK_S, row.vy * lead_ticks * TICK_S
            wall = terrain.first_wall(row.x, row.y, dx, dy)
            share, stopped = wall.share if wall else 1, stopped + bool(wall)
            assert (shown.x, shown.y) == pytest.approx((row.x + dx * share, row.y + dy * share))
    assert stopped > 20
