"""What a script can do to wizards, things and the round, beyond tiles and points."""

import math
import re
from pathlib import Path
from random import Random

import pytest

from maps import catalog
from maps.tiles import Tile
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from server.hosted_maps.hosted_map import host_maps
from server.match.policy import Policy
from server.scripting import budget
from shared.sim.events import Teleported
from shared.sim.inputs import Input
from shared.sim.stats import PLAIN, Stats
from shared.sim.units import TICK_HZ
from shared.wire.display import Marker, Way
from tests.duels import arena, region
from tests.matches import kill, new_match, run, run_to, scores, sit
from tests.scripted import heard, move, scripted
from tests.seeded_network import Network

MANUAL = (Path(__file__).parents[2] / "docs/scripting.md").read_text(encoding="utf-8")
ROCK = region(15, 30, Tile.WALL, height=15)


@pytest.fixture(autouse=True)
def _time_stands_still(monkeypatch):
    monkeypatch.setattr(budget.time, "thread_time", lambda: 0.0)


def fighting(script, **settings):
    match = scripted(script, **{"mode": "custom"} | settings)
    run_to(match, "fight")
    heard(match)
    return match


def once(code, more="", **settings):
    """Runs the code on the first tick of the fight."""
    match = fighting(f"function think(tick) if tick == 1 and game.round > 0 then {code} end end {more}", **settings)
    match.step({})
    return match


def place_of(it):
    return it.x - 0.5, it.y - 0.5


def keys_of(match, wizard):
    return [(spell.key, spell.level) for spell in match.world.wizards[wizard].spells if spell]


def test_a_new_room_s_first_warm_up_begins_with_its_wizards():
    script = "function init() print(#game.wizards()) end function choose_spawn(wizard) return 7 + wizard.id, 7 end"
    network = Network([arena(script=script)], settings={"bots": 3})
    player = network.join()
    network.run(0.3)
    assert [said.text for frame in player.frames for said in frame.said if said.text.isdecimal()] == ["3"]
    assert place_of(network.room.match.world.wizards[0]) == (7, 7)


def test_it_hears_of_each_new_wizard_where_it_enters_and_before_it_can_cast():
    match = fighting("""
        function choose_spawn(wizard) return 7, 7 + wizard.id end
        function on_spawn(wizard) print(wizard.id, wizard.x, wizard.y) game.set_spells(wizard, {}) end
        function on_cast() print('cast') end""")
    kill(match, 1)
    for _ in range(4 * TICK_HZ):
        match.step({1: Input.of(aim=(1, 0), buttons=1)})
    assert heard(match) == ["1 7.0 8.0"]


def test_it_hears_of_who_quits_before_anyone_takes_their_id():
    match = scripted(
        "function on_quit(it) print(it.name, 'quits') end function on_spawn(it) if on then print(it.name) end end\n"
        "function think() on = true end",
        people=3,
    )
    match.step({})
    match.remove_seat(match.seats[1])
    match.add_seat(match.seating.new_seat("Newcomer", match.seats[0].holder))
    match.sides.set_watching(match.seats[2], True)
    match.step({})
    assert heard(match) == ["Wizard 1 quits", "Newcomer", "Wizard 2 quits"]


@pytest.mark.parametrize(("tiles", "seconds", "every"), [(5, 5, 1), (1, 5, 1), (0.3, 5, 1), (2, 5, 30), (0.1, 0.05, 3)])
def test_small_pushes_add_up(tiles, seconds, every):
    ticks = round(seconds * TICK_HZ)
    push = f"game.push(0, {tiles * every / ticks}, 0)"
    match = fighting(f"function think(tick) if tick <= {ticks} and tick % {every} == 0 then {push} end end")
    match.world.wizards[0].place(5, 20)
    run(match, seconds + 3)
    assert match.world.wizards[0].x - 5 == pytest.approx(tiles, abs=0.03, rel=0.01)


def test_a_teleport_ends_a_slide_and_flashes_at_both_ends_twice_a_second_at_most():
    match = fighting("function think() game.push(0, 5, 0) assert(game.teleport(0, 3, 1e9)) end")
    flashes = [event for event in run(match, 0.9) if isinstance(event, Teleported)]
    assert (place_of(match.world.wizards[0]), match.world.wizards[0].pushes) == ((3, 29), [])
    assert (len(flashes), flashes[-1][1:], heard(match)) == (4, (3.5, 29.5), [])


def test_nothing_is_put_into_a_wall():
    match = once(
        """print(game.teleport(0, 16, 7), game.wizard(0).x, game.teleport(0, 22, 7), game.teleport(9, 1, 1))
        ball = game.make('ball', 16, 3) print(ball.x, game.make('ball', 22, 7), game.move(ball, 22, 7))""",
        "function choose_spawn() return 22, 7 end",
        paint=ROCK,
    )
    assert heard(match) == ["true 14.0 false false", "14.0 nil false"]
    assert place_of(match.world.wizards[1]) in match.world.terrain.arena.spawn_cells


def test_stats_last_for_a_life_stay_in_range_and_multiply_with_others():
    match = once("game.set_stats(0, {speed = 99, size = 0.5}) game.set_stats(1, {mass = 2}) game.set_stats(1)")
    assert [match.world.wizards[number].stats for number in (0, 1)] == [Stats(size=0.5, speed=2.5), PLAIN]
    kill(match, 0)
    run(match, 3.1)
    assert match.world.wizards[0].stats == PLAIN
    assert once("game.set_stats(0, {size = 0.5})", twists=("giants",)).world.wizards[0].stats.size == 0.85


def test_spells_that_it_gives_hold_against_the_shop_until_it_lets_go_or_the_wizard_dies():
    match = fighting("""function think(tick)
        if tick == 1 then game.set_spells(0, {'nova', 'cannon'}, 9) game.set_spells(1, {'nova'}) end
        if tick == 3 then print(table.unpack(game.spells(0))) game.set_spells(0, nil) end
    end""")
    own = keys_of(match, 1)
    match.step({})
    assert match.buy(match.seats[0], "meteor")
    match.step({})
    assert keys_of(match, 0) == [("cannon", 3), ("nova", 3)]
    kill(match, 1)
    assert (heard(match), ("meteor", 1) in keys_of(match, 0)) == (["cannon nova"], True)
    run(match, 3.1)
    assert keys_of(match, 1) == own


def test_a_script_that_is_switched_off_takes_its_things_stats_and_spells_with_it():
    match = once("game.make('crate', 5, 5) game.set_stats(0, {size = 2}) game.set_spells(0, {}) error('oops')")
    assert (match.world.things, match.world.wizards[0].stats, len(keys_of(match, 0))) == ([], PLAIN, 6)


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("game.make('cow', 1, 1)", "'cow' is not a kind of thing (ball, crown, flag, crate, pickup)"),
        ("game.set_stats(0, {luck = 2})", "'luck' is not a stat (size, mass, speed, recharge, push_given, push_taken)"),
        ("game.set_stats(0, 2)", "game.set_stats needs a table of stats, not 2"),
        ("game.set_spells(0, {'fireball'})", "there is no spell named 'fireball'"),
        ("game.set_spells(0, 'nova')", "game.set_spells needs a table of spells, not 'nova'"),
        ("game.set_spells(0, {" + "'nova', " * 7 + "})", "game.set_spells needs at most 6 spells"),
        ("game.score('red', 1)", "'red' is not a team (amber, azure, violet, jade)"),
        ("game.carry(game.wizard(0), game.make('flag', 1, 1))", "game.carry needs a thing or its id, not a wizard"),
        ("game.middle('pol')", "the map has no zone named 'pol'"),
    ],
)
def test_a_mistake_is_named(code, complaint):
    (said,) = heard(scripted(code))
    assert complaint in said


@pytest.mark.parametrize(("kind", "slides"), [("ball", True), ("crown", True), ("crate", True), ("pickup", False)])
def test_it_makes_moves_and_removes_a_thing(kind, slides):
    match = fighting(f"""
        it = game.make('{kind}', 5, 20)
        function think(tick)
            if tick == 1 then print(it.kind, it.x, it.y, game.move(it, 8, 20, 1e9, 0), game.thing(it.id).x) end
            if tick == 20 then game.remove(it) print(game.thing(it), #game.things(), game.move(it, 1, 1)) end
        end""")
    run(match, 0.25)
    (thing,) = match.world.things
    assert (thing.kind.key, 10 < thing.x < 14, thing.y) == (kind, slides, 20.5)
    run(match, 0.25)
    assert (heard(match), match.world.things) == ([f"{kind} 5.0 20.0 true 8.0", "nil 0 false"], [])


def test_a_thing_is_touched_carried_through_zones_and_dropped_where_its_carrier_dies():
    match = fighting("""
        flag = game.make('flag', 5, 20)
        function on_touch(wizard, it) print(wizard.id, 'takes', it.kind, game.carry(it, wizard)) end
        function on_thing_enter(it, zone) print(it.carrier, 'brings it to', zone) end
        function on_death() it = game.thing(flag) print(it.carrier, it.x, it.y) end""")
    for x, y in (5, 20), (5, 20), (10, 10), (11, 10), (20, 20):
        move(match, 1, x, y)
    kill(match, 1)
    assert heard(match) == ["1 takes flag true", "1 brings it to pool", "nil 20.0 20.0"]


def test_a_touch_is_told_on_every_tick_and_a_ball_knows_its_kicker():
    match = fighting("""
        game.make('crown', 5, 20) ball = game.make('ball', 20, 20) touches = 0
        function on_touch(wizard, it) touches = touches + (it.kind == 'crown' and 1 or 0) end
        function think(tick) if tick == 5 then print(touches, game.thing(ball).kicker) end end""")
    match.world.wizards[0].place(5.5, 20.5)
    match.world.wizards[1].place(19.5, 20.5)
    run(match, 0.1)
    assert heard(match) == ["5 1"]


def test_only_what_bounces_can_be_carried_and_only_by_the_living():
    match = once("print(game.carry(game.make('crate', 5, 5), 0), game.carry(game.make('ball', 9, 9), 9))")
    assert heard(match) == ["false false"]


def test_a_thing_is_lost_in_the_void_in_a_wall_or_by_being_used():
    match = once(
        """game.move(game.make('ball', 1, 20), 1, 20, -9, 0) game.make('flag', 8, 8) game.set_tile(8, 8, 'wall')
        game.heal(0, -50) game.make('pickup', 20, 5) game.teleport(0, 20, 5)""",
        "function on_thing_lost(it) print(it.kind, #game.things()) end",
    )
    run(match, 0.5)
    assert (heard(match), match.world.things, match.world.wizards[0].health) == (
        ["flag 1", "pickup 1", "ball 0"],
        [],
        75,
    )


def test_things_are_limited_in_number_and_in_how_fast_they_are_made():
    match = fighting("""
        made = 0
        local function fill() while game.make('crate', made % 24 + 3, 15) do made = made + 1 end end
        function think(tick)
            if tick <= 60 then fill() elseif tick <= 120 then game.remove(game.things()[1] or 0) fill() else
                for _, it in ipairs(game.things()) do game.remove(it) end fill()
            end
            if tick == 60 or tick == 300 then print(made) end
        end""")
    run(match, 5)
    assert heard(match) == ["24", str(24 + 49)]


def test_teams_have_names_points_and_can_win():
    match = once(
        """print(table.concat(game.teams, ' '), game.wizard(1).team_name, game.wizard(1).team)
        print(game.score('azure', 2), game.score(1, 1), game.score('jade', 1), game.points(3), game.points('amber'))""",
        "function choose_winner() return game.points('azure') == 3 and 'azure' end",
        people=4,
        game_teams=2,
    )
    assert heard(match) == ["amber azure azure 1", "true true false 3 0"]
    assert (scores(match), [seat.id for seat in match.winners]) == ([0, 1, 0, 0], [1, 3])


def test_without_teams_a_wizard_is_its_own_side():
    match = once("game.score(1, 2) it = game.wizard(1) print(#game.teams, it.team, it.team_name, game.points(it))")
    assert heard(match) == ["0 1 nil 2"]


def test_it_reads_and_sets_the_fight_s_clock_but_no_fight_lasts_past_an_hour():
    assert heard(scripted("print(game.clock(), game.set_clock(5), game.restart())")) == ["nil false false"]
    match = once("print(game.clock(), game.set_clock(2), game.clock())")
    assert (heard(match), run_to(match, "aftermath")) == (["300.0 true 2.0"], pytest.approx(2, abs=0.05))
    match = fighting("function think() game.set_clock(1e9) end")
    run(match, 1)
    assert match.round.ticks_left == pytest.approx(3599 * TICK_HZ, abs=2)


def test_a_restart_gives_fresh_wizards_on_their_spawns_holds_them_and_comes_once_a_second_at_most():
    match = once("game.heal(0, -50) game.teleport(0, 9, 20) print(game.restart(1e9), game.restart())")
    wizard = match.world.wizards[0]
    start = place_of(wizard)
    assert (heard(match), wizard.health, start in match.world.terrain.arena.spawn_cells) == (["true false"], 100, True)
    for tick in range(10 * TICK_HZ + 10):
        assert place_of(wizard) == start or tick > 10 * TICK_HZ
        match.step({0: Input.of((0, 1))})
    assert place_of(wizard) != start


def test_a_restart_does_not_raise_those_who_are_out_of_the_round():
    match = fighting("function on_death() game.restart() end", mode="rounds", people=3)
    kill(match, 2)
    assert set(match.world.wizards) == {0, 1}


def test_it_marks_things_points_the_way_and_celebrates():
    match = scripted(
        """
        flag = game.make('flag', 5, 5) game.show_thing(flag, 'Ours', 'azure')
        game.show_way(1, 'Home', game.middle('pool'))
        game.show_zone('pool', '', 'azure') game.show_meter('', 1, 2, 'amber') game.celebrate('Hurrah', 3, 4, 'azure')
        function think() game.show_thing(flag) game.show_way(1) end""",
        mode="teams",
    )
    shown, (cheer,) = match.referee.display(), match.outbox.highlights
    assert (shown.markers, shown.ways) == ((Marker("thing", 0, "Ours", 1),), (Way(1, 12, 11, "Home"),))
    assert (shown.areas[0].side, shown.meters[0].side) == (1, 0)
    assert (cheer.title, cheer.side, cheer.place, cheer.grand) == ("Hurrah", 1, (3.5, 4.5), True)
    match.step({})
    assert (match.referee.display().markers, match.referee.display().ways) == ((), ())


def test_a_bot_s_goal_may_be_a_table():
    match = scripted("""
        ball = game.make('ball', 9, 9)
        function choose_bot_goal(it)
            if it.id == 0 then return {flee = true} end
            return {x = 3, y = 4, within = 2, attack = 0, kick = ball, to_x = 1, to_y = 2}
        end""")
    fleeing, kicking = (match.referee.bot_goal(seat) for seat in match.seats.values())
    assert (fleeing.spot, fleeing.keeps_away, kicking[:3]) == (None, True, ((3.5, 4.5), 2, 0))
    assert kicking.drive[:2] == (match.world.things[0], (1.5, 2.5))


def test_in_a_map_s_own_game_only_the_script_scores_and_the_dead_return_to_an_island_that_stays():
    match = fighting("x = 1")
    kill(match, 1, by=0)
    run(match, 3.1)
    assert (scores(match), set(match.world.wizards), match.world.terrain.progress) == ([0, 0], {0, 1}, 0)
    assert match.free_spells


def test_players_are_told_a_map_s_own_game_in_place_of_the_mode():
    own = arena(name="Tag", script="x = 1", game="Tag", game_rules="Run!", game_teams=3)
    assert Policy(host_maps([own]), modes=("rounds",)).choices().games == {}
    network = Network([own], settings={"mode": "custom"})
    player = network.join()
    network.run(0.2)
    assert (player.game.mode[1:4], len(player.game.room.team_scores)) == (("Tag", "Run!", (3,)), 3)


def test_whatever_it_does_with_every_call_a_client_can_follow():
    script = """
        local function any() return ({-1e9, -3, 0, 0.5, 7, 20, 1e9})[math.random(7)] end
        local kinds = {'ball', 'crown', 'flag', 'crate', 'pickup'}
        function think(tick)
            local who, made = math.random(0, 3), game.things()
            game.make(kinds[math.random(5)], any(), any())
            local it = made[math.random(#made + 1)] or 0
            game.move(it, any(), any(), any(), any()) game.show_thing(it, tick, who)
            game.carry(made[1] or 0, who) game.remove(tick % 50)
            game.teleport(who, any(), any()) game.push(who, any(), any()) game.show_way(who, tick, any(), any())
            game.set_stats(who, {size = any(), mass = any(), speed = any()}) game.set_spells(who, {'meteor'}, any())
            game.celebrate(tick, any(), any(), who) game.set_clock(100 + tick) game.restart(0)
        end"""
    network = Network(
        [arena(30, 30, ROCK, script=script)], settings={"bots": 3, "mode": "deathmatch"}, quick_start=True
    )
    player = network.join()
    network.run(6)
    assert (player.link.ended, network.room.match.script_errors, player.game.room.phase) == (None, [], "fight")
    assert player.frames[-1].things


def test_leaving_and_coming_back_does_not_clear_a_debt():
    match = once("game.score(2, -7) game.score(1, 4)", people=3)
    match.remove_seat(match.seats[2])
    assert sit(match).tally.score == -7
    match.round.ticks_left = 1
    run_to(match, "warmup")
    assert sit(match).tally.score == 0


def test_bots_play_the_manual_s_football_to_the_end(tmp_path):
    path = tmp_path / "football.toml"
    path.write_text(re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1], encoding="utf-8")
    match = new_match(people=0, bots=2, arenas=[catalog.playable(str(path))], mode="custom")
    bots = [
        Bot(seat, SKILLS[level], Random(1)) for seat, level in zip(match.seats.values(), ("hard", "easy"), strict=True)
    ]
    while match.phase != "podium":
        match.step({bot.seat.id: bot.next_input(match) for bot in bots})
    assert (match.script_errors, match.round.scores.of_teams[0], match.winners) == ([], 3, [match.seats[0]])
    assert math.isclose(sum(match.round.scores.of_teams), len(match.outbox.highlights))
