import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maps import catalog
from maps.features import Mover
from maps.tiles import GROUND, SOLID, Tile
from shared.sim.inputs import Input
from shared.sim.wizard import Status
from tests.duels import BOOK, arena, region
from tests.matches import kill, new_match, run, run_to, scores, sit


def keys(seat):
    return {spell.key: spell.level for spell in seat.spells}


def test_a_match_goes_from_warm_up_to_podium_and_on_into_the_next():
    match, phases = new_match(rounds=2), []
    while phases[-2:] != ["warmup", "shop"] or len(phases) == 2:
        if phases[-1:] != [match.phase]:
            phases.append(match.phase)
        for seat in match.seats.values():
            seat.ready = True
        kill(match, 1, by=0) if match.phase == "fight" else match.step({})
    one_round = ["shop", "countdown", "fight", "aftermath"]
    assert phases == ["warmup", *one_round, *one_round, "podium", "warmup", "shop"]
    assert (match.round.number, scores(match)) == (1, [0, 0])


def test_the_warm_up_lasts_until_someone_is_ready_and_one_idle_player_cannot_hold_it_up():
    match = new_match(people=3)
    run(match, 40)
    assert match.phase == "warmup"
    match.set_ready(match.seats[0], True)
    assert run_to(match, "shop", ready=False) == pytest.approx(30, abs=0.1)
    assert run_to(match, "countdown", ready=False) == pytest.approx(25, abs=0.1)


def test_a_wizard_alone_stays_in_the_warm_up_and_returns_after_dying():
    match = new_match(people=1)
    match.set_ready(match.seats[0], True)
    kill(match, 0)
    run(match, 35)
    assert (match.phase, list(match.world.wizards), match.seats[0].tally.deaths) == ("warmup", [0], 0)


def test_where_the_leader_starts_nobody_else_can():
    match = new_match(people=3, policy={"leader_starts": True})
    for number in (1, 2):
        match.set_ready(match.seats[number], True)
    run(match, 40)
    assert match.phase == "warmup"
    match.set_ready(match.seats[0], True)
    assert run_to(match, "shop", ready=False) < 0.1


def test_nobody_moves_or_casts_before_the_countdown_ends():
    match = new_match()
    run_to(match, "shop")
    wizard = match.world.wizards[0]
    start = wizard.x, wizard.y
    while match.phase != "fight":
        match.step({0: Input.of((1, 0), (1, 0), buttons=0b111111)})
    assert ((wizard.x, wizard.y), match.world.entities) == (start, [])
    match.step({0: Input.of((1, 0), (1, 0), buttons=1)})
    assert len(match.world.entities) == 1


def test_a_kill_scores_one_and_standing_last_two():
    match = new_match(people=3)
    run_to(match, "fight")
    kill(match, 2, by=1)
    kill(match, 1)
    assert (match.phase, scores(match), match.winners) == ("aftermath", [2, 1, 0], [match.seats[0]])


def test_the_last_two_who_die_on_the_same_tick_share_the_points():
    match = new_match(people=3)
    run_to(match, "fight")
    kill(match, 2)
    kill(match, 0, 1)
    assert (match.phase, scores(match)) == ("aftermath", [1, 1, 0])


def test_a_tied_match_has_two_winners():
    match = new_match(rounds=2)
    for loser in (0, 1):
        run_to(match, "fight")
        kill(match, loser)
    run_to(match, "podium")
    assert match.winners == list(match.seats.values())


@pytest.mark.parametrize("mode", ["rounds", "teams", "deathmatch"])
@pytest.mark.parametrize("staying", [0, 1])
def test_a_room_that_empties_in_mid_round_ends_properly(mode, staying):
    match = new_match(people=4, mode=mode)
    run_to(match, "fight")
    for seat in list(match.seats.values())[staying:]:
        match.remove_seat(seat)
    assert run_to(match, "podium") < 4
    assert match.winners == list(match.seats.values())
    run_to(match, "warmup")


def test_the_island_is_gone_after_ninety_seconds_and_sooner_as_wizards_die():
    progress = {}
    for dead in (0, 4):
        match = new_match(people=8)
        run_to(match, "fight")
        kill(match, *range(dead))
        run(match, 4.5)
        progress[dead] = match.world.terrain.progress / 0xFFFF
    assert progress == pytest.approx({0: 4.5 / 90, 4: 1.5 * 4.5 / 90}, rel=0.01)


def test_a_map_that_does_not_shrink_has_a_time_limit_and_the_survivors_tie():
    match = new_match(arenas=[arena(shrink_seconds=0)])
    run_to(match, "fight")
    assert run_to(match, "aftermath") == pytest.approx(120)
    assert (match.world.terrain.progress, scores(match)) == (0, [1, 1])


def test_when_only_bots_are_alive_the_round_ends_within_ten_seconds():
    match = new_match(people=1, bots=3, arenas=[arena(shrink_seconds=0)])
    run_to(match, "fight")
    kill(match, 0)
    assert run_to(match, "aftermath") <= 10


@pytest.mark.parametrize(("a_kill", "killers_gold"), [(BOOK.gold.a_kill, 31), (1, 36)])
def test_kills_bring_no_gold_unless_house_rules_say_so(a_kill, killers_gold):
    book = BOOK.model_copy(update={"gold": BOOK.gold.model_copy(update={"a_kill": a_kill})})
    match = new_match(people=8, policy={"book": book})
    run_to(match, "fight")
    kill(match, *range(1, 8), by=0)
    assert [seat.gold for seat in match.seats.values()] == [killers_gold] + [31] * 7


def test_a_late_joiner_plays_from_the_next_round_with_the_lowest_total_of_gold():
    match = new_match()
    run_to(match, "shop")
    match.buy(match.seats[1], "nova")
    run_to(match, "fight")
    kill(match, 1, by=0)
    run_to(match, "fight")
    late = sit(match)
    assert (late.gold, keys(late), late.id in match.world.wizards) == (31, {"firebolt": 1, "blink": 1}, False)
    kill(match, 1)
    run_to(match, "fight")
    assert (late.gold, late.id in match.world.wizards) == (42, True)


def test_the_server_checks_every_purchase():
    match = new_match(people=3)
    seat = match.seats[0]
    run_to(match, "shop")
    assert [match.buy(seat, key) for key in ("nova", "nova", "mirror", "wish")] == [True, True, False, False]
    assert (seat.gold, keys(seat)) == (4, {"firebolt": 1, "blink": 1, "nova": 2})
    assert match.world.wizards[0].spells[5] == BOOK.spell("nova", 2)
    run_to(match, "fight")
    assert not match.buy(seat, "mine")
    kill(match, 0)
    assert match.buy(seat, "mine")
    assert (seat.gold, keys(seat)) == (10, {"firebolt": 1, "blink": 1, "mine": 1})


def test_warm_up_spells_are_free_and_do_not_carry_into_the_match():
    match = new_match()
    seat = match.seats[0]
    assert {"firebolt", "blink", "lightning", "anchor", "nova"} <= set(keys(seat))
    assert match.buy(seat, "meteor")
    run_to(match, "shop")
    assert (seat.gold, keys(seat)) == (20, {"firebolt": 1, "blink": 1})


def test_a_team_wins_together_with_its_dead():
    match = new_match(people=4, mode="teams", rounds=1)
    assert [seat.team for seat in match.seats.values()] == [0, 1, 0, 1]
    run_to(match, "fight")
    kill(match, 0, by=1)
    kill(match, 1, 3, by=2)
    assert (scores(match), match.round.scores.of_teams) == ([2, 1, 4, 0], [4, 1])
    run_to(match, "podium")
    assert [seat.id for seat in match.winners] == [0, 2]


def test_people_pick_their_teams_and_bots_even_them_out():
    match = new_match(people=2, bots=2, mode="teams")
    match.sides.set_team(match.seats[1], 0)
    match.step({})
    assert [seat.team for seat in match.seats.values()] == [0, 0, 1, 1]
    assert not match.world.are_enemies(0, 1)


def test_deathmatch_respawns_far_from_enemies_protected_and_is_won_on_kills():
    match = new_match(mode="deathmatch")
    assert match.buy(match.seats[0], "meteor")
    run_to(match, "fight")
    assert "meteor" in keys(match.seats[0])
    kill(match, 1, by=0)
    run(match, 2.9)
    assert 1 not in match.world.wizards
    run(match, 0.2)
    killer, reborn = match.world.wizards.values()
    assert Status.PROTECTED in reborn.statuses
    assert math.dist((killer.x, killer.y), (reborn.x, reborn.y)) > 14
    run(match, 2)
    assert not reborn.statuses
    assert run_to(match, "aftermath") == pytest.approx(300 - 5.1, abs=0.1)
    assert (match.world.terrain.progress, match.winners) == (0, [match.seats[0]])


def test_sixteen_wizards_stand_apart_on_a_map_with_two_spawns():
    match = new_match(people=16, arenas=[arena(14, 14)])
    run_to(match, "fight")
    cells = {(int(wizard.x), int(wizard.y)) for wizard in match.world.wizards.values()}
    assert len(cells) == 16
    assert all(match.world.terrain.at(*cell) in GROUND for cell in cells)


@pytest.mark.parametrize(("votes", "chosen"), [([], "B"), (["C", "Z"], "C"), (["A", "A"], "A"), (["A", "C"], "C")])
def test_the_vote_picks_the_next_map(votes, chosen):
    match = new_match(arenas=[arena(12, 12, name=name) for name in "ABC"], rounds=1)
    run_to(match, "fight")
    kill(match, 1)
    run_to(match, "podium")
    for seat, vote in zip(match.seats.values(), votes, strict=False):
        match.vote(seat, vote)
    run_to(match, "warmup")
    assert match.world.terrain.arena.name == chosen


def test_someone_who_only_watches_has_no_wizard_and_is_not_waited_for():
    match = new_match(people=3)
    match.sides.set_watching(match.seats[2], True)
    for number in (0, 1):
        match.set_ready(match.seats[number], True)
    assert run_to(match, "shop", ready=False) < 0.1
    assert set(match.world.wizards) == {0, 1}


def test_whoever_takes_a_leavers_id_gets_none_of_their_kills():
    match = new_match(people=3, mode="deathmatch")
    run_to(match, "fight")
    victim = match.world.wizards[2]
    victim.last_foe, victim.last_foe_tick = 0, match.world.tick
    match.remove_seat(match.seats[0])
    heir = sit(match)
    kill(match, 2)
    assert (heir.id, heir.tally.kills) == (0, 0)


MAZE = arena(
    18,
    18,
    {
        (x, y): (Tile.WALL, Tile.BRITTLE, Tile.ICE)[(x + y) % 3]
        for x in range(4, 14)
        for y in range(4, 14)
        if x * y % 4 == 1
    },
    shrink_seconds=10,
)


@settings(max_examples=12)
@given(st.randoms(use_true_random=True), st.sampled_from(["rounds", "teams", "deathmatch"]), st.booleans())
def test_random_play_keeps_the_world_sound(rng, mode, in_maze):
    match = new_match(10, arenas=[MAZE if in_maze else catalog.playable("brink")], mode=mode, seed=rng.random())
    inputs, island, entities_before = {}, None, set()
    for tick in range(2400):
        seat = rng.choice(list(match.seats.values()))
        aim = rng.choice([(rng.randint(-600, 600), rng.randint(-600, 600)), (0, 0), (-32768, 32767)])
        inputs[seat.id] = Input(rng.randint(-128, 127), rng.randint(-128, 127), *aim, rng.randrange(256))
        match.buy(seat, rng.choice(list(BOOK.by_key)))
        seat.ready |= tick > 300
        if tick % 500 == 499:
            match.remove_seat(seat)
            sit(match)
        match.step(inputs)

        world = match.world
        if match.island is not island:
            assert not entities_before & set(world.entities)
        island, entities_before = match.island, set(world.entities)
        assert all(math.isfinite(entity.x + entity.y + entity.vx + entity.vy) for entity in world.entities)
        assert all(entity.age_ticks < entity.life_ticks for entity in world.entities)
        for wizard in world.wizards.values():
            assert math.isfinite(wizard.x + wizard.y + wizard.vx + wizard.vy + wizard.facing)
            assert 0 < wizard.health <= 100
            assert world.terrain.at(wizard.x, wizard.y) not in SOLID
        assert all(seat.gold >= 0 for seat in match.seats.values())


def test_watching_for_a_moment_does_not_shorten_the_wait_to_respawn():
    match = new_match(people=3, mode="deathmatch")
    run_to(match, "fight")
    kill(match, 0)
    match.sides.set_watching(match.seats[0], True)
    match.sides.set_watching(match.seats[0], False)
    run(match, 2.9)
    assert 0 not in match.world.wizards
    run(match, 0.2)
    assert 0 in match.world.wizards


def test_whoever_a_mover_sweeps_off_during_the_shop_starts_the_fight_whole():
    sweeper = Mover(path=((20, 15), (0, 15)), shape="box", width=2, height=12, speed=5)
    match = new_match(arenas=[arena(paint=region(0, 6, Tile.LAVA), spawns=((10, 15), (50, 15)), movers=(sweeper,))])
    run_to(match, "shop")
    run_to(match, "fight", ready=False)
    assert [wizard.health for wizard in match.world.wizards.values()] == [100, 100]


def test_a_mode_with_teams_and_respawning_ends_when_one_team_is_left():
    match = new_match(people=3, mode="crown", teams=2)
    run_to(match, "fight")
    for seat in [seat for seat in match.seating.players if seat.team == 1]:
        match.remove_seat(seat)
    match.step({})
    assert match.phase == "aftermath"
