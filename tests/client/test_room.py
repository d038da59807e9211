"""The room's screen, and the keys round it."""

import time

import pytest
from arcade import key

from client.match.hud.map_pictures import MapPictures
from client.match.hud.room import lineup
from maps import catalog
from shared.wire.messages import MapPreview, Say, SetReady
from tests.duels import arena
from tests.matches import kill
from tests.patience import PATIENCE_S
from tests.seeded_network import Network
from tests.staged import Staged
from tests.uploading import check_in_this_process


@pytest.fixture
def staged(window, user):
    arenas = [catalog.playable("brink"), catalog.playable("floe"), *(arena(12, 12, name=name) for name in "ABCDE")]
    staged = Staged(Network(arenas, settings={"bots": 3}), window)
    user.press(key.M)
    return staged


@pytest.fixture
def settings_after(staged, user):
    def click(*labels, across=0.5):
        for label in labels:
            user.click(label, across)
        staged.play(0.6, 0.1)
        return staged.network.room.match.settings

    return click


def test_m_closes_it_and_b_and_g_work_in_it(staged, user):
    hud = staged.screen.hud
    for symbol, shown in ((key.M, None), (key.M, "room"), (key.B, "shop"), (key.M, "room")):
        user.press(symbol)
        assert hud.full_screen == shown
    user.press(key.G)
    staged.play(0.5, 0.1)
    assert staged.game.room.phase == "shop"


def test_the_leader_brings_a_map_and_is_told_why_another_was_not_taken(window, user, tmp_path, monkeypatch):
    monkeypatch.setenv("SPELLBRINK_HOME", str(tmp_path))
    catalog.keep_copy(arena(12, 12, name="Bad", script="function init() error('Oops') end"))
    catalog.keep_copy(arena(14, 14, name="Ford"))
    staged = Staged(Network(uploads=True), window)
    check_in_this_process(staged.network)
    user.press(key.M)
    user.click("Bring my own map")

    def bring(stem):
        user.click(f"Bring {stem}")
        staged.words()
        staged.play(0.5, 0.1)
        return staged.words()

    assert "Oops" in bring("bad")
    bring("ford")
    assert "Bring a map" not in staged.words()
    assert (staged.game.room.settings.map, staged.game.terrain.arena.width) == ("Ford", 14)


def test_the_rounds_stop_at_their_ends(settings_after):
    assert settings_after(*["Rounds"] * 4, across=0.05).rounds == 1
    assert settings_after(*["Rounds"] * 9, across=0.95).rounds == 21


def test_a_map_brings_a_mode_that_suits_it_and_a_mode_a_map(settings_after):
    assert settings_after("Map Floe").mode == "ball"
    assert settings_after("Mode Rounds").map == "Brink"
    chosen = settings_after("Page of maps", "Map E", "A new map each round")
    assert (chosen.map, chosen.new_map_each_round) == ("E", True)


def test_what_the_host_keeps_from_the_leader_stays_as_it_is(window, user):
    staged, sent = Staged(Network(leader_may=("rounds",)), window), []
    user.press(key.M)
    staged.network.room.handle = lambda link, request: sent.append(getattr(request, "settings", None))
    for label in ("Mode Teams", "Giants", "Bots", "Rounds"):
        user.click(label, 0.9)
    staged.play(0.6, 0.1)
    assert [(it.mode, it.twists, it.bots, it.rounds) for it in sent if it] == [("rounds", (), 0, 9)]


def test_a_hat_and_a_colour_are_worn_and_remembered(staged, window, settings_after):
    before = staged.seat
    settings_after("Hat", "Colour", across=0.9)
    assert (staged.seat.hat, staged.seat.color) == (window.settings.hat, window.settings.color)
    assert before.hat != staged.seat.hat
    assert before.color != staged.seat.color


def test_speech_shows_until_its_speaker_is_muted(staged, user):
    staged.network.join(name="Ann").link.send(Say(text="Crypt, please"))
    staged.play(0.4, 0.1)
    assert "Crypt, please" in staged.words()
    user.click("Wizard Ann")
    user.click("Mute")
    assert "Crypt, please" not in staged.words()


def test_the_servers_notes_are_all_shown_whole_at_a_size_to_read(staged, monkeypatch):
    long, sizes = " ".join(f"word{number}" for number in range(43)), {}
    for note in (long, "Ann left."):
        staged.network.room.announce(note)
    staged.play(0.3, 0.1)
    with monkeypatch.context() as patch:
        patch.setattr(staged.screen.ui.shapes, "text", lambda text, x, y, size, *_, **__: sizes.update({text: size}))
        staged.screen.ui.run(staged.screen.build)
    assert f"{long} Ann left." in " ".join(sizes)
    assert min(size for text, size in sizes.items() if "word" in text) == 16
    staged.play(12, 1)
    assert long in staged.words()
    assert "Ann left." not in staged.words()


def test_it_stays_open_when_a_round_or_the_match_ends_and_while_a_menu_is_in_use(staged, user):
    match = staged.network.room.match
    while staged.game.room.phase != "fight":
        staged.send(SetReady())
        staged.play(0.5, 0.25)
    user.press(key.M)
    kill(match, *list(match.world.wizards)[1:], by=0)
    staged.play_until(lambda: staged.game.room.phase == "aftermath", 0.1)
    user.click("Manage")
    staged.play_until(lambda: staged.game.room.phase == "shop", 0.25)
    assert "This room" in staged.words()
    user.click("Close")
    staged.network.room.end_match("Enough.")
    staged.play_until(lambda: staged.game.room.phase == "warmup", 0.1)
    assert staged.screen.hud.full_screen == "room"


def test_a_long_silence_is_announced_over_any_screen_but_a_pause_is_not(staged):
    staged.send(SetReady())
    staged.play(4, 0.5)
    assert (staged.game.room.phase, "Nothing is coming" in staged.words()) == ("shop", False)
    staged.pause(True)
    staged.play(3, 0.5)
    assert "Nothing is coming" not in staged.words()
    staged.link.receive_udp = staged.link.receive_tcp = lambda data, now: None
    staged.play(3, 0.5)
    assert "Nothing is coming" in staged.words()


def test_an_emote_is_acted_on_the_pedestal(staged, user, monkeypatch):
    poses = []
    monkeypatch.setattr(lineup, "draw_portrait", lambda *_, pose, **__: poses.append(pose))
    user.press(key.KEY_3)
    for seconds in (0.4, 2):
        staged.play(seconds, 0.1)
        staged.screen.ui.run(staged.screen.build)
    assert poses[-6::3] == ["sulk", "idle"]


@pytest.mark.parametrize("feature", ["lights", "bumpers", "goals", "conveyors", "teleporters"])
def test_a_preview_whose_features_lie_off_its_map_is_still_painted(staged, feature):
    far = {
        "lights": (200, 200),
        "bumpers": (200, 200),
        "goals": (200, 200, 9, 9, "amber"),
        "conveyors": (200, 200, 9, 9),
        "teleporters": (200, 200, 0, 0),
    }
    staged.game.previews["A"] = MapPreview(map="A", theme="stone", width=1, tiles=b"\1", **{feature: [far[feature]]})
    pictures, deadline = MapPictures(staged.game, staged.send), time.monotonic() + PATIENCE_S
    while pictures.picture_of("A", 0) is None:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_only_watch_says_why_it_is_off_in_a_fight(staged, user):
    while staged.game.room.phase != "fight":
        staged.send(SetReady())
        staged.play(0.5, 0.25)
    user.press(key.M)
    assert "Only watch is off while you are alive" in staged.words()
    staged.network.room.match.world.remove_wizard(staged.game.me)
    staged.play(0.3, 0.1)
    user.click("Only watch")
    staged.play(0.3, 0.1)
    assert not staged.seat.holder.plays


@pytest.mark.parametrize(("is_local", "title"), [(True, "Paused"), (False, "The match goes on")])
def test_the_pause_menu_has_its_title_before_the_server_answers(staged, is_local, title):
    staged.is_on_this_machine = is_local
    staged.screen.hud.open("pause")
    assert title in staged.words()


def test_a_map_that_the_player_does_not_have_gets_a_picture_with_a_clear_void(staged):
    pictures, deadline = MapPictures(staged.game, staged.send), time.monotonic() + PATIENCE_S
    while (picture := pictures.picture_of("Brink", 0)) is None and time.monotonic() < deadline:
        staged.play(0.1, 0.1)
        time.sleep(0.01)
    width, height = picture.image.size
    assert (picture.image.getpixel((0, 0))[3], picture.image.getpixel((width // 2, height // 2))[3]) == (0, 255)


@pytest.mark.parametrize(("name", "title"), [("room 12", "Your Room"), ("room of doom", "Room of doom")])
def test_only_a_room_that_the_server_has_numbered_goes_by_its_leader(staged, monkeypatch, name, title):
    staged.game.room_name, ui, titles = name, staged.screen.ui, []
    monkeypatch.setattr(ui, "title", lambda rect, text, **look: titles.append(text))
    ui.run(staged.screen.build)
    assert titles == [title]
