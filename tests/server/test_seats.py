"""People come, go, drop and watch, and the match stays fair."""

import math
from random import Random

import pytest

from maps.features import Spawn
from maps.tiles import GROUND, Tile
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from server.match import fog
from shared.sim.events import WizardDied
from shared.wire.holder import Holder
from shared.wire.messages import Leave, SetReady, SetWatching
from tests.duels import BOOK, arena, region
from tests.hosting import cut_off
from tests.matches import kill, new_match, run, run_to, scores, sit
from tests.seeded_network import Network


def in_a_fight(people, arenas=None, **settings):
    network = Network(arenas or [arena()], settings=settings, room_size=16, most_bots=16)
    players = [network.join() for _ in range(people)]
    while network.room.match.phase != "fight":
        for player in players:
            player.link.send(SetReady())
        network.run(0.3)
    return network, network.room.match, players


def test_a_kept_seat_changes_neither_the_clock_nor_the_fog_nor_the_lead():
    network, match, (last, dead) = in_a_fight(2, [arena(fog=True)], bots=3)
    dead.wizard.health = 0
    network.run(0.3)
    before = dead.game.room
    cut_off(last)
    network.run(0.3)
    during = dead.game.room
    assert dead.game.seats[last.game.me].holder is Holder.AWAY
    assert (during.ends_tick, during.fogged, during.leader) == (before.ends_tick, True, last.game.me)
    assert match.world.terrain.progress < 0.03 * 0xFFFF


def test_a_kept_seat_does_not_end_the_shop():
    match = new_match()
    run_to(match, "shop")
    match.set_ready(match.seats[0], True)
    match.set_away(match.seats[1], True)
    run(match, 1)
    assert match.phase == "shop"


def test_a_watcher_who_is_cut_off_gets_no_wizard_and_comes_back_a_watcher():
    network, match, (_, watcher) = in_a_fight(2, mode="deathmatch", bots=3)
    watcher.wizard.health = 0
    network.run(0.1)
    watcher.link.send(SetWatching(watching=True))
    network.run(0.1)
    cut_off(watcher)
    network.run(4)
    assert watcher.game.me not in match.world.wizards
    assert network.join(token=watcher.link.welcome.token).seat.holder is Holder.WATCHER


def test_a_bot_fights_on_until_the_person_that_it_makes_way_for_can_play():
    network, match, (first,) = in_a_fight(1, bots=2)
    second = network.join()
    network.run(1)
    assert (match.phase, len(match.world.wizards), second.seat.in_play) == ("fight", 2, False)
    first.wizard.health = 0
    network.run_until(lambda: match.round.number == 2)
    assert set(match.seats) == set(match.world.wizards) == {first.game.me, second.game.me}


def test_where_the_dead_return_a_bot_makes_way_at_once():
    network, match, (first,) = in_a_fight(1, bots=2, mode="deathmatch")
    second = network.join()
    network.run(0.2)
    assert second.seat.in_play
    assert second.game.seconds_until(second.seat.returns_tick) == pytest.approx(2.7, abs=0.2)
    network.run(3.1)
    assert (match.phase, set(match.world.wizards)) == ("fight", {first.game.me, second.game.me})


def test_with_every_seat_taken_a_newcomer_takes_over_a_bots_wizard():
    network, match, _ = in_a_fight(1, bots=16)
    late = network.join()
    assert (len(match.seats), len(match.world.wizards), late.wizard is not None) == (16, 16, True)


@pytest.mark.parametrize(("mode", "teams"), [("deathmatch", 0), ("crown", 2)])
@pytest.mark.parametrize("back_after_s", [0.1, 2.9])
def test_the_leader_cannot_end_a_match_in_their_favour_by_watching(mode, teams, back_after_s):
    match = new_match(mode=mode, teams=teams)
    run_to(match, "fight")
    leader, other = match.seats.values()
    match.round.award(leader.team, 5, [leader])
    kill(match, leader.id)
    match.sides.set_watching(leader, True)
    run(match, back_after_s)
    match.sides.set_watching(leader, False)
    run_to(match, "podium")
    assert match.winners == [other]


def test_the_leader_cannot_sit_out_in_safety():
    match = new_match(people=3, rounds=2)
    run_to(match, "fight")
    kill(match, 1, 2, by=0)
    match.sides.set_watching(match.seats[0], True)
    run_to(match, "fight")
    match.sides.set_watching(match.seats[0], False)
    kill(match, 2)
    run_to(match, "podium")
    assert (scores(match), match.winners) == ([0, 2, 0], [match.seats[1]])


def test_leaving_in_mid_slide_still_gives_the_kill():
    match = new_match(people=3)
    run_to(match, "fight")
    victim = match.world.wizards[2]
    victim.last_foe, victim.last_foe_tick = 0, match.world.tick
    match.remove_seat(match.seats[2])
    assert scores(match) == [1, 0]


def test_the_poorest_gets_no_gold_by_leaving_and_joining_again():
    book = BOOK.model_copy(update={"gold": BOOK.gold.model_copy(update={"a_kill": 1})})
    match = new_match(people=4, policy={"book": book})
    run_to(match, "fight")
    kill(match, 2, by=0)
    kill(match, 3, by=1)
    for poor in (2, 3):
        match.remove_seat(match.seats[poor])
    assert sit(match).gold == 20


def test_a_bot_fills_in_for_a_watcher_and_the_teams_stay_even():
    network = Network(settings={"mode": "teams", "bots": 4})
    _, watcher = network.join(), network.join()
    for watching in (True, False):
        watcher.link.send(SetWatching(watching=watching))
        network.run(0.3)
        assert sorted(seat.team for seat in watcher.game.room.seats if seat.holder.plays) == [0, 0, 1, 1]


def test_someone_who_joins_a_fogged_round_late_sees_as_a_bot_does():
    network, match, _ = in_a_fight(1, [arena(fog=True)], bots=3)
    late = network.join()
    network.run(0.5)
    assert (late.game.room.fogged, late.seat.in_play) == (True, False)
    assert match.seats[late.seat.sees_as].holder is Holder.BOT
    assert late.seat.sees_as in late.frames[-1].wizards


def test_a_leaver_is_replaced_by_a_bot_without_ending_a_team_match():
    network, match, (_, leaver) = in_a_fight(2, mode="crown", teams=2, bots=2)
    match.round.award(leaver.seat.team, 5)
    leaver.link.send(Leave())
    network.run(0.5)
    assert (match.phase, sorted(match.round.scores.of_teams)) == ("fight", [0, 5])


WEST_AND_EAST = (Spawn(10, 10), Spawn(10, 20), Spawn(50, 10), Spawn(50, 20))


@pytest.mark.parametrize("people", [2, 3, 4, 6, 16])
def test_team_mates_start_together_and_apart_from_each_other(people):
    for seed in range(25):
        match = new_match(people, arenas=[arena(spawns=WEST_AND_EAST)], mode="teams", seed=seed)
        run_to(match, "shop")
        wizards = list(match.world.wizards.values())
        assert len({(wizard.team, wizard.x < 30) for wizard in wizards}) == len({it.x < 30 for it in wizards}) == 2
        assert min(math.hypot(a.x - b.x, a.y - b.y) for a in wizards for b in wizards if a is not b) >= 2


def test_a_team_starts_on_the_spawns_that_the_map_gives_it():
    spawns = (Spawn(10, 10, "azure"), Spawn(50, 20, "azure"), Spawn(10, 20, "amber"), Spawn(50, 10, "amber"))
    match = new_match(4, arenas=[arena(spawns=spawns)], mode="teams")
    run_to(match, "shop")
    places = {(int(wizard.x), int(wizard.y), wizard.team) for wizard in match.world.wizards.values()}
    assert places == {(*spawn.cell, spawn.team_number) for spawn in spawns}


@pytest.mark.parametrize("seed", range(6))
def test_a_round_that_only_bots_are_left_in_ends_with_its_winner_alive_on_ground(seed):
    match = new_match(people=1, bots=5, seed=seed)
    bots = [Bot(seat, SKILLS["easy"], Random(seed)) for seat in match.seating.players[1:]]
    run_to(match, "fight")
    kill(match, 0)
    deaths = []
    for _ in range(60 * 14):
        if match.round.number == 1:
            phase, events = match.phase, match.step({bot.seat.id: bot.next_input(match) for bot in bots})
            deaths += [event for event in events if isinstance(event, WizardDied) and phase == "aftermath"]
        if match.phase == "aftermath":
            assert match.winners
            assert all(match.world.wizards[seat.id].ground in GROUND for seat in match.winners)
    assert (match.round.number, deaths) == (2, [])


def test_a_winner_who_is_over_the_lava_is_brought_to_the_shore():
    match = new_match(arenas=[arena(paint=region(20, 26, Tile.LAVA), heart=(40, 15))])
    run_to(match, "fight")
    winner = match.world.wizards[0]
    winner.place(22, 15.5)
    winner.health = 2
    kill(match, 1)
    run(match, 2.5)
    assert (match.world.wizards[0].x, match.world.wizards[0].y) == (19.5, 15.5)


def test_a_lone_person_who_is_dead_can_skip_ahead_but_not_by_an_earlier_press():
    match = new_match(people=1, bots=3)
    run_to(match, "fight")
    match.set_ready(match.seats[0], True)
    match.world.wizards[1].health = match.world.wizards[3].health = 50
    kill(match, 0)
    run(match, 1)
    assert (match.phase, match.referee.display().can_skip) == ("fight", True)
    match.set_ready(match.seats[0], True)
    match.step({})
    assert (match.phase, match.winners) == ("aftermath", [match.seats[2]])
    assert scores(match) == [0, 0, 2 + 2, 0]


def watch_for_a_moment(network, player):
    for watching in (True, False):
        player.link.send(SetWatching(watching=watching))
        network.run(0.1)


@pytest.mark.parametrize(("mode", "teams", "bots"), [("crown", 2, 3), ("deathmatch", 0, 2)])
def test_watching_for_a_moment_neither_moves_nor_removes_an_enemy_bot(mode, teams, bots):
    network, match, (player,) = in_a_fight(1, mode=mode, teams=teams, bots=bots)
    before = {seat: seat.team for seat in match.seats.values()}
    for wizard in match.world.wizards.values():
        wizard.health = 0
    network.run(0.1)
    watch_for_a_moment(network, player)
    assert {seat: seat.team for seat in match.seats.values()} == before


def test_leaving_a_losing_team_and_joining_again_puts_you_back_on_it():
    network, match, (friend, leaver) = in_a_fight(2, mode="crown", teams=2, bots=4)
    match.seats[leaver.game.me].team = friend.seat.team
    for bot in network.room.roster.bots.values():
        bot.seat.team = 1 - friend.seat.team
    match.round.award(1 - friend.seat.team, 4)
    leaver.link.send(Leave())
    network.run(0.1)
    assert network.join().seat.team == friend.seat.team


def test_with_every_seat_taken_the_dead_do_not_rejoin_alive():
    network, _, (_, dead) = in_a_fight(2, bots=16, mode="teams", teams=3)
    dead.wizard.health = 0
    network.run(0.1)
    dead.link.send(Leave())
    network.run(0.1)
    assert network.join().wizard is None


def test_in_fog_a_watcher_borrows_a_view_only_once_it_is_too_late_to_play():
    match = new_match(people=3, arenas=[arena(fog=True)])
    run_to(match, "shop")
    watcher = match.seats[2]
    match.sides.set_watching(watcher, True)
    run_to(match, "countdown")
    assert fog.team_seen_as(match.round, watcher) == watcher.team
    run_to(match, "fight")
    assert fog.team_seen_as(match.round, watcher) == 0


def test_in_fog_someone_who_joins_a_team_that_is_all_dead_sees_as_a_living_one():
    match = new_match(people=1, bots=2, arenas=[arena(fog=True)], mode="teams", teams=3)
    run_to(match, "fight")
    kill(match, 1)
    late = sit(match)
    assert (late.team, fog.team_seen_as(match.round, late)) == (1, 2)


def test_nobody_skips_ahead_while_their_own_team_could_win_by_it():
    match = new_match(people=1, bots=3, mode="teams")
    run_to(match, "fight")
    kill(match, 0)
    match.set_ready(match.seats[0], True)
    run(match, 1)
    assert (match.phase, match.referee.display().can_skip) == ("fight", False)
