"""Capture the flag, the race and the tides: the rules of the bundled scripts, and bots that play them to win."""

import pytest

from maps import catalog
from maps.tiles import Tile
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from server.scripting import budget
from shared.sim import harm
from shared.sim.stats import PLAIN
from shared.sim.units import NOBODY
from shared.sim.wizard import Status
from tests.duels import BOOK
from tests.matches import kill, new_match, run, run_to, scores, sit
from tests.scripted import move

AMBER, AZURE = (5, 13), (39, 13)
GATES = [(41, 17), (35, 4), (23, 14), (11, 4), (4, 17), (19, 24)]


@pytest.fixture(autouse=True)
def _time_stands_still(monkeypatch):
    monkeypatch.setattr(budget.time, "thread_time", lambda: 0.0)


def fight_on(name, people=2, mode="custom"):
    match = new_match(people, arenas=[catalog.playable(name)], mode=mode)
    run_to(match, "fight")
    return match


def flags(match):
    """Amber's, then azure's: its carrier, or else its tile."""
    sides = {marker.id: marker.side for marker in match.referee.display().markers}
    marked = sorted((it for it in match.world.things if it.id in sides), key=lambda it: sides[it.id])
    return [(int(it.x), int(it.y)) if it.carrier == NOBODY else it.carrier for it in marked]


def test_a_flag_is_taken_and_scores_only_while_the_carrier_s_own_is_at_home():
    match = fight_on("banners")
    carrier = match.world.wizards[0]
    move(match, 0, *AZURE)
    move(match, 1, *AMBER)
    assert (flags(match), carrier.stats.speed, sum(map(bool, carrier.spells))) == ([1, 0], 0.9, 1)
    move(match, 1, 22, 15)
    move(match, 0, *AMBER)
    assert (scores(match), match.referee.display().ways[0].label) == ([0, 0], "Your flag is away")
    kill(match, 1)
    run(match, 1)
    move(match, 0, 22, 15)
    assert flags(match) == [AMBER, 0]
    move(match, 0, *AMBER)
    assert (scores(match), flags(match), carrier.stats, all(carrier.spells)) == ([1, 0], [AMBER, AZURE], PLAIN, True)
    for spot in AZURE, AMBER, AZURE, AMBER:
        move(match, 0, *spot)
    assert (match.phase, match.winners, match.script_errors) == ("aftermath", [match.seats[0]], [])


def test_a_few_hits_knock_a_flag_loose_and_it_goes_home_after_ten_seconds():
    match = fight_on("banners")
    carrier = match.world.wizards[0]
    move(match, 0, *AZURE)
    move(match, 0, 22, 15)
    for _ in range(3):
        assert flags(match)[1] == 0
        harm.hit(match.world, carrier, 1, BOOK.spell("firebolt").model_copy(update={"damage": 6}), 0, 0)
        match.step({})
    move(match, 0, 10, 13)
    run(match, 9.9)
    assert flags(match)[1] == (22, 15)
    run(match, 0.2)
    assert flags(match)[1] == AZURE


@pytest.mark.parametrize("spot", [(22, 9), (22, 0)], ids=["lava", "void"])
def test_a_flag_that_leaves_the_ground_goes_home(spot):
    match = fight_on("banners")
    move(match, 0, *AZURE)
    move(match, 0, *spot)
    run(match, 0.1)
    assert (flags(match), match.world.wizards[0].stats, match.script_errors) == ([AMBER, AZURE], PLAIN, [])


def test_a_carrier_who_leaves_hands_the_flag_to_no_newcomer():
    match = fight_on("banners", people=4)
    move(match, 0, *AZURE)
    move(match, 0, 22, 15)
    match.remove_seat(match.seats[0])
    sit(match)
    run(match, 3.2)
    assert (flags(match), match.referee.display().ways, match.script_errors) == ([AMBER, (22, 15)], (), [])


def test_gates_count_only_in_order_and_three_laps_win():
    match = fight_on("circuit")
    for gate in GATES[1], GATES[5], GATES[0], GATES[0]:
        move(match, 1, *gate)
    assert scores(match) == [0, 1]
    for gate in GATES[1:] + 2 * GATES:
        assert match.phase == "fight"
        move(match, 1, *gate)
    assert (match.phase, scores(match), match.winners) == ("aftermath", [0, 18], [match.seats[1]])


def test_a_racer_is_put_back_at_its_last_gate_and_one_who_trails_gets_a_third_spell():
    match = fight_on("circuit")
    for wizard, gate in (1, 0), (1, 1), (0, 0):
        move(match, wizard, *GATES[gate])
        run(match, 0.1)
    wizards = match.world.wizards
    assert [sum(map(bool, wizards[number].spells)) for number in (0, 1)] == [3, 2]
    assert {way.wizard: way.label for way in match.referee.display().ways} == {
        0: "Lap 1 of 3 · 2nd",
        1: "Lap 1 of 3 · 1st",
    }
    move(match, 0, 23, 20)
    kill(match, 1)
    run(match, 1.1)
    assert [(int(wizards[number].x), int(wizards[number].y)) for number in (0, 1)] == GATES[:2]


def test_a_newcomer_takes_over_no_racer_s_laps():
    match = fight_on("circuit", people=3)
    move(match, 2, *GATES[0])
    match.remove_seat(match.seats[2])
    sit(match)
    run(match, 3.2)
    assert (match.world.wizards[2].x < 19, match.script_errors) == (True, [])


@pytest.mark.parametrize("name", ["banners", "circuit"])
def test_sixteen_start_on_sound_ground_within_the_limits(name):
    match = fight_on(name, people=16)
    run(match, 0.2)
    assert [wizard.ground for wizard in match.world.wizards.values()] == [Tile.FLOOR] * 16
    assert (match.script_errors, any(Status.HELD in it.statuses for it in match.world.wizards.values())) == ([], False)


@pytest.mark.parametrize("name", ["banners", "circuit"])
def test_a_hard_bot_beats_an_easy_one_before_the_time_is_up(name):
    match = new_match(people=0, bots=2, arenas=[catalog.playable(name)], mode="custom")
    bots = [Bot(match.seats[number], SKILLS[level], match.rng) for number, level in enumerate(["easy", "hard"])]
    while match.phase != "aftermath":
        match.step({bot.seat.id: bot.next_input(match) for bot in bots})
    assert (match.winners, scores(match)[1] in (3, 18), match.script_errors) == ([match.seats[1]], True, [])


def test_two_pools_are_marked_then_boil_then_freeze_again():
    match = fight_on("tides", mode="deathmatch")
    pools, seen = [(10, 9), (22, 19), (22, 9)], []
    for seconds in 1, 1.5, 3.5, 6, 5:
        run(match, seconds)
        labels = {area.label for area in match.referee.display().areas}
        seen.append((*(Tile(match.world.terrain.at(*pool)).word for pool in pools), *labels))
    ice = ("ice",) * 3
    assert seen == [ice, (*ice, "Lava in 3"), ("lava", "lava", "ice"), ice, ("ice", "ice", "lava")]
