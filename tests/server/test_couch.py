"""Several seats on one connection."""

from itertools import pairwise
from random import Random

import pytest

from server.admission.admission import MORE_SEATS_AT_ONCE
from server.match.seating import is_a_contest
from shared.sim.events import SpellCast
from shared.sim.inputs import IDLE, Input
from shared.wire import messages
from shared.wire.holder import Holder
from shared.wire.messages import Buy, GiveUpSeat, Leave, PickTeam, SetReady, SetWatching, TakeSeat
from tests.duels import BOOK, arena, column
from tests.hosting import arrive, cause, cut_off, limited, small_network
from tests.seeded_network import Network, Weather
from tests.server.test_comings_and_goings import Crowd

WAYS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
HOME = "192.0.2.1"


def fill(player, seats=4):
    for number in range(1, seats):
        player.link.send(TakeSeat(seat=number))
    player.network.run(0.3 + player.weather.round_trip_s)
    return player


def seats_of(player):
    return [player.game.seats[it] for it in player.game.mine.values()]


def wizards_of(player):
    return [player.network.room.match.world.wizards[it] for it in player.game.mine.values()]


def steer(player, *intents):
    player.intent, *player.more_intents = intents


def refusals(player):
    return [refusal.reason for frame in player.frames for refusal in frame.seats_refused]


def play_until(phase, *players):
    def is_there():
        for player in players:
            for number, seat in zip(player.game.mine, seats_of(player), strict=True):
                if not seat.ready:
                    player.link.send(SetReady(seat=number))
        players[0].network.run(0.2)
        return players[0].game.room.phase == phase

    players[0].network.run_until(is_there)


def test_each_seat_has_a_name_a_colour_and_its_own_predicted_wizard():
    network = Network([arena()])
    couch = fill(network.join(Weather(round_trip_s=0.15, loss=0.05), name="Ann"))
    network.run_until(lambda: len(couch.game.mine) == 4)
    assert [seat.name for seat in seats_of(couch)] == ["Ann", "Ann 2", "Ann 3", "Ann 4"]
    assert len({seat.color for seat in seats_of(couch)}) == 4
    for wizard, (dx, dy) in zip(wizards_of(couch), WAYS, strict=True):
        wizard.place(30 + 2 * dx, 15 + 2 * dy)
    network.run(1)

    before = couch.frames[-1].wizards
    steer(couch, *(Input.of(way) for way in WAYS))
    network.run(0.06)  # Less than the way to the server.
    for wizard, (dx, dy) in zip(wizards_of(couch), WAYS, strict=True):
        was, now = before[wizard.id], couch.frames[-1].wizards[wizard.id]
        assert (now.x - was.x) * dx + (now.y - was.y) * dy > 0.05
        assert (wizard.x, wizard.y) == pytest.approx((30 + 2 * dx, 15 + 2 * dy))
    misses = []
    network.every(1 / 30, lambda: misses.append(couch.game.prediction.last_miss_tiles))
    network.run(1)
    assert max(misses) < 0.01


def test_two_who_walk_into_each_other_are_predicted_to_meet():
    network = Network([arena()])
    couch, misses = fill(network.join(Weather(round_trip_s=0.15)), 2), []
    for wizard, x in zip(wizards_of(couch), (28, 32), strict=True):
        wizard.place(x, 15)
    network.run(1)
    steer(couch, Input.of((1, 0)), Input.of((-1, 0)))
    network.every(1 / 30, lambda: misses.append(couch.game.prediction.last_miss_tiles))
    network.run(1)
    assert max(misses) < 0.05


def test_a_hit_on_a_neighbour_pushes_once_and_is_never_taken_back():
    network = Network([arena()])
    couch = fill(network.join(Weather(round_trip_s=0.15)), 2)
    shooter, target = wizards_of(couch)
    shooter.place(20, 15)
    target.place(21.5, 15)
    network.run(2.5)
    first = len(couch.frames)
    steer(couch, Input.of(aim=(3, 0), buttons=1), IDLE)
    network.run(0.7)
    xs = [frame.wizards[target.id].x for frame in couch.frames[first:]]
    assert xs[-1] > 22.5
    assert min(after - before for before, after in pairwise(xs)) > -0.005


def test_each_seat_casts_buys_and_waits_for_itself():
    network = Network([arena()])
    couch = fill(network.join(), 3)
    couch.link.send(Buy(spell="meteor", seat=2))
    steer(couch, IDLE, Input.of(aim=(0, 1), buttons=1), IDLE)
    network.run(0.5)
    assert [BOOK.spell("meteor").code in seat.spells for seat in seats_of(couch)] == [False, False, True]
    assert [cast.wizard for cast in couch.events(SpellCast)] == [couch.game.mine[1]]
    assert [couch.game.cooldowns_s(it)[0] > 0 for it in couch.game.mine.values()] == [False, True, False]


def test_a_seat_that_is_given_up_disturbs_no_other_and_its_cooldowns_go_with_it():
    network = Network([arena()])
    couch = fill(network.join(), 3)
    steer(couch, IDLE, Input.of(aim=(0, 1), buttons=0b100000), Input.of((0, 1)))
    network.run(0.5)
    steer(couch, IDLE, IDLE, Input.of((0, 1)))
    wizards_of(couch)[2].place(30, 3)
    couch.link.send(GiveUpSeat(seat=1))
    network.run(0.3)
    assert list(couch.game.mine) == [0, 2]
    fill(couch, 2)
    assert couch.game.cooldowns_s(couch.game.mine[1]) == [0] * 6
    assert wizards_of(couch)[2].y == pytest.approx(3 + 0.6 * BOOK.tuning.walk_tiles_per_s, abs=0.2)


def test_a_client_cannot_speak_or_walk_for_a_seat_that_it_does_not_hold():
    network = Network([arena()])
    hostile, other = network.join(), fill(network.join(), 3)
    before, spots = seats_of(other), [(it.x, it.y) for it in wizards_of(other)]
    steer(hostile, IDLE, *[Input.of((1, 1), buttons=1)] * 3)
    for number in (1, 2, 3):
        for request in (SetReady, lambda seat: SetWatching(seat=seat, watching=True), GiveUpSeat):
            hostile.link.send(request(seat=number))
    network.run(1)
    assert (seats_of(other), [(it.x, it.y) for it in wizards_of(other)]) == (before, spots)
    assert (hostile.link.ended, hostile.seat.ready, other.events(SpellCast)) == (None, False, [])


@pytest.mark.parametrize(
    "message", [TakeSeat.model_construct(seat=4), GiveUpSeat.model_construct(seat=0), SetReady.model_construct(seat=-1)]
)
def test_a_seat_out_of_bounds_breaks_the_protocol(message):
    player = small_network().join()
    player.link.send(message)
    player.network.run(0.1)
    assert cause(player) == "protocol"


def test_every_seat_counts_against_the_room_the_server_and_the_address():
    couch = fill(small_network(room_size=3).join(room="den"))
    assert (len(couch.game.mine), refusals(couch), couch.link.ended) == (3, ["The room is full."], None)
    assert cause(couch.network.join(room="den")) == "room_full"
    status = couch.network.hub.status(0)
    assert (status.players, status.rooms[0].players) == (3, 3)

    couch = fill(small_network(limited(max_players=3)).join())
    assert refusals(couch) == ["The server is full, with 3 players."]
    assert cause(couch.network.join()) == "server_full"

    couch = fill(arrive(small_network(limited(max_per_address=3)), HOME))
    assert refusals(couch) == ["Your address has its limit of 3 players here."]
    assert cause(arrive(couch.network, HOME)) == "address_full"


def test_seats_cannot_be_taken_and_given_up_without_end():
    couch = small_network().join()
    for _ in range(MORE_SEATS_AT_ONCE + 1):
        couch.link.send(TakeSeat(seat=1))
        couch.link.send(GiveUpSeat(seat=1))
    couch.network.run(0.2)
    assert refusals(couch) == ["Too many have come and gone at your screen. Try again in a moment."]


def test_four_who_all_hammer_a_button_are_no_flood():
    network = small_network()
    couch = fill(network.join())
    network.every(0.1, lambda: [couch.link.send(SetReady(seat=number, ready=False)) for number in range(4)])
    network.run(15)
    assert couch.link.ended is None


def test_all_seats_are_kept_come_back_and_leave_together():
    network = small_network()
    couch, other = fill(network.join(name="Ann"), 3), network.join()
    couch.link.send(GiveUpSeat(seat=1))
    network.run(0.2)
    mine = couch.game.mine
    cut_off(couch)
    network.run(0.5)
    assert {other.game.seats[it].holder for it in mine.values()} == {Holder.AWAY}

    back = network.join(token=couch.link.welcome.token)
    assert (back.game.mine, {seat.holder for seat in seats_of(back)}) == (mine, {Holder.PERSON})
    steer(back, IDLE, IDLE, Input.of((1, 0)))
    network.run(0.2)
    assert [wizard.input.move_x for wizard in wizards_of(back)] == [0, 127]

    back.link.send(Leave())
    network.run(0.3)
    assert (list(other.game.seats), other.game.room.leader) == ([other.game.me], other.game.me)


def test_only_the_first_seats_deeds_go_to_the_record():
    network = Network([arena()], settings={"mode": "deathmatch"})
    couch = fill(network.join(), 2)
    play_until("fight", couch)
    first, second = wizards_of(couch)
    network.run(0.5)
    first.health, first.last_foe, first.last_foe_tick = 0, second.id, network.room.match.world.tick
    network.run(1)
    assert seats_of(couch)[1].kills == 1
    assert [feats.counts for frame in couch.frames for feats in frame.feats] == [{"matches": 1}]


def test_a_couch_alone_shops_with_no_clock_and_can_pause():
    network = small_network()
    couch = fill(network.join(), 2)
    play_until("shop", couch)
    network.room.pause(True)
    network.run(0.2)
    assert (couch.game.room.ends_tick, couch.game.room.paused) == (None, True)


def test_a_fifth_in_the_gauntlet_watches_until_a_seat_is_given_up():
    network = Network(settings={"mode": "gauntlet"})
    network.join()
    couch = fill(network.join())
    assert [seat.holder.plays for seat in seats_of(couch)] == [True, True, True, False]
    assert "4 players at most" in couch.heard()[-2]
    couch.link.send(GiveUpSeat(seat=1))
    network.run(0.3)
    assert [seat.holder.plays for seat in seats_of(couch)] == [True] * 3


def test_in_the_open_each_seat_picks_its_own_team():
    couch = fill(small_network(settings={"mode": "teams"}).join())
    assert [seat.team for seat in seats_of(couch)] == [0, 1, 0, 1]
    couch.link.send(PickTeam(team=1, seat=2))
    couch.network.run(0.2)
    assert [seat.team for seat in seats_of(couch)] == [0, 1, 1, 1]


def foggy(**settings):
    return Network([arena(paint=column(30), fog=True, shrink_seconds=0)], settings=settings)


@pytest.mark.parametrize("mode", ["rounds", "teams", "deathmatch"])
def test_in_fog_a_couch_is_one_team_that_sees_with_all_its_eyes_and_no_others(mode):
    network = foggy(mode=mode)
    enemy = network.join()
    couch = fill(network.join(), 3)
    couch.link.send(SetWatching(watching=True))  # An onlooker would be lent another side's eyes.
    play_until("fight", couch, enemy)
    couch.link.send(TakeSeat(seat=3))  # And so would a latecomer.
    enemy.wizard.place(35, 15)
    second, third = (network.room.match.world.wizards[couch.game.mine[number]] for number in (1, 2))
    second.place(25, 10)
    third.place(25, 20)
    network.run(0.3)
    first = len(couch.snapshots)
    network.run(1)
    (team,) = {seat.team for seat in seats_of(couch)} | {seat.sees_as for seat in seats_of(couch)}
    assert team != enemy.seat.team
    assert {it for snapshot in couch.snapshots[first:] for it in snapshot.wizards} == {second.id, third.id}

    third.place(35, 20)
    network.run(0.2)
    assert enemy.game.me in couch.snapshots[-1].wizards


def test_in_fog_a_watcher_is_lent_no_eyes_to_show_the_ghosts_beside_them():
    network = foggy()
    enemies, couch = [network.join(), network.join()], fill(network.join(), 2)
    couch.link.send(SetWatching(watching=True))
    play_until("fight", couch, *enemies)
    for enemy, y in zip(enemies, (10, 20), strict=True):
        enemy.wizard.place(35, y)
    fallen = network.room.match.world.wizards[couch.game.mine[1]]
    fallen.place(25, 15)
    network.run(0.3)
    fallen.health = 0
    network.run(1)
    assert (couch.game.room.phase, couch.snapshots[-1].wizards) == ("fight", {})


@pytest.mark.parametrize("mode", ["rounds", "deathmatch"])
def test_a_couch_in_fog_plays_on_against_itself_when_the_last_opponent_leaves(mode):
    network = foggy(mode=mode)
    couch, other = fill(network.join(), 2), network.join()
    play_until("fight", couch, other)
    other.link.send(Leave())
    network.run(5)
    assert couch.game.room.phase == ("shop" if mode == "rounds" else "fight")
    assert is_a_contest(seats_of(couch))


def test_a_couch_with_nobody_else_in_fog_fights_itself_in_the_clear_until_somebody_comes():
    network = foggy(mode="deathmatch")
    couch = fill(network.join(), 2)
    play_until("fight", couch)
    assert (is_a_contest(seats_of(couch)), couch.game.room.fogged) == (True, False)
    network.join()
    network.run(0.2)
    assert (is_a_contest(seats_of(couch)), couch.game.room.fogged, couch.game.room.phase) == (False, True, "fight")


def test_once_the_fog_has_gone_each_has_their_own_team_and_points_back():
    network = Network([arena()], settings={"mode": "teams", "teams": 3})
    couch, other = fill(network.join(), 2), network.join()
    match = network.room.match
    play_until("shop", couch, other)
    match.round.scores.of_teams[:] = [1, 2, 3]
    for twists, teams in ((("fog",), [0, 0]), ((), [0, 1])):
        play_until("fight", couch, other)
        match.settings = match.settings.model_copy(update={"twists": twists})
        match.round.ticks_left = 1
        play_until("shop", couch, other)
        assert [seat.team for seat in seats_of(couch)] == teams
        assert match.round.scores.of_teams[1] >= 2


@pytest.mark.parametrize("mode", ["rounds", "teams", "deathmatch", "crown", "ball", "gauntlet"])
def test_whoever_comes_and_goes_fog_never_hides_one_of_a_couch_from_another(mode):
    for seed in range(2):
        crowd = Crowd(mode, rng := Random(seed))
        room, match = crowd.room, crowd.match
        for _ in range(200):
            first, number = rng.choice(list(crowd.lines)), rng.randrange(4)
            seat, deed = first.couch.get(number), rng.random()
            if seat is None and not room.is_full:
                room.take_seat(crowd.lines[first], number)
            elif seat and number and deed < 0.2:
                room.give_up_seat(seat)
            elif deed < 0.3 and not room.is_full and len(crowd.lines) < 3:
                crowd.join()
            elif deed < 0.4 and len(crowd.lines) > 1:
                crowd.leave(first)
            elif deed < 0.6:
                requests = [
                    SetWatching(seat=number, watching=rng.random() < 0.5),
                    PickTeam(seat=number, team=rng.randrange(2)),
                    messages.Configure(settings=crowd.settings().model_copy(update={"map": rng.choice("ABB")})),
                ]
                crowd.ask(first, rng.choice(requests))
            else:
                for person in match.seating.people:
                    match.set_ready(person, True)
                crowd.play()
            crowd.run(rng.choice([1, 1, 20]))
            state, _ = crowd.rules_state()
            for person in match.seating.people if state.fogged else ():
                sides = {(seat.team, seat.sees_as) for seat in state.seats if seat.first == person.first.id}
                assert len(sides) == 1
            assert all(match.seats[wizard.id].team == wizard.team for wizard in match.world.wizards.values())
            assert len(match.seating.people) == room.players
