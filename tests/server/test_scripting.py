"""What a script sees and does."""

import math
import re
import subprocess
import sys
from pathlib import Path

import pytest

from maps import catalog
from maps.tiles import Tile
from server.scripting import budget
from shared.sim.events import TileChanged
from shared.sim.units import TOP_SPEED_TILES_PER_S
from shared.wire.messages import Said
from tests.matches import kill, new_match, run, run_to, scores, sit
from tests.scripted import heard, move, scripted

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/scripting.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def _time_stands_still(monkeypatch):
    """So that a slow machine switches no script off. The limit on time has tests of its own."""
    monkeypatch.setattr(budget.time, "thread_time", lambda: 0.0)


def test_a_script_starts_afresh_for_each_round_and_thinks_only_while_wizards_can_move():
    match = scripted("""
        function init() ticks = (ticks or 0) end
        function think(tick) ticks = ticks + 1 assert(tick == ticks) end
        function dispose() print(game.mode, game.round, ticks) end""")
    run(match, 1)
    for seconds in (2, 3):
        run_to(match, "fight")
        run(match, seconds)
        kill(match, 1)
    assert heard(match) == ["rounds 0 61", "rounds 1 121", "rounds 2 181"]


def test_rectangles_of_one_name_are_one_zone():
    match = scripted("""
        function on_enter(wizard, zone) print(wizard.name, 'enters', zone, wizard.x, wizard.y, #game.zone(zone)) end
        function on_leave(wizard, zone) print(wizard.name, 'leaves', zone, #game.wizards(zone), #game.wizards()) end""")
    for x in (9, 10, 11, 13, 14):
        move(match, 0, x, 10)
    assert heard(match) == ["Wizard 0 enters pool 10.0 10.0 6", "Wizard 0 leaves pool 0 2"]


def test_dying_or_going_away_leaves_a_zone():
    match = scripted(
        """
        function on_leave(wizard) print(wizard.name, 'leaves', wizard.alive) end
        function on_death(wizard, killer) print(wizard.id, 'dies at', wizard.x, 'by', killer and killer.name) end""",
        people=3,
    )
    move(match, 0, 10, 10)
    move(match, 1, 13, 10)
    move(match, 2, 20, 20)
    kill(match, 0, by=2)
    match.remove_seat(match.seats[1])
    sit(match).name = "Newcomer"
    kill(match, 2)
    assert heard(match) == [
        *("Wizard 0 leaves false", "0 dies at 10.0 by Wizard 2"),
        *("Wizard 1 leaves false", "2 dies at 20.0 by nil"),
    ]


def test_a_tile_reads_back_at_once_and_reaches_clients_as_an_event():
    match = scripted("print(game.set_tile(5, 6, 'lava'), game.tile(5.4, 5.6), game.set_tile(-1, 0, 'ice'))")
    assert heard(match) == ["true lava false"]
    assert match.step({}) == [TileChanged(5, 6, Tile.LAVA)]
    assert match.world.terrain.at(5, 6) == Tile.LAVA


def test_a_flood_of_tiles_arrives_whole_but_slowly():
    match = scripted("for y = 0, 29 do for x = 0, 29 do game.set_tile(x, y, 'ice') end end")
    counts = [len(match.step({})) for _ in range(400)]
    assert (max(counts), sum(counts), sum(counts[120:180])) == (32, 900, 120)


def test_changes_past_those_that_may_wait_are_refused():
    match = scripted(
        """function think(tick)
            for x = 0, 99 do if not game.set_tile(x, tick, 'ice') then error('refused row ' .. tick) end end
        end""",
        size=(100, 100),
    )
    run(match, 1)
    assert "refused row 45" in heard(match)[0]


def test_walls_rise_more_slowly_among_many_walls():
    script = "for x = 0, 99 do game.set_tile(x, 51, 'wall') game.set_tile(x, 53, 'wall') end"
    pillars = {(x, y): Tile.WALL for x in range(100) for y in range(6, 96, 2)}
    assert len(run(scripted(script, (100, 100)), 0.5)) == 200
    assert len(run(scripted(script, (100, 100), pillars), 0.5)) < 30


def test_no_wall_rises_on_a_spawn_or_under_a_wizard():
    match = scripted("function on_enter(w) print(game.set_tile(w.x, w.y, 'wall'), game.set_tile(2, 2, 'wall')) end")
    move(match, 0, 10, 10)
    assert (heard(match), run(match, 1)) == (["true false"], [])
    match.world.wizards[0].place(5.5, 5.5)
    assert run(match, 0.1) == [TileChanged(10, 10, Tile.WALL)]


def test_a_push_slides_a_wizard_that_many_tiles():
    match = scripted("function on_enter(wizard) game.push(wizard, 3, -4) end")
    run_to(match, "fight")
    move(match, 0, 10, 10)
    run(match, 4)
    wizard = match.world.wizards[0]
    assert (wizard.x, wizard.y) == pytest.approx((13.5, 6.5), abs=0.1)


def test_piled_up_pushes_stay_within_the_top_speed():
    match = scripted("function on_enter(wizard) for _ = 1, 50 do game.push(wizard.id, 1e9, 1e9) end end")
    run_to(match, "fight")
    move(match, 0, 10, 10)
    (push,) = match.world.wizards[0].pushes
    assert math.hypot(push.vx, push.vy) == pytest.approx(TOP_SPEED_TILES_PER_S)


def test_nobody_is_pushed_or_hurt_before_the_fight():
    match = scripted("function init() game.push(0, 5, 0) game.heal(0, -50) end")
    run_to(match, "shop")
    assert (match.world.wizards[0].pushes, match.world.wizards[0].health) == ([], 100)


@pytest.mark.parametrize(("amount", "health"), [(10, 60), (1e9, 100), (-20, 30), (-1e9, 0)])
def test_health_stays_between_none_and_full(amount, health):
    match = scripted(f"function on_enter(wizard) game.heal(wizard, {amount}) end")
    run_to(match, "fight")
    match.world.wizards[0].health = 50
    move(match, 0, 10, 10)
    assert match.world.wizards[0].health == health
    match.step({})
    assert (0 in match.world.wizards) == (health > 0)


@pytest.mark.parametrize("bad", ["0/0", "1/0", "-1/0", "1e300", "math.mininteger", "'1'", "{}", "nil"])
def test_only_ordinary_numbers_get_in(bad):
    calls = ["push(0, 0, X)", "heal(0, X)", "score(0, X)", "tile(X, 0)", "set_tile(0, X, 'ice')", "teleport(0, X, 0)"]
    calls += ["make('ball', X, 0)", "move(1, 0, X)", "set_clock(X)", "celebrate('', X, 0)", "show_way(0, '', 0, X)"]
    if bad != "nil":
        calls += ["move(1, 0, 0, X)", "restart(X)", "set_stats(0, {size = X})", "set_spells(0, {}, X)"]
        calls += ["show_meter('', X, 1)"]
    script = "".join(
        f"assert(select(2, pcall(function() game.{call.replace('X', bad)} end))"
        f":find('game.{call.split('(')[0]} needs a number', 1, true))\n"
        for call in calls
    )
    assert heard(scripted(script + "print('all refused')")) == ["all refused"]


def test_an_id_that_nobody_has_is_harmless():
    assert heard(scripted("game.push(9, 1, 1) game.heal(-1, 1) print(game.wizard(1e15), game.score(9, 1))")) == [
        "nil false"
    ]


@pytest.mark.parametrize("mode", ["rounds", "teams", "deathmatch"])
def test_points_count_only_in_the_fight_and_decide_the_match(mode):
    match = scripted(
        "function init() game.score(0, 99) end function dispose() game.score(1, 10) end", mode=mode, rounds=1
    )
    run_to(match, "fight")
    assert scores(match) == [0, 0]
    match.round.ticks_left = 1
    kill(match, 1, by=0)
    run_to(match, "podium")
    assert (scores(match)[1], match.winners) == (10, [match.seats[1]])


def test_scores_stay_within_what_a_message_carries():
    match = scripted(
        "function think() for id = 0, 3 do game.score(id, game.wizard(id).team == 0 and 1e9 or -1e9) end end",
        people=4,
        mode="teams",
    )
    run_to(match, "fight")
    run(match, 1)
    assert (match.round.scores.of_teams, max(map(abs, scores(match)))) == ([100_000, -100_000], 100_000)


def test_an_announcement_is_one_short_line_of_plain_text():
    said = heard(scripted(r"game.announce('a\nb\27[31m\255') game.announce(' ') game.announce(('é'):rep(999))"))
    assert said == ["a b [31m\ufffd", "é" * 300]
    assert [Said(wizard=None, text=text).text for text in said] == said


def test_announcements_are_rationed_and_do_not_pile_up():
    match = scripted("function think(tick) game.announce(tick) end")
    run(match, 4.5)
    assert heard(match) == ["1", "2", "3", "4", "5", "121", "241"]
    run(match, 60)
    assert len(match.outbox.announcements) == 16


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("\ufeffx = 1\r\nx = x()\r\n", "line 2: attempt to call a number value (global 'x'). The line is: x = x()"),
        ("\nx = y.z", "line 2: attempt to index a nil value (global 'y'). The line is: x = y.z"),
        ("\n\ngame.zone('pol')", "line 3: the map has no zone named 'pol'. The line is: game.zone('pol')"),
        ("error({})", "line 1: error() was given a table and no message. The line is: error({})"),
        ("\nx = ('').rep('a', 0.5)", "line 2: bad argument #2 to 'rep' (number has no integer representation). The"),
        ("\nwhile true do end", "line 2: it took more than 200,000 steps in one tick"),
        ("s = 'x'\nwhile true do s = s .. s end", "line 2: it needed more than 1 MB of memory"),
    ],
)
def test_an_error_is_told_with_its_line(script, message):
    (complaint,) = heard(scripted(script))
    assert complaint.startswith(f"The map's script is switched off at its {message}")


def test_an_error_that_has_no_line_is_told_without_one():
    assert heard(scripted("init = 3")) == ["The map's script is switched off: init must be a function, not a number."]


def test_an_error_is_told_even_when_the_script_has_used_up_its_announcements():
    said = heard(scripted("for i = 1, 9 do print(i) end error(('long '):rep(999)) --" + "x" * 999))
    assert (len(said), len(said[-1]) <= 300, "long long" in said[-1]) == (6, True, True)


@pytest.mark.parametrize(
    ("script", "printed"),
    [
        (
            "s = '' for k in pairs({b=1, a=1, [2]=1, [-1]=1, [true]=1, [false]=1}) do s = s..tostring(k) end print(s)",
            "-12abfalsetrue",
        ),
        ("t = {a=1, b=2, c=3} s = '' for k in pairs(t) do t.b = nil s = s .. k end print(s)", "ac"),
        ("s = '' for k, v in next, {c=3, a=1, b=2} do s = s .. k .. v end print(s, next({}))", "a1b2c3 nil"),
        ("print((pcall(pairs, {[{}] = 1})))", "false"),
        ("print({}, print, ('%s %5.1f %d%%'):format({}, 2.25, 3))", "table function table 2.2 3%"),
        ("print((pcall(string.format, '%5p', {})))", "false"),
        ("t = {5, 3, 9, 1, 7, 2, 8} table.sort(t) print(table.concat(t, '<'))", "1<2<3<5<7<8<9"),
        (
            "t = {'bb', 'c', 'aa', 'a', 'b'} table.sort(t, function(a, b) return #a < #b end) print(table.unpack(t))",
            "c a b bb aa",
        ),
        (
            "t = {1, 2} table.insert(t, 3) table.insert(t, 1, 0) print(table.remove(t, 2), table.remove(t), #t, t[2])",
            "1 3 2 2",
        ),
        ("print(table.remove({}), ('a.b'):find('.', 1, true), ('ab'):rep(2, '-'):upper())", "nil 2 AB-AB"),
        ("print(pcall(error, 'mine'))", "false mine"),
    ],
)
def test_the_library_is_lua_s_but_the_same_on_every_run(script, printed):
    assert heard(scripted(script)) == [printed]


def test_chance_comes_from_the_match_s_seed():
    first, again, other = (heard(scripted("print(math.random(1e9))", seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_map_without_a_script_does_not_load_lua():
    code = "import sys; from tests.matches import *; run(new_match(), 1); sys.exit('lupa' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


def test_the_manual_names_everything_in_the_game_table():
    listing = "t = {} for name in pairs(game) do t[#t + 1] = name end print(table.unpack(t, 1, 20))"
    names = " ".join(heard(scripted(listing + " print(table.unpack(t, 21))")))
    assert set(names.split()) == set(re.findall(r"`game\.(\w+)", MANUAL))


def test_the_manual_s_example_does_what_it_says(tmp_path):
    path = tmp_path / "spring.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1], encoding="utf-8")
    match = new_match(arenas=[catalog.playable(str(path))])
    run_to(match, "fight")
    bather = match.world.wizards[0]
    bather.health = 50
    move(match, 0, 7, 5)
    run(match, 2)
    assert heard(match)[-2:] == ["The spring heals, until it boils.", "Wizard 0 found the spring: 3 points."]
    assert (scores(match), bather.health) == ([3, 0], pytest.approx(60, abs=0.2))
    run(match, 7.5)
    assert match.world.terrain.at(7, 5) == Tile.LAVA
    assert math.dist((bather.x, bather.y), (7.5, 5.5)) > 3
    run(match, 1)
    assert (match.world.terrain.at(7, 5), heard(match)) == (Tile.ICE, [])
