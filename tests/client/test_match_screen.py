"""The match screen, worked by events, against the real local server."""

import socket
import time

import pytest
from arcade import key

from client import launch
from client.match.hud.banner import draw_banner
from client.match.screen import MatchScreen
from client.play.game import Frame
from client.screens.menu import MenuScreen
from client.settings import load_settings
from maps import catalog
from shared.base import days
from shared.net.address import Address
from shared.wire.local import LocalPlan, local_room
from shared.wire.messages import Configure, Feats, Hello, Said
from tests.patience import PATIENCE_S


def run_until(window, condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
        window.current_view.on_update(0.02)
    window.current_view.on_draw()


def enter_match(window):
    run_until(window, lambda: isinstance(window.current_view, MatchScreen) and window.current_view.frame.wizards)
    return window.current_view


@pytest.fixture
def match(window, user):
    launch.play_local(window, LocalPlan(maps=launch.every_map(), room=local_room(bots=0)), MenuScreen(window).back)
    screen = enter_match(window)
    run_until(window, lambda: screen.game.room)
    return screen


def test_play_leads_through_the_warm_up_and_the_shop_to_a_fight_and_back_to_the_menu(window, user):
    window.show_view(MenuScreen(window))
    user.click("Play")
    screen = enter_match(window)
    game = screen.game
    run_until(window, lambda: game.room)
    assert sum(not seat.holder.is_person for seat in game.room.seats) == 5

    user.click("Ready")
    run_until(window, lambda: game.room.phase == "shop")
    user.click("Meteor")
    run_until(window, lambda: game.seats[game.me].gold == 10)
    assert "meteor" in [spell.key for spell in game.spells_of(game.me)]
    user.press(key.G)
    run_until(window, lambda: game.room.phase == "fight")
    user.press(key.F)
    run_until(window, lambda: game.cooldowns_s(game.me)[5] > 0)

    user.press(key.ESCAPE)
    run_until(window, lambda: game.room.paused)
    user.click("Leave the match")
    assert isinstance(window.current_view, MenuScreen)
    assert window.current_view.notice == ""


def test_typing_in_the_chat_casts_nothing_and_the_leader_sets_the_room_up(window, user, match):
    game = match.game
    user.press(key.ENTER)
    user.type("qq {b}g")
    user.press(key.ENTER)
    run_until(window, lambda: match.hud.chat.lines)
    assert match.hud.chat.lines[0].text == "qq {b}g"
    assert (game.cooldowns_s(game.me), game.seats[game.me].ready, match.hud.chat.field) == ([0] * 6, False, None)

    user.press(key.M)
    user.click("Mode Teams")
    run_until(window, lambda: game.room.settings.mode == "teams")
    user.click("Bots", across=0.95)
    run_until(window, lambda: len(game.seats) == 2)


def test_the_gauntlet_starts_from_the_menu_and_counts_in_the_record(window, user):
    matches = window.record.record.count("matches")
    window.show_view(MenuScreen(window))
    user.click("Gauntlet")
    user.click("Alone")
    screen = enter_match(window)
    game = screen.game
    for phase in ("warmup", "shop"):
        run_until(window, lambda phase=phase: game.room and game.room.phase == phase)
        user.press(key.G)
    run_until(window, lambda: window.record.record.count("matches") == matches + 1)
    assert (game.room.display.heading, len(game.seats)) == ("Wave 1 of 10", 2)
    assert game.room.settings.map == catalog.playable(launch.gauntlet_island(days.today())).name

    screen.hud.update(Frame(feats=[Feats(counts={"long_swims": 1}, bests={}, casts={})]), 0, 0.02)
    assert [deed.key for deed in screen.hud.deed_notice.waiting] == ["long_swim"]
    screen.on_draw()
    window.show_view(MenuScreen(window))
    user.click("Record")
    window.current_view.on_draw()
    user.click("Done")


@pytest.mark.parametrize("rivals_talk", [True, False])
def test_rivals_can_be_silenced_without_silencing_people(window, user, match, rivals_talk):
    match.source.send(Configure(settings=match.game.room.settings.model_copy(update={"bots": 2})))
    run_until(window, lambda: len(match.game.seats) == 2)
    window.apply(window.settings.changed(rivals_talk=rivals_talk))
    match.hud.update(Frame(said=[Said(wizard=0, text="Hello"), Said(wizard=1, text="Boo")]), 0, 0.02)
    assert [line.text for line in match.hud.chat.lines if line.speaker] == ["Hello", "Boo"][: 1 + rivals_talk]


def test_clicks_that_outrun_the_server_all_count_in_the_room_dialog(window, user, match):
    user.press(key.M)
    for _ in range(3):
        user.click("Rounds", across=0.95)
    user.click("Bot level", across=0.95)
    run_until(window, lambda: match.game.room.settings.bot_level == "easy")
    assert match.game.room.settings.rounds == 15


def test_play_finds_the_room_as_it_was_left(window, user):
    window.show_view(MenuScreen(window))
    user.click("Play")
    game = enter_match(window).game
    run_until(window, lambda: game.room)
    user.press(key.M)
    for label in ("Map Crypt", "Giants", "Rounds"):
        user.click(label)
    run_until(window, lambda: game.room.settings.rounds == 9)

    window.apply(load_settings()[0])
    window.show_view(MenuScreen(window))
    user.click("Play")
    again = enter_match(window).game
    run_until(window, lambda: again.room)
    assert again.room.settings == game.room.settings
    assert (again.terrain.arena.name, again.room.twists) == ("Crypt", ("giants",))


def test_the_chat_shows_over_the_shop(window, user, match):
    def corner():
        return window.capture().crop((20, 640, 200, 670))

    window.apply(window.settings.changed(reduced_motion=True))
    user.press(key.B)
    silent = corner()
    assert corner() == silent
    user.press(key.ENTER)
    user.type("buy frost")
    user.press(key.ENTER)
    run_until(window, lambda: match.hud.chat.lines)
    assert match.hud.is_shopping
    assert corner() != silent


def test_the_last_one_standing_is_not_promised_the_match(match, monkeypatch):
    game, labels = match.game, []
    game.room = game.room.model_copy(update={"phase": "aftermath", "rounds": 1, "winners": (game.me,)})
    monkeypatch.setattr(match.ui, "label", lambda rect, words, **style: labels.append(words))
    match.ui.run(lambda ui: draw_banner(ui, game, game.room))
    assert "You win the round!" in labels


def test_settings_are_kept_when_the_match_ends_with_their_dialog_open(window, user, match):
    user.press(key.ESCAPE)
    user.click("Settings")
    user.click("Reduced motion")
    window.hide_view()
    assert load_settings()[0].reduced_motion


def test_losing_the_focus_releases_held_keys(window, user, match):
    user.send("on_key_press", key.D, 0)
    assert match.controls.move() == (1, 0)
    user.send("on_deactivate")
    assert match.controls.move() == (0, 0)


def test_a_gamepad_casts_and_works_the_menus(window, user, match, plug_in):
    pad = plug_in()

    def tap(button):
        pad.tap(button)
        window.current_view.on_draw()

    tap("rightshoulder")
    run_until(window, lambda: match.game.cooldowns_s(match.game.me)[2] > 0)
    tap("start")
    run_until(window, lambda: match.game.room.paused)
    tap("a")
    run_until(window, lambda: not match.game.room.paused)


def test_a_refused_connection_returns_to_the_menu_with_the_reason(window, user):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = Address(*unheard.getsockname())
        launch.join_server(window, address, Hello(), MenuScreen(window).back)
        run_until(window, lambda: isinstance(window.current_view, MenuScreen))
    assert window.current_view.notice == f"No server is listening at {address}."
