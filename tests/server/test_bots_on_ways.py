"""Bots among conveyors and teleporters."""

import math
from random import Random

import pytest

from maps.features import Conveyor, Teleporter
from maps.tiles import Tile
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from server.match.rules import BotGoal
from shared.sim.events import Teleported
from shared.sim.terrain import ALL_GONE
from shared.sim.units import TICK_S
from tests.duels import arena, region
from tests.matches import new_match

GULF = region(20, 30, Tile.LAVA)


def errand(start, goal, paint=None, level="normal", **fields):
    """Gives the seconds that it took, and how many teleporters. It has no spells, and must come to no harm."""
    match = new_match(people=1, bots=1, arenas=[arena(paint=paint, spawns=[(0, 0), (0, 29)], **fields)])
    wizard, bot = match.world.wizards[1], Bot(match.seats[1], SKILLS[level], Random(0), shops=False)
    match.referee.bot_goal = lambda seat: BotGoal(goal)
    wizard.learn([])
    wizard.place(*start)
    flashes = 0
    for tick in range(20 * 60):
        flashes += sum(isinstance(event, Teleported) for event in match.step({1: bot.next_input(match)}))
        if math.dist((wizard.x, wizard.y), goal) < 0.7:
            assert wizard.health == 100
            return tick * TICK_S, flashes // 2
    pytest.fail(f"it got no further than {wizard.x:.1f}, {wizard.y:.1f}")


@pytest.mark.parametrize("level", SKILLS)
def test_it_takes_a_teleporter_that_is_a_short_cut_even_away_from_its_goal(level):
    seconds, hops = errand((10.5, 15.5), (50.5, 15.5), level=level, teleporters=[Teleporter(6, 18, 47, 12)])
    assert (seconds < 4, hops) == (True, 1)


def test_it_takes_two_in_a_row_over_lava():
    pairs = [Teleporter(5, 5, 33, 25), Teleporter(33, 5, 52, 20)]
    assert errand((10.5, 15.5), (55.5, 15.5), GULF | region(36, 48, Tile.LAVA), teleporters=pairs)[1] == 2


@pytest.mark.parametrize("level", SKILLS)
def test_it_walks_round_a_pad_that_leads_the_wrong_way(level):
    assert errand((5.5, 15.5), (16.5, 15.5), level=level, teleporters=[Teleporter(10, 15, 50, 5)])[1] == 0


def test_it_steps_off_a_pad_to_go_back_through_it():
    seconds, hops = errand((40.5, 15.5), (5.5, 10.5), GULF, teleporters=[Teleporter(5, 15, 40, 15)])
    assert (seconds < 4, hops) == (True, 1)


def test_it_rides_a_belt_that_helps_and_shuns_one_that_does_not():
    belts = [Conveyor(5, 15, 30, 1, "left", 3), Conveyor(5, 16, 30, 2, "right", 6)]
    assert errand((5.5, 15.5), (35.5, 15.5), conveyors=belts)[0] < 4.5  # On foot it is 7.5 s.


@pytest.mark.parametrize("level", SKILLS)
def test_it_leans_against_a_belt_that_runs_into_lava(level):
    shore = {(x, y): Tile.LAVA for x in range(60) for y in range(10, 14)}
    errand((5.5, 15.5), (20.5, 15.5), shore, level, conveyors=[Conveyor(8, 14, 8, 16, "up", 3)])


def test_it_leaves_a_crumbling_island_by_its_teleporter_in_time():
    apart = arena(30, 9, region(8, 20, Tile.VOID, 9), teleporters=[Teleporter(26, 4, 5, 4)], heart=(2, 4))
    match = new_match(people=0, bots=1, arenas=[apart])
    wizard, bot = match.world.wizards[0], Bot(match.seats[0], SKILLS["easy"], Random(0), shops=False)
    wizard.learn([])
    wizard.place(21.5, 2.5)
    match.referee.bot_goal = lambda seat: BotGoal((21.5, 2.5))
    for tick in range(10 * 60):
        match.world.terrain.shrink_to(ALL_GONE * tick // (16 * 60))
        match.step({0: bot.next_input(match)})
    assert (wizard.x < 8, wizard.health, match.world.teleporters.pads) == (True, 100, [])
