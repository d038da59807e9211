import pytest

from shared.sim.units import ticks
from tests.matches import new_match, run, run_to, sit


def test_a_person_alone_has_no_clock_until_someone_joins():
    match = new_match(people=1, bots=2)
    run_to(match, "shop")
    run(match, 60)
    assert (match.phase, match.round.ticks_left) == ("shop", None)
    sit(match)
    assert run_to(match, "countdown", ready=False) == pytest.approx(25, abs=0.1)


@pytest.mark.parametrize(("wakes_at_s", "open_s"), [(None, 5), (4, 14), (-1, 9)])
def test_someone_idle_holds_the_shop_only_long_enough_to_notice_it(wakes_at_s, open_s):
    match = new_match()
    run(match, 20)
    sleeper = match.seats[1]
    if wakes_at_s == -1:
        match.note_activity(sleeper)
        run(match, 1)
    run_to(match, "shop")
    match.set_ready(match.seats[0], True)
    while match.phase == "shop":
        if wakes_at_s and match.world.tick == ticks(wakes_at_s):
            match.note_activity(sleeper)
        match.step({})
    assert match.world.tick / 60 == pytest.approx(open_s, abs=0.1)


def test_someone_who_keeps_looking_gets_the_whole_clock():
    match = new_match()
    run_to(match, "shop")
    match.set_ready(match.seats[0], True)
    while match.phase == "shop":
        match.note_activity(match.seats[1])
        match.step({})
    assert match.world.tick / 60 == pytest.approx(25, abs=0.1)


def test_later_shops_are_shorter():
    match, seconds = new_match(), []
    for _ in range(4):
        run_to(match, "shop")
        seconds.append(run_to(match, "countdown", ready=False))
        run_to(match, "fight")
        match.world.wizards[0].health = 0
    assert seconds == pytest.approx([25, 20, 15, 15], abs=0.1)


def test_someone_who_only_watches_bots_shop_does_not_stop_the_clock():
    match = new_match(people=1, bots=2)
    match.sides.set_watching(match.seats[0], True)
    run_to(match, "shop")
    assert run_to(match, "countdown", ready=False) == pytest.approx(25, abs=0.1)
