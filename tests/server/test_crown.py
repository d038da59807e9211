import math

import pytest

from maps import catalog
from maps.tiles import Tile
from server.hosted_maps.hosted_map import host_maps
from server.match.policy import Policy
from server.tools.simulate import Simulation
from shared.sim.inputs import Input
from shared.sim.units import NOBODY, ticks
from tests.duels import BOOK, arena, region
from tests.matches import kill, new_match, run, run_to, scores

HEART = (30, 15)


def crowned(people=2, paint=None, **settings):
    match = new_match(people, arenas=[arena(paint=paint)], mode="crown", **settings)
    run_to(match, "fight")
    match.world.wizards[0].place(*HEART)
    match.step({})
    (crown,) = match.world.things
    return match, crown, match.world.wizards[0]


def test_whoever_touches_it_wears_it_scores_and_is_slowed():
    match, crown, wearer = crowned()
    for _ in range(ticks(3)):
        match.step({0: Input.of((1, 0))})
    assert (scores(match), crown.carrier, crown.x) == ([3, 0], 0, wearer.x)
    assert wearer.vx == pytest.approx(0.8 * BOOK.tuning.walk_tiles_per_s)
    assert match.referee.display().line == "Wearing the crown: Wizard 0"
    assert [highlight.title for highlight in match.outbox.highlights] == ["Crowned: Wizard 0"]


@pytest.mark.parametrize(
    ("key", "after_s", "kept"), [("firebolt", 2, False), ("frost", 2, True), ("firebolt", 0, True)]
)
def test_a_hard_hit_knocks_it_towards_the_attacker_once_the_grace_is_over(key, after_s, kept):
    match, crown, wearer = crowned()
    run(match, after_s)
    attacker, spell = match.world.wizards[1], BOOK.spell(key)
    attacker.place(22, 15)
    attacker.learn([spell])
    match.step({1: Input.of(aim=(1, 0), buttons=1 << spell.slot_index)})
    run(match, 3)
    assert (crown.carrier == 0, wearer.stats.speed < 1) == (kept, kept)
    assert kept or (crown.x < 28 and wearer.x > 33)


def test_a_friends_push_does_not_knock_it_off():
    match, crown, wearer = crowned(people=4, teams=2)
    run(match, 2)
    wearer.add_push(2, 20, 0, 2.2)
    run(match, 1)
    assert (crown.carrier, match.round.scores.of_teams) == (0, [3, 0])


@pytest.mark.parametrize(("x", "lies_at"), [(20, (20, 15)), (5, HEART)])
def test_the_dead_drop_it_and_from_lava_it_returns_to_the_heart(x, lies_at):
    match, crown, wearer = crowned(paint=region(4, 7, Tile.LAVA))
    wearer.place(x, 15)
    kill(match, 0)
    match.step({})
    assert crown.carrier == NOBODY
    assert math.dist((crown.x, crown.y), lies_at) < 0.01


def test_someone_who_leaves_drops_it_and_whoever_gets_their_id_does_not_wear_it():
    match, crown, _ = crowned(people=3)
    match.remove_seat(match.seats[0])
    run(match, 1)
    assert (crown.carrier, match.referee.display().line) == (NOBODY, "The crown is loose")


@pytest.mark.parametrize(("people", "target"), [(2, 60), (3, 45), (6, 30)])
def test_the_first_to_the_target_wins(people, target):
    match, _, _ = crowned(people)
    assert run_to(match, "aftermath") == pytest.approx(target, abs=0.1)
    run_to(match, "podium")
    assert match.winners == [match.seats[0]]


def test_bots_chase_it_and_the_hard_one_wins():
    simulation = Simulation(Policy(host_maps([catalog.playable("brink")])), "crown", ["hard", *["easy"] * 3], seed=0)
    simulation.play_match()
    ((hard, *easy),) = simulation.report()["scores"]
    assert hard == 30 > max(easy)
