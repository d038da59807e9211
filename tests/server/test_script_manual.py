"""The small print of docs/scripting.md: each claim there that the other tests of scripts do not hold."""

import re
from pathlib import Path

import pytest

from maps import catalog, file
from maps.features import Goal, Zone
from maps.tiles import Tile
from server.scripting import budget
from shared.base.errors import UserError
from shared.sim import harm
from shared.sim.inputs import Input
from shared.sim.terrain import ALL_GONE
from shared.sim.wizard import Status
from tests.duels import BOOK, arena, column
from tests.matches import kill, new_match, run, run_to, scores
from tests.scripted import heard, move, scripted
from tests.seeded_network import Network

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/scripting.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def _time_stands_still(monkeypatch):
    monkeypatch.setattr(budget.time, "thread_time", lambda: 0.0)


def fighting(script, **settings):
    match = scripted(script, **settings)
    run_to(match, "fight")
    heard(match)
    return match


def test_it_names_every_function_that_a_script_may_define_and_every_scripted_map():
    hooks = (ROOT / "server/scripting/hooks.lua").read_text(encoding="utf-8").split("ARGUMENTS = {")[1].split("\n}")[0]
    assert set(re.findall(r"^    (\w+) =", hooks, re.MULTILINE)) == set(
        re.findall(r"^\| `(\w+)\(", MANUAL, re.MULTILINE)
    )
    examples = re.findall(r"^\| `(\w+)` \|", MANUAL.split("## Writing one")[0], re.MULTILINE)
    assert set(examples) == {name for name in catalog.bundled_names() if catalog.playable(name).script}


@pytest.mark.parametrize("part", ["string", "table"])
def test_it_lists_the_library_as_it_is(part):
    listed = re.findall(r"`(\w+)`", re.search(rf"^\| `{part}` \|(.*?)\|", MANUAL, re.MULTILINE)[1])
    script = f"t = {{}} for name in pairs({part}) do t[#t + 1] = name end print(table.unpack(t))"
    assert heard(scripted(script)) == [" ".join(listed)]


def test_math_has_all_but_two():
    script = "n = 0 for _ in pairs(math) do n = n + 1 end print(n, math.ult, (pcall(string.format, '%q', 1)))"
    assert heard(scripted(script)) == ["25 nil false"]


@pytest.mark.parametrize(
    ("call", "most"),
    [
        *((f"s:{name}()", 10_000) for name in ("lower", "upper", "reverse", "byte", "format")),
        ("s:find('y', 1, true)", 10_000),
        ("s:rep(1)", 10_000),
        ("('x'):find(s, 1, true)", 100),
        ("table.unpack({}, 1, #s)", 200),
    ],
)
def test_the_library_stops_where_it_says(call, most):
    script = f"""
        local function works(s) return (pcall(function() return {call} end)) end
        local s = ('x'):rep({most}) print(works(s), works(s .. 'x'), #(s .. s):sub(2), (s .. s):len())"""
    assert heard(scripted(script)) == [f"true false {2 * most - 1} {2 * most}"]


def test_a_longer_script_keeps_the_map_from_opening():
    content = file.dump(arena(script="-" * 50_000))
    assert len(file.parse(content).script) == 50_000
    with pytest.raises(UserError, match="script: String should have at most 50000"):
        file.parse(content.replace(b'"--', b'"---'))


def test_the_events_of_a_tick_come_in_the_order_of_the_table():
    hooks = ["on_leave", "on_death", "on_cast", "on_hit", "on_enter", "on_thing_lost", "on_touch", "on_thing_enter"]
    assert re.findall(r"^\| `(on_\w+)\(", MANUAL, re.MULTILINE)[2:] == hooks
    script = "".join(f"function {hook}() log[#log + 1] = '{hook}' end\n" for hook in hooks)
    match = fighting(
        script
        + """log = {}
        function think(tick)
            if tick == 1 then game.move(game.make('ball', 0, 5), 0, 5, -22, 0) end
            if tick == 2 then game.make('flag', 10, 11) end
            if tick == 3 then print(table.unpack(log)) end
            log = {}
        end""",
        people=3,
    )
    move(match, 2, 13, 10)
    match.step({})
    wizards = match.world.wizards
    wizards[2].health = 0
    wizards[0].place(10.5, 11.5)
    wizards[1].place(20.5, 20.5)
    wizards[1].learn([BOOK.spell("nova").model_copy(update={"windup_s": 0, "radius_tiles": 14, "push_tiles": 0})])
    match.step({1: Input(buttons=0b111111)})
    assert list(dict.fromkeys(heard(match)[0].split())) == hooks


def test_wizards_come_and_go_in_any_phase_but_nothing_else_happens_before_the_fight():
    match = scripted("""
        function choose_spawn() return 10, 10 end
        function on_spawn(it) if game.round > 0 then print('spawn', it.id) end end
        function on_enter(it, zone) if game.round > 0 then print('starts in', zone) end end""")
    run_to(match, "fight")
    assert sorted(heard(match)) == ["spawn 0", "spawn 1"]
    match.step({})
    assert heard(match)[0] == "starts in pool"


def test_a_wizard_is_a_copy_and_is_remembered_where_it_died():
    match = fighting(
        """function think(tick)
        if tick == 1 then kept = game.wizard(1) kept.health, kept.x = 1, 99 print(game.wizard(1).health) end
        if tick == 9 then it = game.wizard(kept) print(kept.alive, it.alive, it.x, it.y, it.health, game.wizard(7)) end
    end""",
        people=3,
    )
    move(match, 1, 20, 21)
    kill(match, 1)
    run(match, 0.2)
    assert heard(match) == ["100.0", "true false 20.0 21.0 0 nil"]


def test_it_knows_the_map_s_size_and_each_kind_of_tile():
    paint = {(tile.value, 0): tile for tile in Tile}
    script = "t = {} for x = 0, 5 do t[x + 1] = game.tile(x, 0) end print(game.width, game.height, table.unpack(t))"
    assert heard(scripted(script, (24, 20), paint)) == ["24 20 void floor wall brittle ice lava"]


def test_a_crate_s_hit_is_by_nobody_unless_someone_sent_it():
    match = fighting("""
        function think(tick) if tick == 1 then game.move(game.make('crate', 17, 20), 17, 20, 15, 0) end end
        function on_hit(wizard, by) print(wizard.id, by) end""")
    move(match, 0, 20, 20)
    run(match, 0.5)
    assert heard(match) == ["0 nil"]


def test_a_return_is_asked_only_in_a_fight_and_takes_ten_minutes_at_most():
    match = scripted("function choose_return() print('asked') return 1e9 end", mode="deathmatch")
    kill(match, 0)
    assert heard(match) == []
    run_to(match, "fight")
    kill(match, 0)
    assert match.island.return_ticks[match.seats[0]] - match.world.tick == 600 * 60


def test_a_push_leaves_the_credit_where_it_was_and_anchor_resists_it():
    match = fighting("function on_enter(wizard) game.push(wizard, 0, 5) end", people=3)
    pushed, anchored = match.world.wizards[0], match.world.wizards[2]
    harm.push(match.world, pushed, 1, 0.1, 0)
    anchored.statuses[Status.ANCHORED] = match.world.tick + 99
    anchored.place(13.5, 10.5)
    move(match, 0, 10, 11)
    assert (len(pushed.pushes), anchored.pushes) == (2, [])
    kill(match, 0)
    assert scores(match) == [0, 1, 0]


def test_a_wizard_that_has_just_returned_is_neither_pushed_nor_hurt():
    match = fighting("function think() game.push(1, 1, 0) game.heal(1, -0.1) end", mode="deathmatch")
    kill(match, 1)
    run(match, 4.5)
    assert (match.world.wizards[1].health, match.world.wizards[1].pushes) == (100, [])


def test_points_may_be_fractions_or_negative():
    match = fighting("function think(tick) if tick == 1 then game.score(0, 0.25) game.score(1, -2) end end")
    match.step({})
    assert scores(match) == [0.25, -2]


def test_crumbled_ground_does_not_come_back():
    match = fighting("function think(tick) if tick > 1 then game.set_tile(0, 0, 'ice') end end", mode="deathmatch")
    match.world.terrain.shrink_to(ALL_GONE // 2)
    run(match, 0.1)
    assert match.world.terrain.at(0, 0) == Tile.VOID


def test_in_ball_the_map_s_stone_walls_return_at_a_kick_off():
    goals = [Goal(0, 5, 2, 6, "amber"), Goal(28, 5, 2, 6, "azure")]
    script = "function think(tick) if tick == 1 then print(game.mode) game.set_tile(9, 1, 'ice') end end"
    pitch = arena(30, 16, {(9, 1): Tile.WALL}, goals=goals, modes=["ball"], script=script)
    match = new_match(arenas=[pitch], mode="ball")
    run_to(match, "fight")
    run(match, 0.1)
    assert (heard(match)[-1], match.world.terrain.at(9, 1)) == ("ball", Tile.ICE)
    match.world.things[0].place(1, 8)
    run(match, 3)
    assert match.world.terrain.at(9, 1) == Tile.WALL


def test_a_restart_ends_all_spells():
    match = fighting("function on_cast() game.restart() end")
    match.step({0: Input.of(aim=(1, 1), buttons=1)})
    assert match.world.entities == []


def test_speech_says_when_it_was_dropped_and_celebrations_share_the_rate_of_highlights():
    match = scripted("""
        for i = 1, 4 do game.highlight(('x'):rep(99)) game.announce(i) end
        assert(game.celebrate('5', 1, 1) and game.announce(5))
        assert(not game.celebrate('6', 1, 1) and not game.highlight('6') and not game.announce(6))""")
    assert ([len(it.title) for it in match.outbox.highlights], heard(match)) == ([80, 80, 80, 80, 1], list("12345"))


def test_what_is_shown_is_cut_to_size():
    script = """
        long = ('x'):rep(999) game.show_rules(long) game.show_line(long) game.show_zone('zone', long)
        for x = 1, 24 do game.show_thing(game.make('flag', x, 9), long) end
        game.show_way(0, long, 1, 1) game.show_meter('A', 1, 9) game.show_meter('A', 2, 9)"""
    match = new_match(arenas=[arena(script=script, zones=[Zone(x, 0) for x in range(40)])])
    match.step({})
    shown = match.referee.display()
    assert list(map(len, (shown.rules, shown.line, shown.areas, shown.markers))) == [200, 80, 32, 20]
    assert {len(it[0].label) for it in (shown.areas, shown.markers, shown.ways)} == {24}
    assert [meter.value for meter in shown.meters] == [2]


def test_in_fog_a_marker_does_not_give_its_wizard_away():
    walled = arena(paint=column(30), fog=True, script="function think() game.show_marker(1, 'It') end")
    network = Network([walled], settings={"mode": "deathmatch"}, quick_start=True)
    seeker, hider = network.join(), network.join()
    network.run(4)
    seeker.wizard.place(10, 10)
    hider.wizard.place(50, 10)
    network.run(1)
    assert (seeker.game.room.display.markers[0][:2], set(seeker.frames[-1].wizards)) == (("wizard", 1), {0})


def test_random_spells_are_drawn_for_the_slots_that_it_fills():
    match = fighting("function on_spawn(it) game.set_spells(it, {'nova'}) end", people=8, twists=("random_spells",))
    match.step({})
    held = [[spell for spell in wizard.spells if spell] for wizard in match.world.wizards.values()]
    assert ({spell.slot for (spell,) in held}, len({spell.key for (spell,) in held}) > 1) == ({"heavy"}, True)
