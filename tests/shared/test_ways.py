"""Conveyors and teleporters, in the simulation."""

import math

import pytest

from maps.features import Conveyor, Crate, Teleporter
from maps.tiles import Tile
from shared.sim.events import Teleported
from shared.sim.terrain import ALL_GONE
from shared.sim.things.bouncing import Bouncing
from shared.sim.wizard import Status
from tests.duels import BOOK, Duel, column, region

BELT = Conveyor(10, 12, 30, 7, "right", 3)
PAIR = Teleporter(10, 15, 40, 5)


def ball_in(duel, x, y=15.5):
    ball = BOOK.kind("ball", Bouncing).make(x, y)
    duel.world.add_thing(ball)
    return ball


@pytest.mark.parametrize(("walk", "speed"), [(0, 3), (1, 7), (-1, -1)])
def test_a_belt_adds_its_speed_to_a_walk(walk, speed):
    duel = Duel(conveyors=[BELT])
    wizard = duel.wizard(20)
    duel.walk(wizard, walk)
    duel.run(1)
    assert (wizard.x - 20, wizard.y) == pytest.approx((speed, 15.5), abs=0.13)


def test_of_two_belts_on_a_tile_the_later_counts():
    duel = Duel(conveyors=[BELT, Conveyor(20, 12, 1, 7, "up", 2)])
    wizard = duel.wizard(20.5)
    duel.run(1)
    assert (wizard.x, wizard.y) == pytest.approx((20.5, 13.5), abs=0.05)


def test_a_belt_runs_only_on_ground_and_carries_nobody_who_is_held():
    duel = Duel(region(30, 40, Tile.LAVA), conveyors=[BELT])
    held, burning = duel.wizard(20), duel.wizard(35)
    held.statuses[Status.HELD] = 1000
    duel.run(1)
    assert (held.x, burning.x) == (20, 35)


def test_no_belt_and_no_push_take_a_wizard_through_a_wall():
    duel = Duel(column(25), conveyors=[BELT._replace(speed=8)])
    wizard = duel.wizard(20)
    duel.push(wizard, wizard, 500)
    duel.run(1)
    assert wizard.x < 25


def test_a_belt_carries_crates_and_the_ball():
    duel = Duel(conveyors=[BELT], crates=[Crate(12, 13)])
    ball = ball_in(duel, 12.5, 17)
    duel.run(2)
    assert [it.x - 12.5 for it in (ball, duel.world.things[1])] == pytest.approx([5.5, 5.3], abs=0.5)


def test_a_wizard_comes_out_of_the_other_pad_still_sliding_and_stays_out():
    duel = Duel(teleporters=[PAIR])
    wizard = duel.wizard(8.5)
    duel.push(wizard, wizard, 5 * BOOK.tuning.push_decay_per_s)
    duel.run(4)
    assert (wizard.x, wizard.y) == pytest.approx((44.1, 5.5), abs=0.2)
    assert duel.seen(Teleported) == [Teleported(0, 10.5, 15.5), Teleported(0, 40.5, 5.5)]


@pytest.mark.parametrize("both_ways", [True, False])
def test_to_go_back_one_steps_off_and_on_again(both_ways):
    duel = Duel(teleporters=[PAIR._replace(both_ways=both_ways)])
    wizard = duel.wizard(9.5)
    for walk, seconds in (1, 0.15), (0, 1), (1, 0.3), (-1, 0.3):
        duel.walk(wizard, walk)
        duel.run(seconds)
    assert (wizard.x < 20, len(duel.seen(Teleported))) == (both_ways, 4 if both_ways else 2)


def test_a_blink_onto_a_pad_goes_through_and_a_bolt_flies_over():
    duel = Duel(teleporters=[PAIR])
    wizard, victim = duel.wizard(6.5), duel.wizard(14)
    duel.cast(wizard, "firebolt", victim)
    duel.run(1)
    duel.cast(wizard, "blink", (10.5, 15.5))
    assert (victim.health < 100, wizard.x, wizard.y) == (True, 40.5, 5.5)


def test_the_ball_and_a_crate_go_through():
    duel = Duel(conveyors=[Conveyor(3, 15, 8, 1, "right", 4)], teleporters=[PAIR], crates=[Crate(4, 15)])
    ball_in(duel, 8)
    duel.run(3)
    assert all(it.x > 40 for it in duel.world.things)
    assert len(duel.seen(Teleported)) == 4


def test_a_pair_stops_working_when_either_pad_crumbles_or_is_off_the_map():
    duel = Duel(teleporters=[Teleporter(29, 15, 2, 2, both_ways=False), Teleporter(29, 18, 99, 99)])
    assert len(duel.world.teleporters.pads) == 1
    duel.world.terrain.shrink_to(ALL_GONE // 2)
    wizard = duel.wizard(28)
    duel.walk(wizard, 1)
    duel.run(1)
    assert (duel.world.teleporters.pads, math.dist((wizard.x, wizard.y), (32, 15.5)) < 0.1) == ([], True)


def test_a_map_without_them_has_nothing_to_step():
    assert (Duel().world.conveyors, Duel().world.teleporters) == (None, None)
