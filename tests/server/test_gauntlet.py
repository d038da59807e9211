from random import Random

import pytest

from maps import catalog
from maps.tiles import GROUND
from server.hosted_maps.hosted_map import host_maps
from server.match.modes.gauntlet import BOSS_SIZES, WAVES
from server.match.policy import Policy
from server.rivals.rival import by_name
from server.tools.simulate import Simulation
from shared.wire import messages
from shared.wire.holder import Holder
from tests.matches import kill, new_match, run, run_to, sit
from tests.seeded_network import Network
from tests.server.test_comings_and_goings import Crowd, Line


def new_run(people=1, day="2031-01-01", **more):
    match = new_match(people, mode="gauntlet", policy={"today": lambda: day}, **more)
    run_to(match, "shop")
    run(match, 0.2)
    return match


def party(match):
    return [seat for seat in match.seating.players if not seat.extra]


def play_wave(match, *, win=True):
    """Through to the next shop, or the podium."""
    run_to(match, "fight")
    while match.phase == "fight":
        losers = match.seating.extras if win else party(match)
        kill(match, *(seat.id for seat in losers if seat.id in match.world.wizards))
    verdict = match.referee.display().verdict
    match.round.ticks_left = 1
    run(match, 0.2)
    return verdict


def wave_and_lives(match):
    display = match.referee.display()
    return display.heading, display.meters[0].value


def line_up(match):
    return [(seat.name, [spell.code for spell in seat.spells], seat.charms) for seat in match.seating.extras]


@pytest.mark.parametrize("people", [1, 4])
def test_ten_waves_with_a_shop_and_a_charm_between_and_giants_in_the_fifth_and_the_last(people):
    match, giants, met = new_run(people), [], set()
    for number, wave in enumerate(WAVES, start=1):
        assert (match.phase, *wave_and_lives(match)) == ("shop", f"Wave {number} of 10", 3)
        assert len(match.seating.extras) == wave.rivals[people - 1] + bool(wave.boss)
        assert [len(seat.charms) + bool(seat.offer) for seat in party(match)] == [number - 1] * people
        assert {seat.team for seat in party(match)}.isdisjoint(seat.team for seat in match.seating.extras)
        giants += [number for seat in match.seating.extras if match.world.wizards[seat.id].stats.size >= 2.4]
        met |= {seat.name for seat in match.seating.extras}
        play_wave(match)
    assert giants == [5, 10]
    assert len(met) == 14
    assert (match.phase, match.winners) == ("podium", party(match))
    assert match.referee.display().verdict == "You have run the Gauntlet!"
    assert match.referee.mode.bests(match.seats[0])["waves_cleared"] == 10


def test_a_lost_wave_costs_a_life_and_is_met_again_and_the_third_ends_the_run():
    match = new_run(2)
    play_wave(match)
    rivals = line_up(match)
    assert play_wave(match, win=False) == "Wave 2 lost: 2 lives left"
    assert (wave_and_lives(match), line_up(match)) == (("Wave 2 of 10", 2), rivals)
    assert not match.seats[0].offer
    play_wave(match, win=False)
    assert play_wave(match) == "Wave 2 cleared"
    assert play_wave(match, win=False) == "The run is over: 2 waves cleared"
    assert (match.phase, match.winners) == ("podium", match.seating.extras)
    run_to(match, "shop")
    assert wave_and_lives(match) == ("Wave 1 of 10", 3)


def test_one_survivor_clears_the_wave_for_all_and_so_does_falling_together():
    match = new_run(2)
    run_to(match, "fight")
    kill(match, 0)
    assert play_wave(match) == "Wave 1 cleared"
    run_to(match, "fight")
    kill(match, *match.world.wizards)
    assert match.referee.display().verdict == "Wave 2 cleared"


def test_outlasting_the_clock_loses_the_wave():
    match = new_run()
    run_to(match, "fight")
    match.round.ticks_left = 1
    run(match, 0.1)
    assert wave_and_lives(match) == ("Wave 1 of 10", 2)


def test_a_boss_comes_back_smaller_and_on_ground_until_its_last_life():
    match = new_run()
    for _ in range(4):
        play_wave(match)
    run_to(match, "fight")
    (boss,), sizes = match.seating.extras, []
    while match.phase == "fight":
        wizard = match.world.wizards[boss.id]
        assert wizard.ground in GROUND
        sizes.append((wizard.stats.size, match.referee.display().meters[1].value))
        kill(match, boss.id)
        run(match, 2.6)
    assert sizes == list(zip(BOSS_SIZES, (3, 2, 1), strict=True))


def test_the_day_decides_the_run_whatever_else_is_left_to_chance():
    def story(**how):
        match, seen = new_run(**how), []
        for _ in range(4):
            seen.append((line_up(match), match.seats[0].offer, match.world.wizards[0].x))
            play_wave(match)
        return seen

    assert story(seed=1) == story(seed=2) != story(seed=1, day="2031-01-02")


def test_a_run_that_passes_midnight_keeps_its_day():
    days = ["2031-01-01"]
    match, usual = new_match(1, mode="gauntlet", policy={"today": lambda: days[-1]}), new_run()
    run_to(match, "shop")
    days.append("2031-01-02")
    play_wave(match)
    play_wave(usual)
    assert line_up(match) == line_up(usual)


def test_sitting_out_the_shop_brings_no_fewer_rivals():
    match = new_run(4)
    for seat in party(match)[1:]:
        match.sides.set_watching(seat, True)
    play_wave(match)
    assert len(match.seating.extras) == WAVES[1].rivals[0]
    run_to(match, "countdown")
    for seat in match.seating.people:
        match.sides.set_watching(seat, False)
    run(match, 0.1)
    match.remove_seat(match.seats[3])
    run_to(match, "fight")
    assert len(match.seating.extras) == WAVES[1].rivals[3]


def test_only_someone_who_played_every_wave_has_it_for_their_record():
    match = new_run(2)
    play_wave(match)
    match.sides.set_watching(match.seats[1], True)
    late = sit(match)
    assert late.gold == match.seats[0].earned
    play_wave(match)
    match.sides.set_watching(match.seats[1], False)
    run_to(match, "fight")
    kill(match, *(seat.id for seat in match.seating.extras))
    assert [match.referee.mode.bests(seat).get("waves_cleared") for seat in party(match)] == [3, None, None]


class Listener(Line):
    def __init__(self):
        super().__init__()
        self.heard = ""

    def send(self, message):
        self.heard += str(message)


def crowd_of(people, mode, spare_bots=16, bots=0):
    crowd = Crowd(mode, Random(0), spare_bots, Listener)
    crowd.room.configure(messages.RoomSettings(map="A", mode=mode, bots=bots))
    for _ in range(people - 1):
        crowd.join()
    return crowd


@pytest.mark.parametrize("first_mode", ["gauntlet", "rounds"])
def test_a_fifth_person_is_told_to_watch_and_gets_the_first_free_place(first_mode):
    crowd = crowd_of(6, first_mode)
    crowd.room.configure(messages.RoomSettings(map="A", mode="gauntlet"))
    first, *_, fifth, sixth = people = crowd.match.seating.people
    crowd.ask(sixth, messages.SetWatching(watching=False))
    assert [seat.holder.plays for seat in people] == [True] * 4 + [False] * 2
    assert ["until a place is free" in crowd.lines[seat].heard for seat in people] == [False] * 4 + [True] * 2
    crowd.leave(first)
    assert (fifth.holder, sixth.holder) == (Holder.PERSON, Holder.WATCHER)
    crowd.room.configure(messages.RoomSettings(map="A", mode="rounds"))
    assert sixth.id in crowd.match.world.wizards


def test_the_room_keeps_seats_for_the_rivals():
    crowd = crowd_of(1, "rounds", bots=16)
    crowd.room.configure(messages.RoomSettings(map="A", mode="gauntlet", bots=16))
    assert len(party(crowd.match)) == 4
    for _ in range(7):
        assert not crowd.room.is_full
        crowd.join()
    assert crowd.room.is_full


@pytest.mark.parametrize("first_mode", ["gauntlet", "rounds"])
def test_allies_leave_every_rival_its_name_and_are_rivals_again_in_another_mode(first_mode):
    network = Network(settings={"mode": first_mode, "bots": 4})
    network.join()
    room, match, met = network.room, network.room.match, set()
    room.configure(match.settings.model_copy(update={"mode": "gauntlet"}))
    run_to(match, "shop")
    for _ in range(3):
        run(match, 0.2)
        met |= {seat.name for seat in match.seating.extras}
        play_wave(match)
    assert len(party(match)) == 4
    assert len(met) >= 9
    assert met <= by_name().keys()
    room.configure(match.settings.model_copy(update={"mode": "rounds"}))
    assert len({bot.seat.name for bot in room.roster.bots.values()} & by_name().keys()) == 3


@pytest.mark.parametrize(("people", "spare_bots", "why"), [(9, 16, "at most 8 people"), (1, 7, "too few bots")])
def test_a_room_that_cannot_hold_the_rivals_is_told_why(people, spare_bots, why):
    crowd = crowd_of(people, "rounds", spare_bots)
    crowd.room.configure(messages.RoomSettings(map="A", mode="gauntlet"))
    assert crowd.match.settings.mode == "rounds"
    assert why in crowd.lines[crowd.match.seats[0]].heard


def test_simulate_reports_the_waves():
    simulation = Simulation(Policy(host_maps([catalog.playable("brink")])), "gauntlet", ["easy"], seed=0)
    simulation.play_match()
    report = simulation.report()
    (reached,), (cleared,) = report["waves_reached"], report["waves_cleared"]
    assert reached == cleared + 1 < 5
    assert len(report["round_seconds"]) == cleared + 3
