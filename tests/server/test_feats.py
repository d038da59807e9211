"""What the server tells each person to put in their record."""

from collections import Counter, defaultdict

import pytest

from maps.tiles import Tile
from server.rooms.feats import FeatWatch
from shared.sim.inputs import Input
from shared.sim.units import ticks
from tests.duels import arena, region
from tests.matches import new_match, sit


class Watched:
    def __init__(self, people=2, bots=0, phase="fight", **more):
        self.match = new_match(people, bots, [arena(paint=region(20, 24, Tile.LAVA), shrink_seconds=0)], **more)
        self.watch, self.told = FeatWatch(self.match), defaultdict(Counter)
        self.run_to(phase)

    def run(self, seconds, inputs=None):
        for _ in range(ticks(seconds)):
            for seat, feats in self.watch.after_step(self.match.step(inputs or {})).items():
                self.told[seat.id].update(feats.counts | feats.casts)
                self.told[seat.id] |= Counter(feats.bests)

    def run_to(self, phase):
        while self.match.phase != phase:
            for seat in self.match.seats.values():
                seat.ready = True
            self.run(1 / 60)

    def kill(self, victim, by):
        wizard = self.match.world.wizards[victim]
        wizard.health, wizard.last_foe, wizard.last_foe_tick = 0, by, self.match.world.tick
        self.run(0.5)


def test_a_match_gives_each_person_their_own_figures():
    game = Watched(rounds=1)
    game.run(0.1, {0: Input.of(aim=(0, 1), buttons=1)})
    game.kill(1, by=0)
    game.run_to("podium")
    assert game.told == {
        0: {"matches": 1, "wins": 1, "kills": 1, "knockouts": 1, "kills_at_once": 1, "firebolt": 1},
        1: {"matches": 1},
    }
    game.run_to("warmup")
    game.run_to("fight")
    assert game.told[1] == {"matches": 2}


def test_a_match_of_several_rounds_counts_once_and_from_its_first_moment():
    game = Watched()
    assert game.told[0] == {"matches": 1}
    game.kill(0, by=1)
    game.run_to("fight")
    assert game.told[0] == {"matches": 1}


@pytest.mark.parametrize(("gap_s", "at_once"), [(2, 2), (4, 1)])
def test_kills_at_once_and_after_death(gap_s, at_once):
    game = Watched(people=5)
    game.kill(1, by=0)
    game.kill(0, by=4)
    game.run(gap_s - 1)
    game.kill(2, by=0)
    assert (game.told[0]["kills_at_once"], game.told[0]["kills_when_dead"]) == (at_once, 1)


@pytest.mark.parametrize(
    ("foes", "health", "figures"), [(3, 100, {"unhurt_wins"}), (2, 100, set()), (3, 50, set()), (1, 9, {"narrow_wins"})]
)
def test_how_a_round_was_won(foes, health, figures):
    game = Watched(people=1, bots=foes)
    game.match.world.wizards[0].health = health
    for foe in range(1, foes + 1):
        game.kill(foe, by=0)
    assert game.told[0].keys() & {"unhurt_wins", "narrow_wins"} == figures
    assert list(game.told) == [0]


def test_a_winner_who_died_and_was_stood_up_again_did_not_win_unhurt():
    game = Watched(people=4)
    for wizard in game.match.world.wizards.values():
        wizard.health = 0
    game.run(0.5)
    assert game.match.winners
    assert all(told == {"matches": 1} for told in game.told.values())


@pytest.mark.parametrize(("seconds", "swims"), [(2, 0), (3.5, 1)])
def test_a_long_swim(seconds, swims):
    game = Watched()
    wizard = game.match.world.wizards[0]
    wizard.place(22, 15)
    game.run(seconds)
    wizard.place(10, 15)
    game.run(1)
    assert game.told[0]["long_swims"] == swims


@pytest.mark.parametrize(
    ("phase", "policy"), [("warmup", {}), ("fight", {"dummies": True}), ("fight", {"quick_start": True})]
)
def test_the_warm_up_practice_and_playtests_do_not_count(phase, policy):
    game = Watched(phase=phase, policy=policy)
    game.run(0.1, {0: Input.of(aim=(0, 1), buttons=1)})
    game.kill(1, by=0)
    assert not game.told


def test_what_a_stand_in_does_is_not_counted_and_what_came_before_is_told_on_return():
    game = Watched(people=4)
    game.run(0.1, {0: Input.of(aim=(0, 1), buttons=1)})
    game.match.set_away(game.match.seats[0], True)
    game.kill(1, by=0)
    game.match.set_away(game.match.seats[0], False)
    game.kill(2, by=0)
    assert (game.told[0]["kills"], game.told[0]["firebolt"]) == (1, 1)


def test_joining_the_winners_near_the_end_is_no_win():
    game = Watched(people=3, mode="crown", teams=2)
    game.run(20)
    late = sit(game.match)
    game.run(5)
    game.match.round.award(late.team, 1)
    game.match.round.ticks_left = 1
    game.run_to("podium")
    assert {seat.id: game.told[seat.id]["wins"] for seat in game.match.winners} == {1: 1, late.id: 0}


def test_a_mode_adds_its_own_figures():
    game = Watched(people=1, mode="gauntlet")
    game.kill(game.match.seating.extras[0].id, by=0)
    assert game.told[0]["waves_cleared"] == 1
