"""The `adaptive` level. benchmarks/difficulty.py measures it over many matches."""

import itertools
from dataclasses import astuple
from random import Random

import pytest

from server.bots.skill import SKILLS, skill_at
from server.rooms.roster import Roster
from shared.sim.inputs import Input
from shared.sim.units import ticks
from tests.matches import kill, new_match
from tests.newcomers import camper, first_match, newcomer


class Table:
    """One person and three bots, none of whom goes anywhere."""

    def __init__(self, level="adaptive", walks=True, **settings):
        self.walks = walks
        self.match = new_match(people=0, bot_level=level, **settings)
        self.match.settings = self.match.settings.model_copy(update={"bots": 4})
        self.roster = Roster(self.match, Random(0))
        self.me = self.roster.seat_person("Ada", None)
        self.roster.fill_with_bots(16)
        self.run_to("fight")

    def step(self):
        self.me.ready = True
        to_and_fro = Input.of((self.walks * (-1) ** self.match.world.tick, 0))
        self.roster.after_step(self.match.step({self.me.id: to_and_fro}))

    def run_to(self, phase):
        while self.match.phase != phase:
            self.step()

    def play_round(self, *fallers):
        for faller in fallers:
            self.step()
            self.step()
            kill(self.match, faller)
        self.run_to("aftermath")
        self.run_to("fight")
        return self.reaction_s(1)

    def reaction_s(self, seat_id):
        return self.roster.bots[seat_id].skill.reaction_s


def test_the_grades_run_smoothly_through_the_three_levels():
    for grade, level in enumerate(("easy", "normal", "hard")):
        assert astuple(skill_at(grade)) == pytest.approx(astuple(SKILLS[level]))
    for one, next_one in itertools.pairwise(skill_at(tenths / 10) for tenths in range(-6, 21)):
        assert 0.85 < next_one.reaction_s / one.reaction_s < 1
        assert 0.85 < next_one.aim_error_degrees / one.aim_error_degrees < 1


def test_a_win_quickens_the_bots_and_a_loss_slows_them_the_more_the_earlier_it_came():
    first = Table().reaction_s(1)
    assert Table().play_round(1, 2, 3) < first < Table().play_round(2, 3, 0) < Table().play_round(0, 2, 3)


def test_losing_while_standing_still_earns_no_easier_bots():
    assert Table(walks=False).play_round(0, 2, 3) == Table().reaction_s(1)


def test_bots_never_get_better_than_hard():
    table = Table(rounds=11)
    assert [table.play_round(1, 2, 3) for _ in range(9)][-1] == pytest.approx(SKILLS["hard"].reaction_s)


def test_a_fixed_level_stays():
    assert Table("normal").play_round(1, 2, 3) == SKILLS["normal"].reaction_s


def test_a_persons_team_mate_does_not_adapt():
    table = Table(mode="teams")
    before = table.reaction_s(1), table.reaction_s(3)
    table.play_round(1, 2)
    assert table.reaction_s(1) < before[0]
    assert table.reaction_s(3) == before[1]


@pytest.mark.parametrize("scorer", [0, 1])
def test_in_a_match_of_one_round_it_follows_the_score(scorer):
    table = Table(mode="deathmatch")
    before = table.reaction_s(1)
    kill(table.match, 2, by=scorer)
    for _ in range(ticks(15)):
        table.step()
    assert table.reaction_s(1) < before if scorer == 0 else table.reaction_s(1) > before


def test_standing_at_the_heart_loses_the_first_match_and_a_newcomer_wins_rounds_in_it():
    assert not first_match(camper, seed=0).won_the_match
    assert first_match(newcomer, seed=0).rounds_won >= 1
