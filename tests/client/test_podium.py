"""The steps, the awards and the vote."""

from client.match.hud.podium.results import awards, ranked_sides
from server.rooms.room_state import RoomStateWatch
from shared.wire.messages import SetReady
from tests.duels import arena
from tests.matches import kill, new_match, run_to
from tests.seeded_network import Network
from tests.staged import Staged


def state_of(match):
    return RoomStateWatch(match).news(0, paused=False, insist=True)


def test_a_party_that_cleared_more_waves_than_it_lost_lives_has_still_lost():
    match = new_match(people=1, mode="gauntlet")
    for is_won in [True] * 4 + [False] * 3:
        run_to(match, "fight")
        while match.phase == "fight":
            kill(match, *(number for number in list(match.world.wizards) if (number != 0) == is_won))
    run_to(match, "podium", ready=False)
    sides = ranked_sides(state_of(match))
    assert [(side.name, side.score, side.place) for side in sides] == [("Rivals", 3, 1), ("Party", 4, 2)]


def with_figures(**figures):
    room = state_of(new_match(people=3))
    seats = (seat._replace(**{key: row[seat.id] for key, row in figures.items()}) for seat in room.seats)
    return room.model_copy(update={"seats": tuple(seats)})


def test_a_tie_shares_a_step():
    assert [side.place for side in ranked_sides(with_figures(score=(2, 5, 5)))] == [1, 1, 3]


def test_awards_need_a_clear_best_and_are_spread():
    assert awards(with_figures(kills=(2, 2, 1))) == []
    room = with_figures(kills=(5, 1, 0), damage=(90, 5, 5), deaths=(0, 2, 3), rounds_won=(3, 0, 0), gold=(0, 9, 0))
    assert [(award.title, award.seat.id) for award in awards(room)] == [
        ("Chief Shover", 0),
        ("Heavy Hitter", 0),
        ("Lava’s Darling", 2),
        ("Deep Pockets", 1),
    ]


def test_rematch_is_one_click_and_a_vote_leads_to_that_map(window, user):
    staged = Staged(Network([arena(12, 12, name=name) for name in "ABC"], settings={"bots": 2, "rounds": 1}), window)
    match = staged.network.room.match
    for labels, wanted in ((["Rematch"], ("shop", "A")), (["Vote C", "Ready"], ("warmup", "C"))):
        while match.phase != "fight":
            staged.send(SetReady())
            staged.play(0.5, 0.25)
        kill(match, 1)
        staged.play_until(lambda: staged.screen.hud.full_screen == "podium", 0.25)
        for label in labels:
            user.click(label)
        staged.play(0.5, 0.1)
        assert (match.phase, match.settings.map) == wanted
