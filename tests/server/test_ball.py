import pytest

from maps import catalog
from maps.features import Goal, Spawn
from maps.tiles import Tile
from server.hosted_maps.hosted_map import host_maps
from server.match.modes.ball import CHEERING_S, GOLDEN_GOAL_S, KICK_OFF_S
from server.match.policy import Policy
from server.tools.simulate import Simulation
from shared.sim.wizard import Status
from tests.duels import arena, region
from tests.matches import kill, new_match, run, run_to, scores

GOALS = (Goal(0, 12, 2, 6, "amber"), Goal(58, 12, 2, 6, "azure"))
SPAWNS = (Spawn(20, 5), Spawn(40, 5), Spawn(20, 25), Spawn(40, 25))
HEART = (30, 15)


def kicked_off(people=2, paint=None):
    match = new_match(people, arenas=[arena(paint=paint, goals=GOALS, spawns=SPAWNS)], mode="ball")
    run_to(match, "fight")
    return match


def ball_of(match):
    (ball,) = match.world.things
    return ball


def put_in(match, x, by=None):
    ball = ball_of(match)
    ball.place(x, 15)
    if by is not None:
        ball.owner = by
    match.step({})


def test_a_goal_counts_once_and_is_followed_by_a_kick_off():
    match = kicked_off()
    match.world.wizards[0].place(50, 20)
    put_in(match, 59, by=0)
    run(match, CHEERING_S)
    (goal,) = match.outbox.highlights
    assert (goal.title, goal.detail, goal.side) == ("Goal!", "Scored by Wizard 0 for Amber", 0)
    assert (match.round.scores.of_teams, scores(match)) == ([1, 0], [1, 0])
    amber, azure = match.world.wizards[0], match.world.wizards[1]
    assert ((ball_of(match).x, ball_of(match).y), amber.x < 30 < azure.x) == (HEART, True)
    assert Status.HELD in amber.statuses
    run(match, KICK_OFF_S + 0.1)
    assert not amber.statuses


@pytest.mark.parametrize(
    ("later_s", "tallies", "words"), [(1, [1, 0], "Scored by Wizard 0"), (4, [0, 0], "An own goal")]
)
def test_a_deflection_is_the_attackers_goal_and_an_own_goal_is_nobodys(later_s, tallies, words):
    match = kicked_off()
    put_in(match, 50, by=0)
    put_in(match, 55, by=1)
    run(match, later_s)
    put_in(match, 59)
    assert (match.round.scores.of_teams, scores(match)) == ([1, 0], tallies)
    assert match.outbox.highlights[0].detail.startswith(words)


def test_the_first_team_to_five_wins_and_kills_score_nothing():
    match = kicked_off(people=4)
    kill(match, 1, by=0)
    for _ in range(5):
        assert match.phase == "fight"
        put_in(match, 1)
        run(match, CHEERING_S)
    run_to(match, "podium")
    assert (match.round.scores.of_teams, [seat.id for seat in match.winners]) == ([0, 5], [1, 3])


def test_the_lead_wins_after_five_minutes():
    match = kicked_off()
    put_in(match, 1)
    assert run_to(match, "aftermath") == pytest.approx(300, abs=0.1)
    assert match.winners == [match.seats[1]]


@pytest.mark.parametrize("scored", [True, False])
def test_a_level_match_goes_to_a_golden_goal_and_in_the_end_to_a_tie(scored):
    match = kicked_off()
    match.round.ticks_left = 30
    run(match, 5)
    assert (match.phase, match.referee.display().line) == ("fight", "Golden goal: the next one wins")
    if scored:
        put_in(match, 59)
    assert run_to(match, "aftermath") == pytest.approx(CHEERING_S if scored else GOLDEN_GOAL_S - 4.5, abs=0.1)
    assert [seat.id for seat in match.winners] == ([0] if scored else [0, 1])


def test_the_dead_return_in_their_own_half():
    match = kicked_off(people=4)
    for _ in range(3):
        for wizard in match.world.wizards.values():
            wizard.place(20 if wizard.id < 2 else 40, 5 + wizard.id)
        kill(match, 0, 3)
        run(match, 3.1)
        assert match.world.wizards[0].x < 30 < match.world.wizards[3].x


@pytest.mark.parametrize(("tile", "seconds"), [(Tile.VOID, 0.1), (Tile.LAVA, 0.1), (Tile.FLOOR, 15.1)])
def test_a_ball_that_is_lost_or_left_lying_returns_to_the_heart(tile, seconds):
    match = kicked_off(paint=region(10, 12, tile))
    put_in(match, 11)
    run(match, seconds)
    assert (ball_of(match).x, ball_of(match).y) == HEART


def test_a_smashed_wall_is_back_for_the_kick_off():
    match = kicked_off(paint={(10, 10): Tile.WALL})
    match.world.tile_changes.break_wall((10, 10), even_stone=True)
    put_in(match, 1)
    run(match, CHEERING_S)
    assert match.world.terrain.at(10, 10) == Tile.WALL


def test_the_warm_up_shows_the_goals_and_cheers_without_counting():
    match = new_match(arenas=[arena(goals=GOALS, spawns=SPAWNS)], mode="ball")
    put_in(match, 59)
    display = match.referee.display()
    assert [(area.x, area.side) for area in display.areas] == [(0, 0), (58, 1)]
    assert (len(match.outbox.highlights), match.round.scores.of_teams) == (1, [0, 0])


@pytest.mark.parametrize("name", ["pitch", "floe"])
def test_hard_bots_outscore_easy_ones(name):
    simulation = Simulation(Policy(host_maps([catalog.playable(name)])), "ball", ["hard", "easy"], seed=0)
    simulation.play_match()
    ((hard, easy),) = simulation.report()["scores"]
    assert hard == 5 > easy
