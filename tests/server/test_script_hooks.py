"""A script answers the same hooks as a mode, and shows things as one does."""

import pytest

from server.scripting import budget
from shared.sim.inputs import Input
from shared.wire.display import MAX_METERS, Area, Marker, Meter
from tests.duels import BOOK, arena
from tests.matches import kill, run, run_to, scores
from tests.scripted import POOL, scripted
from tests.seeded_network import Network


@pytest.fixture(autouse=True)
def _time_stands_still(monkeypatch):
    monkeypatch.setattr(budget.time, "thread_time", lambda: 0.0)


def test_it_hears_of_casts_and_hits():
    match = scripted("""
        function on_cast(wizard, spell) print(wizard.id, spell) end
        function on_hit(wizard, by, damage) print(wizard.id, by.id, damage) end""")
    run(match, 2.1)
    match.world.wizards[0].place(5, 5)
    match.world.wizards[1].place(9, 5)
    match.step({0: Input.of(aim=(1, 0), buttons=1)})
    run(match, 0.5)
    assert match.outbox.announcements == ["0 firebolt", f"1 0 {BOOK.spell('firebolt').damage:.0f}"]


def test_it_chooses_where_and_when_wizards_enter():
    match = scripted(
        """
        function choose_spawn(wizard) if wizard.id == 0 then return 7, 1e9 end end
        function choose_return(wizard) if wizard.id == 0 then return 1 end end""",
        people=3,
    )
    run_to(match, "fight")
    assert (match.world.wizards[0].x, match.world.wizards[0].y) == (7.5, 29.5)
    kill(match, 0, 1)
    assert match.phase == "fight"
    run(match, 1.1)
    assert {wizard.id: wizard.x for wizard in match.world.wizards.values()} == {0: 7.5, 2: match.world.wizards[2].x}


def test_it_ends_a_round_with_a_winner_and_the_mode_rewards_them():
    match = scripted("function choose_winner() return game.wizards('pool')[1] end", people=4, mode="teams")
    run_to(match, "fight")
    run(match, 1)
    match.world.wizards[3].place(10.5, 10.5)
    match.step({})
    assert (match.phase, scores(match)) == ("aftermath", [0, 2, 0, 2])


def test_it_gives_bots_a_goal():
    match = scripted("function choose_bot_goal(wizard) return 3, 4, 2, 0 end")
    assert match.referee.bot_goal(match.seats[1])[:3] == ((3.5, 4.5), 2, 0)


@pytest.mark.parametrize("answer", ["'here', 2", "1", "0/0, 1", "{}, 1"])
def test_a_bad_answer_switches_the_script_off_and_names_the_hook(answer):
    (complaint,) = scripted(f"function choose_spawn() return {answer} end").outbox.announcements
    assert "choose_spawn must return a number" in complaint


@pytest.mark.parametrize("hook", ["choose_spawn", "choose_return", "choose_winner", "choose_bot_goal"])
def test_each_question_is_on_the_budget(hook):
    match = scripted(f"function {hook}() while true do end end", people=3)
    run_to(match, "fight")
    match.referee.bot_goal(match.seats[1])
    kill(match, 0)
    (complaint,) = match.outbox.announcements
    assert "200,000 steps" in complaint


def test_a_variable_that_has_a_hooks_name_is_left_alone():
    match = scripted("on_hit, on_cast, choose_winner = 1, 2, {}")
    run_to(match, "fight")
    match.step({0: Input.of(aim=(1, 0), buttons=1)})
    assert (match.phase, match.outbox.announcements) == ("fight", [])


def test_it_shows_and_hides_markers_zones_meters_and_text():
    match = scripted("""
        function init()
            game.show_rules('Swim.') game.show_line('Go!') game.highlight('Splash', 1)
            game.show_marker(1, 'It') game.show_zone('pool', 'Pool', 0) game.show_meter('Depth', 3, 10)
        end
        function think() game.show_line(nil) game.show_marker(1) game.show_zone('pool') game.show_meter('Depth') end""")
    run_to(match, "shop")
    shown = match.referee.display()
    assert (shown.rules, shown.line, shown.markers) == ("Swim.", "Go!", (Marker("wizard", 1, "It"),))
    assert (shown.areas[1], shown.meters) == (Area(11, 10, 3, 1, "Pool", 0), (Meter(3, 10, "Depth"),))
    assert [(highlight.title, highlight.side) for highlight in match.outbox.highlights][-1] == ("Splash", 1)
    run_to(match, "fight")
    match.step({})
    assert match.referee.display() == type(shown)(rules="Swim.")


def test_whatever_it_shows_reaches_players_as_short_plain_text_ten_times_a_second_at_most():
    script = r"""
        long = ('\27[2J\255é'):rep(900)
        function think(tick)
            game.show_rules(long) game.show_line(tick .. long) game.highlight(long, 99) game.show_zone('pool', long, -1)
            game.show_marker(tick % 40 - 9, long) game.show_meter(tick .. long, -1e9, 0) game.show_meter('1', 1e9, 1e9)
        end"""
    network = Network([arena(script=script, zones=POOL)])
    player, states = network.join(), set()
    network.every(1 / 60, lambda: states.add(player.game.room.display.line))
    network.run(3)
    display = player.game.room.display
    assert (player.link.ended, len(display.meters), display.line.isprintable()) == (None, MAX_METERS, True)
    assert 25 <= len(states) <= 31
    assert len([highlight for frame in player.frames for highlight in frame.highlights]) <= 6


def test_watching_for_a_moment_does_not_cut_short_the_wait_that_it_chose():
    match = scripted("function choose_return() return 20 end", people=3, mode="deathmatch")
    run_to(match, "fight")
    kill(match, 0)
    for watching in (True, False):
        match.sides.set_watching(match.seats[0], watching)
    run(match, 19)
    assert 0 not in match.world.wizards


def test_its_spawns_hold_whenever_the_mode_lines_everyone_up():
    match = scripted("function choose_spawn(wizard) return 7 + wizard.id, 7 end")
    run_to(match, "fight")
    match.island.line_up(match.seating.players)
    match.step({})
    assert [match.world.wizards[number].x for number in (0, 1)] == [7.5, 8.5]


def test_many_bots_take_turns_to_ask_for_their_goals():
    match = scripted(
        "asked = 0 function choose_bot_goal() asked = asked + 1 return asked % 30, asked // 30 end", people=16
    )
    for _ in range(60):
        match.step({})
        spots = [match.referee.bot_goal(seat).spot for seat in match.seats.values()]
    counts = sorted(int(x) + 30 * int(y) for x, y in spots)
    assert (counts[-1] < 2 * 60, counts[-1] - counts[0] < 40) == (True, True)
