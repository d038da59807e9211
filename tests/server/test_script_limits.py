"""Whatever a stranger's script does, it is stopped with a message and the match goes on."""

import dataclasses
import json

import pytest
from typer.testing import CliRunner

from maps import file
from maps.model import MAX_SCRIPT_CHARS
from server.cli import app
from server.hosted_maps.hosted_map import host_map
from server.scripting import budget
from shared.base.errors import UserError
from tests.duels import arena
from tests.matches import kill, new_match, run, run_to
from tests.scripted import scripted

OFF = "The map's script is switched off"
BUDGET = ("steps in one tick", "processor time")
TIME = ("processor time",)
MEMORY = ("MB of memory",)

HUGE_LIST = "local t = {" + ", ".join(f"[{2**power}] = 1" for power in range(50, -1, -1)) + "}\n"
LONG_TEXT = r"local s = ('\0'):rep(7000) for _ = 1, 6 do s = s .. s end" + "\n"

RUNAWAYS = {
    "a loop at the top": ("while true do end", BUDGET),
    "a loop in init": ("function init() while true do end end", BUDGET),
    "a loop in think": ("function think() while true do end end", BUDGET),
    "tail calls": ("local function f() return f() end f()", BUDGET),
    "pcall round a loop": ("while true do pcall(function() while true do end end) end", BUDGET),
    "pcall within pcall": ("local function f() while true do pcall(f) end end f()", BUDGET + MEMORY),
    "pcall round running out of memory": (
        "while true do pcall(function() local s = 'x' while true do s = s .. s end end) end",
        MEMORY,
    ),
    "a pattern": ("string.find(('a'):rep(40), ('a*'):rep(20) .. 'b')", ("patterns are not available",)),
    "a pattern through a string": ("local s = ('a'):rep(40) s:find('.-.-.-.-.-.-.-.-b')", ("patterns are not",)),
    "gsub through a string": ("('a'):gsub('.-.-b', '')", ("string.gsub is not available",)),
    "plain searches": (
        "local s, t = ('a'):rep(10000), ('a'):rep(99) .. 'b' while true do s:find(t, 1, true) end",
        TIME,
    ),
    "rep of nothing": ("local s = (''):rep(3e8)", ("string.rep makes at most",)),
    "rep of something": ("local s = string.rep('ab', 9999)", ("string.rep makes at most",)),
    "doubling a string": ("local s = 'x' while true do s = s .. s end", MEMORY),
    "joining long strings": (
        "local s = ('x'):rep(9000) for _ = 1, 4 do s = s .. s end while true do local t = s .. s end",
        TIME,
    ),
    "comparing long strings": (LONG_TEXT + "while true do local _ = s < s, s < s, s < s, s < s, s < s end", TIME),
    "formatting": (
        "local t = {} for i = 1, 150 do t[i] = 1e308 end local f = ('%99.99f'):rep(150)\n"
        "while true do f:format(table.unpack(t)) end",
        TIME,
    ),
    "filling a table": ("local t = {} for i = 1, 1e9 do t[i] = {} end", MEMORY),
    "recursion": ("local function f() return 1 + f() end f()", MEMORY),
    "inserting in a list with a vast border": (HUGE_LIST + "table.insert(t, 1, 0)", BUDGET),
    "removing from it": (HUGE_LIST + "table.remove(t, 1)", BUDGET),
    "sorting it": (HUGE_LIST + "table.sort(t, function() return false end)", BUDGET),
    "unpacking it": (HUGE_LIST + "table.unpack(t)", ("at most 200 values",)),
    "moving a vast range": ("table.move({}, 1, 1e15, 2)", ("table.move is not available",)),
    "a loop in a comparison": ("table.sort({1, 2}, function() while true do end end)", BUDGET),
    "calling the game": ("while true do game.wizards() end", BUDGET),
    "making and removing things": ("while true do game.remove(game.make('crate', 5, 5) or 0) end", BUDGET),
    "teleporting": ("while true do game.teleport(0, math.random(19), 5) game.set_stats(0, {size = 2}) end", BUDGET),
    "a loop in on_spawn": ("function on_spawn() while true do end end", BUDGET),
    "a loop in on_touch": (
        "function on_touch() while true do end end\nfunction on_spawn(it) game.make('flag', it.x, it.y) end",
        BUDGET,
    ),
    "a loop in on_thing_enter": ("game.make('flag', 10, 10) function on_thing_enter() while true do end end", BUDGET),
    "a loop in on_thing_lost": (
        "game.make('flag', 9, 9) game.set_tile(9, 9, 'void') function on_thing_lost() while true do end end",
        BUDGET,
    ),
    "a metamethod": ("setmetatable({}, {__index = function() while true do end end}).x = 1", ("setmetatable is not",)),
    "a finaliser": ("setmetatable({}, {__gc = function() while true do end end})", ("setmetatable is not",)),
    "an error handler": ("xpcall(error, function() while true do end end)", ("xpcall is not available",)),
    "a coroutine": ("coroutine.wrap(function() while true do end end)()", ("coroutine is not available",)),
    "a script that is slow to compile": (
        ("local a; a=" + "a or " * MAX_SCRIPT_CHARS)[: MAX_SCRIPT_CHARS - 29] + "a while true do end",
        BUDGET,
    ),
}


def complaints(match):
    return [text for text in match.outbox.announcements if text.startswith(OFF)]


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_is_switched_off_once_and_the_match_goes_on(name):
    script, causes = RUNAWAYS[name]
    match = scripted(script, rounds=1)
    run_to(match, "fight")
    kill(match, 1, by=0)
    run_to(match, "podium")
    (complaint,) = match.outbox.announcements
    assert complaint.startswith(OFF)
    assert any(cause in complaint for cause in causes), complaint
    assert match.winners == [match.seats[0]]


@pytest.mark.parametrize("handler", ["dispose", "on_death"])
def test_the_last_calls_of_a_round_are_on_the_budget_too(handler):
    match = scripted(f"function {handler}() while game.round > 0 do end end")
    run_to(match, "fight")
    assert not match.outbox.announcements
    kill(match, 1)
    assert (match.phase, len(complaints(match))) == ("aftermath", 1)


def test_the_calls_of_one_tick_share_its_steps(monkeypatch):
    monkeypatch.setattr(budget.time, "thread_time", lambda: 0.0)
    script = "function on_death() for _ = 1, 120000 do end end"
    apart, together = scripted(script), scripted(script)
    for match in (apart, together):
        match.step({})
    kill(apart, 0)
    kill(apart, 1)
    kill(together, 0, 1)
    assert not apart.outbox.announcements
    assert "200,000 steps in one tick" in together.outbox.announcements[0]


class SlowClock:
    """Each reading finds that this much more CPU time has gone."""

    def __init__(self, monkeypatch, step_s):
        self.now_s, self.step_s = 0.0, step_s
        monkeypatch.setattr(budget.time, "thread_time", self)

    def __call__(self):
        self.now_s += self.step_s
        return self.now_s


@pytest.mark.parametrize(("reading_s", "stopped"), [(0.0002, False), (0.001, True)])
def test_a_script_that_takes_more_than_its_share_of_every_tick_runs_out(monkeypatch, reading_s, stopped):
    SlowClock(monkeypatch, reading_s)
    match = scripted("function think() end")
    run(match, 0.1)
    assert not match.outbox.announcements
    run(match, 3)
    assert any("processor time" in text for text in match.outbox.announcements) == stopped


def test_starting_afresh_brings_no_more_time(monkeypatch):
    SlowClock(monkeypatch, 0.002)
    match = new_match(arenas=[arena(20, 20, script="function init() end", name="A"), arena(20, 20, name="B")])
    assert not match.outbox.announcements
    for name in "BA" * 10:
        match.configure(match.settings.model_copy(update={"map": name}))
    (complaint,) = match.outbox.announcements
    assert "processor time" in complaint


def test_a_script_stays_off_for_the_match_and_is_tried_again_in_the_next():
    match = scripted("game.announce('round ' .. game.round) assert(game.round ~= 1)", rounds=2)
    for _ in range(2):
        run_to(match, "fight")
        kill(match, 1)
    run_to(match, "warmup")
    assert [text[:7] for text in match.outbox.announcements] == ["round 0", "round 1", OFF[:7], "round 0"]


def test_running_out_of_memory_anywhere_in_the_game_s_functions_harms_only_the_script():
    """Lua would abort the process if it ran out in the wrong place, so the last bytes go in many different places."""
    for padding in range(0, 600, 25):
        match = scripted(f"""
            hoard = {{}}
            for i = 1, 98 do hoard[i] = ('x'):rep(9900) end
            hoard[99] = ('x'):rep({padding})
            function think(tick)
                chain = {{chain, game.wizards(), game.tile(1, 1), tostring(tick / 7)}}
                game.announce(tick) game.push(0, 0, 0) game.score(0, 1) game.set_tile(1, 1, 'ice')
                game.make('ball', 9, 9) game.move(1, 5, 5) game.show_thing(1, tick) game.teleport(0, 3, 3)
                game.set_spells(0, {{'nova'}}) game.set_stats(0, {{size = 2}})
                chain = {{chain, game.things(), game.spells(0), game.middle('pool')}}
            end""")
        while not complaints(match) and match.world.tick < 300:
            match.step({})
        assert match.world.tick > 0
        assert "memory" in complaints(match)[0]


@pytest.mark.parametrize(
    "name",
    [
        *("io", "os", "require", "package", "dofile", "loadfile", "load", "debug", "python", "_G", "getmetatable"),
        *("collectgarbage", "rawset", "string.dump", "('').dump", "math.randomseed"),
    ],
)
def test_a_script_reaches_no_file_module_or_python_object(name):
    (complaint,) = scripted(f"local it = {name}").outbox.announcements
    assert "is not available to map scripts" in complaint


def test_all_that_a_script_can_reach_is_plain_lua_and_is_listed():
    match = scripted("""
        local names = {}
        local function walk(from)
            for name, value in pairs(from) do
                assert(type(value) ~= 'userdata' and type(value) ~= 'thread', name)
                if type(value) == 'table' then walk(value) end
            end
        end
        walk({_ENV, game.wizards()})
        for name in pairs(_ENV) do table.insert(names, name) end
        print(table.unpack(names))""")
    assert match.outbox.announcements == [
        "assert error game ipairs math next pairs pcall print select string table tonumber tostring type"
    ]


def test_a_fault_of_the_server_s_is_not_handed_to_the_script():
    match = scripted("function think() print(pcall(game.score, 0, 1)) end")
    run_to(match, "fight")
    match.outbox.announcements.clear()
    match.round.scores.award = lambda *_: 1 / 0
    with pytest.raises(ZeroDivisionError):
        match.step({})
    assert not match.outbox.announcements


def test_compiled_lua_is_refused():
    with pytest.raises(UserError, match="attempt to load a binary chunk"):
        scripted("\x1bLuaT")


def test_a_room_loads_what_was_compiled_when_the_map_was_prepared():
    hosted = host_map(arena(script="print('compiled')"))
    match = new_match(maps={"A": dataclasses.replace(hosted, arena=hosted.arena.changed(script="print('source')"))})
    match.step({})
    assert match.outbox.announcements == ["compiled"]


def test_spoiling_the_library_does_not_spoil_the_guard():
    match = scripted("string.sub, string.match, string.format, table.concat, pcall = nil\ngame.set_tile(1, 1, 'mud')")
    assert "line 2: 'mud' is not a kind of tile" in match.outbox.announcements[0]


def simulated(tmp_path, script):
    file.save(arena(12, 12, script=script, game="Test"), tmp_path / "a.toml")
    return CliRunner().invoke(app, ["simulate", "--map", str(tmp_path / "a.toml"), "--bots", "2", "--json"])


def test_simulate_fails_a_script_that_does_not_compile(tmp_path):
    result = simulated(tmp_path, "x = 1\nx = = 2")
    assert (result.exit_code, "script line 2: unexpected symbol" in result.output) == (1, True)


def test_simulate_plays_a_map_s_own_game_and_reports_an_error_in_it(tmp_path):
    result = simulated(
        tmp_path, "function think() game.set_clock(0) end\nfunction dispose() assert(game.round < 1) end"
    )
    (error,) = json.loads(result.stdout)["script_errors"]
    assert (result.exit_code, "at its line 2: assertion failed" in error, error in result.stderr) == (0, True, True)
