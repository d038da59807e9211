"""Several people at one match screen, with stand-in pads."""

import math

import pytest
from arcade import key

from client.match.hud.banner import winners_line
from tests.client.pad_walker import PadWalker
from tests.duels import arena
from tests.hosting import cut_off
from tests.seeded_network import Network
from tests.staged import Staged


@pytest.fixture
def staged(window, user, plug_in):
    return Staged(Network([arena(120, 60)], room_size=4), window, name="Ann")


def settle(staged):
    staged.play(0.3, frame_s=0.05)


def walking(staged, *pads):
    """The numbers of the seats whose wizards walk on the server while those pads' sticks are pushed."""
    for pad in pads:
        pad.set(leftx=100)
    settle(staged)
    wizards = staged.network.room.match.world.wizards
    numbers = [number for number, wizard_id in staged.game.mine.items() if wizards[wizard_id].input.move_x]
    for pad in pads:
        pad.set(leftx=0)
    settle(staged)
    return numbers


def join(staged, *pads):
    for pad in pads:
        pad.tap("a")
    settle(staged)
    return pads


def test_a_joins_once_however_often_it_is_pressed_and_casts_nothing_until_it_has(staged, plug_in):
    pad = plug_in()
    pad.tap("a", "a", "a")
    settle(staged)
    assert list(staged.game.mine) == [0, 1]
    assert not any(any(staged.game.cooldowns_s(it)) for it in staged.game.mine.values())
    assert walking(staged, pad) == [1]


def test_a_pad_plays_the_first_seat_until_the_keys_walk_and_then_only_if_it_asks(staged, user, plug_in):
    pad = plug_in()
    assert walking(staged, pad) == [0]
    user.press(key.W)
    assert walking(staged, pad) == []
    assert staged.screen.couch.notice == "Press A to join, or Start to take over from the keyboard"
    pad.tap("start")
    assert (walking(staged, pad), staged.screen.hud.panel) == ([0], None)


def test_four_pads_need_no_keyboard_and_a_fifth_is_told_why_not(staged, plug_in):
    pads = join(staged, *(plug_in() for _ in range(5)))
    assert [walking(staged, pad) for pad in pads] == [[1], [2], [3], [0], []]
    assert staged.screen.couch.notice == "One screen seats 4 players at most."


def test_a_full_room_says_so_and_the_pad_can_try_again(staged, plug_in):
    others = [staged.network.join() for _ in range(3)]
    (pad,) = join(staged, plug_in())
    assert (staged.screen.couch.notice, len(staged.game.mine)) == ("The room is full.", 1)
    staged.network.hub.drop(others[0].server_link, "", "left")
    assert walking(staged, *join(staged, pad)) == [1]


def test_a_pad_that_drops_out_stands_still_and_gets_its_own_wizard_back(staged, plug_in):
    red, blue = join(staged, plug_in("Red"), plug_in("Blue"))
    mine = staged.game.mine
    red.set(leftx=100)
    for pad in (red, blue):
        pad.unplug()
    assert walking(staged) == []
    assert [player.number for player in staged.screen.couch.without_pads] == [1, 2]
    blue.plug_in()
    assert walking(staged, blue) == [2]
    assert walking(staged, *join(staged, plug_in("Spare"))) == [1]
    assert (staged.game.mine, staged.screen.couch.without_pads) == (mine, [])


def test_a_match_that_can_be_paused_is_when_a_pad_drops_out(staged, user, plug_in):
    staged.is_on_this_machine = True
    (pad,) = join(staged, plug_in())
    for _ in ("warmup", "shop"):
        user.press(key.G)
        pad.tap("y")
        settle(staged)
    pad.unplug()
    settle(staged)
    assert (staged.game.room.phase, staged.game.room.paused) == ("countdown", True)


def test_after_a_lost_connection_each_pad_has_the_wizard_that_it_had(staged, window, plug_in):
    pads = join(staged, plug_in(), plug_in())
    cut_off(staged)
    back = Staged(staged.network, window, token=staged.welcome.token)
    assert back.game.mine == staged.game.mine
    assert [walking(back, pad) for pad in pads] == [[1], [2]]


def test_a_couch_takes_its_seats_again_on_a_server_that_has_restarted(staged, window, plug_in):
    pads = join(staged, plug_in(), plug_in())
    back = Staged(Network([arena()]), window, token=staged.welcome.token)
    settle(back)
    assert [walking(back, pad) for pad in pads] == [[1], [2]]


def test_one_slip_of_a_thumb_does_not_hide_the_fight_from_the_others(window, user, plug_in):
    staged = Staged(Network([arena()], settings={"mode": "deathmatch"}), window)
    (pad,) = join(staged, plug_in())
    user.press(key.G)
    pad.tap("y")
    staged.play_until(lambda: staged.game.room.phase == "fight", frame_s=0.1)
    pad.tap("dpup", "b")
    assert not staged.screen.hud.covers_the_fight
    pad.tap("start")
    PadWalker(window, pad).choose("Spells")
    assert staged.screen.hud.full_screen == "shop"


def test_in_fog_a_couch_is_told_that_it_is_one_team_and_wins_as_one(window, user, plug_in):
    staged = Staged(Network([arena(fog=True)], settings={"bots": 4}), window, name="Ann")
    join(staged, plug_in(), plug_in())
    assert staged.screen.couch.notice == "In fog, everyone at this screen is on one team."
    game = staged.game
    won = game.room.model_copy(update={"winners": (game.mine[2], game.mine[1])})
    assert winners_line(game, won, "the round")[0] == "Ann's couch wins the round"


def test_one_leaves_from_the_pause_menu_and_their_pad_is_free_again(staged, user, plug_in):
    second, third = join(staged, plug_in(), plug_in())
    second.tap("start")
    user.click("Ann 2 leaves")
    settle(staged)
    assert (list(staged.game.mine), walking(staged, third)) == ([0, 2], [2])
    assert walking(staged, *join(staged, second)) == [1]


def test_the_sticks_work_a_menu_and_not_the_wizards_behind_it(staged, plug_in):
    (pad,) = join(staged, plug_in())
    pad.tap("b")
    assert (staged.screen.hud.panel, walking(staged, pad)) == ("shop", [])
    assert staged.screen.ui.focus_of(1) is not None


def test_in_the_room_each_cursor_reaches_all_that_is_shared_and_only_its_own_hat(staged, window, plug_in):
    second, third = join(staged, plug_in(), plug_in())
    third.tap("dpup")
    walker = PadWalker(window, second)
    walker.pad.tap("rightshoulder")
    assert [label for label in walker.labels if label.startswith("Hat")] == ["Hat 2"]
    assert walker.out_of_reach() == []
    settle(staged)
    before = [seat.hat for seat in staged.game.room.seats]
    walker.choose("Hat 2")
    settle(staged)
    assert [seat.hat != hat for seat, hat in zip(staged.game.room.seats, before, strict=True)] == [False, True, False]


def test_only_those_who_touch_something_are_said_to_be_still_here(staged, plug_in):
    busy, _ = join(staged, plug_in(), plug_in())
    staged.play(4, frame_s=0.1)
    seats = [staged.network.room.match.seats[it] for it in staged.game.mine.values()]
    before = [seat.active_tick for seat in seats]
    busy.tap("back")
    settle(staged)
    assert [seat.active_tick > tick for seat, tick in zip(seats, before, strict=True)] == [False, True, False]


def test_one_camera_keeps_all_four_in_view_as_they_run_apart_and_comes_to_rest(staged, window, plug_in):
    pads, camera = join(staged, *(plug_in() for _ in range(3))), window.stage.camera
    world = staged.network.room.match.world
    for place, wizard in enumerate(world.wizards.values()):
        wizard.place(58 + place, 30)
    staged.play(5, frame_s=0.1)
    closest, lettering = camera.view_tiles, set()
    for pad, (x, y) in zip(pads, [(100, 0), (-100, 0), (0, 100)], strict=True):
        pad.set(leftx=x, lefty=y)
    for _ in range(140):
        staged.play(0.05, frame_s=0.05)
        lettering.add(camera.projection().lettering_px)
        for wizard in staged.screen.frame.wizards.values():
            x, y = camera.to_screen(wizard.x, wizard.y)
            assert 0 < x < window.width
            assert 100 < y < window.height  # Clear of the panels along the lower edge.
    for pad in pads:
        pad.set(leftx=0, lefty=0)
    staged.play(6, frame_s=0.1)
    assert (camera.view_tiles > 1.4 * closest, camera.is_zooming) == (True, False)
    assert len(lettering) <= math.ceil(camera.view_tiles / closest) + 1
