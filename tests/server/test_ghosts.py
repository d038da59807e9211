import pytest

from maps.tiles import Tile
from shared.sim.inputs import Input
from shared.sim.things.haunting import Ghost, Puff
from shared.sim.units import ticks
from shared.wire.messages import SetReady
from tests.duels import arena, column, region
from tests.matches import kill, new_match, run, run_to, scores, sit
from tests.seeded_network import Network, Weather

PUFF_EAST = Input.of(aim=(1, 0), buttons=1)


def haunted(paint=None, people=3, **settings):
    """Wizard 0 has died at (20, 15), and may puff."""
    match = new_match(people, arenas=[arena(paint=paint, shrink_seconds=0)], **settings)
    run_to(match, "fight")
    match.world.wizards[0].place(20, 15)
    kill(match, 0)
    run(match, 4)
    return match


def of_kind(match, kind):
    return [thing for thing in match.world.things if isinstance(thing, kind)]


def hold(match, seconds, inputs):
    for _ in range(ticks(seconds)):
        match.step(inputs)


def test_a_ghost_rises_where_its_wizard_fell_and_drifts_through_walls_but_not_off_the_map():
    match = haunted(column(22))
    (ghost,) = of_kind(match, Ghost)
    hold(match, 1, {0: Input.of((1, 0))})
    assert (ghost.x, ghost.y) == pytest.approx((26, 15))
    hold(match, 4, {0: Input.of((0, -1))})
    assert (ghost.y, ghost.vy) == (0, 0)


@pytest.mark.parametrize(("dodge", "slide_tiles"), [(Input(), 2.5), (Input.of((0, 1)), 0)])
def test_a_puff_gives_a_warning_that_can_be_dodged(dodge, slide_tiles):
    match = haunted()
    victim = match.world.wizards[1]
    victim.place(21.9, 15)
    match.step({0: PUFF_EAST})
    run(match, 0.35)
    hold(match, 3, {1: dodge})
    assert (victim.x - 21.9, victim.health) == (pytest.approx(slide_tiles, abs=0.1), 100)


def test_holding_the_key_puffs_only_every_few_seconds():
    match, puffs = haunted(), set()
    for _ in range(ticks(10)):
        match.step({0: PUFF_EAST})
        puffs.update(of_kind(match, Puff))
    assert len(puffs) == 3


@pytest.mark.parametrize(("pusher", "points"), [(None, [0, 0, 2]), (2, [0, 0, 3])])
def test_a_ghost_scores_nothing_and_takes_no_kill_from_anyone(pusher, points):
    match = haunted(region(23, 27, Tile.VOID))
    victim = match.world.wizards[1]
    victim.place(21.9, 15)
    victim.health = 10
    if pusher:
        victim.last_foe, victim.last_foe_tick = pusher, match.world.tick
    match.step({0: PUFF_EAST})
    run_to(match, "aftermath", ready=False)
    assert (scores(match), match.seats[0].tally.kills) == (points, 0)


@pytest.mark.parametrize("settings", [{"ghosts": False}, {"mode": "deathmatch"}])
def test_there_are_none_if_the_room_says_so_or_the_dead_return(settings):
    match = new_match(3, **settings)
    run_to(match, "fight")
    kill(match, 0)
    run(match, 1)
    assert not of_kind(match, Ghost)


def test_a_late_joiner_haunts_too_and_a_watcher_a_leaver_and_a_bot_do_not():
    match = haunted(people=4, bots=1)
    late = sit(match)
    kill(match, 1, 4)
    match.sides.set_watching(match.seats[0], True)
    match.remove_seat(match.seats[1])
    run(match, 0.3)
    assert [ghost.carrier for ghost in of_kind(match, Ghost)] == [late.id]


def dead_on_a_link(weather=None, **fields):
    network = Network([arena(paint=column(30), shrink_seconds=0, **fields)])
    players = [network.join(weather), network.join(), network.join()]
    while network.room.match.phase != "fight":
        for player in players:
            player.link.send(SetReady())
        network.run(0.5)
    for player, x in zip(players, (27, 35, 40), strict=True):
        player.wizard.place(x, 15)
    network.run(0.3)
    players[0].wizard.health = 0
    network.run(1)
    return network, *players[:2]


def test_your_ghost_answers_a_key_on_the_next_frame():
    network, dead, _ = dead_on_a_link(Weather(round_trip_s=0.3))
    dead.intent = Input.of((1, 0))
    network.run(2 / 60)
    assert dead.frames[-1].ghosts[dead.game.me].x > 27.05
    network.run(1)
    assert dead.game.prediction.things.last_miss_tiles < 0.02


def test_in_fog_a_ghost_is_no_spy_and_shows_only_to_those_who_could_see_it():
    network, dead, enemy = dead_on_a_link(fog=True)
    assert enemy.frames[-1].things == []
    dead.intent = Input.of((1, 0))
    network.run(1.2)
    assert (dead.frames[-1].ghosts[dead.game.me].x > 33, dead.frames[-1].wizards) == (True, {})
    assert [thing.carrier for thing in enemy.frames[-1].things] == [dead.game.me]


def test_a_puff_does_not_blow_once_the_round_is_over():
    match = haunted()
    winner = match.world.wizards[1]
    winner.place(21.9, 15)
    match.step({0: PUFF_EAST})
    kill(match, 2)
    run(match, 2)
    assert winner.x == 21.9
