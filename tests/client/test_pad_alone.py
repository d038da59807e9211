"""Every screen but the editor works with a gamepad and nothing else. A new entry in a menu is walked by itself."""

import string

import pytest

from client import launch
from client.online import known_servers
from client.replays.shelf import Shelf
from client.screens.join import JoinScreen
from client.screens.menu import MenuScreen
from client.ui.editing import TextField
from client.ui.screen import Screen
from server.admission.admission import Admission
from shared.wire.messages import Hello, SetReady
from tests.client.pad_walker import PadWalker
from tests.client.test_joining import in_match, shows
from tests.duels import arena
from tests.hosting import serving
from tests.replays import short_match
from tests.seeded_network import Network
from tests.staged import Staged

STARTS_OR_ENDS_A_GAME = {"Play", "Practice", "Show me", "Skip", "Editor", "Quit"}
WALKED_ELSEWHERE = {"Settings", "Say something"}


def saving(labels):
    return {label for label in labels if label.startswith(("Save", "Keep"))}


@pytest.fixture
def walker(window, user, plug_in):
    return PadWalker(window, plug_in())


def test_all_that_the_main_menu_opens_can_be_walked_and_left(window, walker):
    window.show_view(MenuScreen(window))
    menu = walker.place
    assert walker.out_of_reach() == []
    for label in set(walker.labels) - STARTS_OR_ENDS_A_GAME:
        walker.choose(label)
        assert walker.place != menu, label
        assert walker.out_of_reach() == [], label
        walker.pad.tap("b")
        assert walker.place == menu, label


def test_a_pad_that_has_strayed_into_the_editor_gets_out_again(window, walker):
    window.show_view(MenuScreen(window))
    walker.choose("Editor")
    walker.pad.tap("b")
    assert isinstance(window.current_view, MenuScreen)


@pytest.fixture
def staged(window, walker):
    network = Network([arena(20, 20)], settings={"bots": 3, "rounds": 2})
    staged = Staged(network, window)
    staged.friend = network.join(name="Bob")
    staged.play(0.2, frame_s=0.1)
    return staged


def test_all_that_the_pause_menu_opens_can_be_walked_and_left(staged, walker):
    walker.pad.tap("start")
    assert walker.out_of_reach() == []
    for label in set(walker.labels) - {"Resume", "Leave the match", *WALKED_ELSEWHERE} - saving(walker.labels):
        before = walker.labels
        walker.choose(label)
        assert walker.labels != before, label
        if staged.screen.hud.covers_the_fight:
            assert walker.out_of_reach() == [], label
        for _ in range(2):
            if walker.place[1] or staged.screen.hud.panel:
                walker.pad.tap("b")
        assert not staged.screen.hud.covers_the_fight, label
        walker.pad.tap("start")


def test_the_shop_with_its_charms_and_the_podium_can_be_walked(staged, walker):
    def play_until(condition):
        def hurry():
            round_ = staged.network.room.match.round
            round_.ticks_left = round_.ticks_left and min(round_.ticks_left, 20)
            staged.friend.link.send(SetReady())
            return condition(staged.game.room)

        staged.play_until(hurry, frame_s=0.1)

    walker.pad.tap("y")
    for is_there in (lambda room: (room.phase, room.round) == ("shop", 2), lambda room: room.phase == "podium"):
        play_until(lambda room, is_there=is_there: is_there(room) and not staged.screen.replays.last_kill)
        assert walker.out_of_reach() == []


def test_a_persons_menu_in_the_room_can_be_walked_and_left(staged, walker):
    walker.pad.tap("dpup")
    walker.choose("Wizard Bob")
    assert (walker.place[1], walker.out_of_reach()) == ("Person", [])
    walker.pad.tap("b", "b")
    assert not staged.screen.hud.covers_the_fight


def test_a_replay_is_picked_watched_and_left_and_its_clip_dialog_can_be_walked(window, walker, monkeypatch):
    monkeypatch.setattr(window, "replays", Shelf())
    window.replays.folder.path.mkdir()
    (window.replays.folder.path / "one.sbreplay").write_bytes(short_match())
    window.show_view(MenuScreen(window))
    walker.choose("Replays")
    assert walker.out_of_reach() == []
    walker.choose("one.sbreplay")
    window.current_view.on_update(0)
    assert (walker.place, walker.out_of_reach()) == (("ViewerScreen", None), [])
    walker.choose(next(iter(saving(walker.labels))))
    assert walker.place[1]
    assert walker.out_of_reach() == []
    walker.pad.tap("b", "b")
    assert walker.place == ("LibraryScreen", None)


async def test_a_pad_trusts_a_changed_server_types_its_password_and_then_plays(user, walker, tmp_path):
    async with serving(tmp_path, Admission(password="42")) as (_, address):
        known_servers.remember(address, "0" * 64)
        walker.pad.tap("x")
        launch.join_server(user.window, address, Hello(), pytest.fail)
        for labels in (["Trust the new one"], ["Password", "Key 4", "Key 2", "Done", "Join"]):
            await shows(user, labels[0])
            assert walker.out_of_reach() == []
            for label in labels:
                walker.choose(label)
        await in_match(user.window)
        assert user.window.current_view.controls.pad.controller is walker.pad.controller


def test_no_screen_has_been_left_out():
    """Give a new one a walk here. The main menu's has those that it opens."""
    screens = {it.__name__ for it in Screen.__subclasses__() if it.__module__.startswith("client.")}
    walked = {"Menu", "Join", "Host", "Connecting", "Match", "Library", "Viewer"}
    assert screens - {"EditorScreen", "_ClipScreen"} == {f"{name}Screen" for name in walked}


class Form(Screen):
    def __init__(self, window):
        super().__init__(window)
        self.field, self.entered = TextField("é"), False

    def build(self, ui):
        self.entered |= ui.text_field(ui.area.place(400, 40), "Password", self.field)


def test_a_pad_can_type_all_of_ascii_into_any_field(window, walker):
    window.show_view(form := Form(window))
    walker.choose("Password")
    assert walker.out_of_reach() == []
    walker.pad.tap("x", "y")
    for _ in range(3):
        for label in walker.labels:
            if label.startswith("Key "):
                form.ui.input.focus = form.ui.input.focus._replace(name=label)
                walker.pad.tap("a")
        walker.choose("Other keys")
    walker.pad.tap("start")
    assert form.field.text.startswith(" 1234")
    assert set(form.field.text) >= set(string.ascii_letters + string.digits + string.punctuation)
    assert (walker.place[1], walker.ui.focused, form.entered) == (None, "Password", False)


def test_a_pad_types_in_a_dialog_and_comes_back_to_its_place_there(window, walker):
    window.show_view(MenuScreen(window))
    walker.choose("Settings")
    walker.choose("public, off, or a URL")
    walker.pad.tap("b")
    assert (walker.place[1], walker.ui.focused) == ("Settings", "public, off, or a URL")


def test_a_pad_says_something_in_the_chat(staged, walker):
    walker.pad.tap("start")
    for label in ("Say something", "Key h", "Key i", "Done"):
        walker.choose(label)
    staged.play(0.2, frame_s=0.1)
    assert (staged.friend.heard()[-1], staged.screen.hud.panel) == ("hi", None)


def test_a_stick_steps_once_and_then_repeats_while_it_is_held(window, walker):
    window.show_view(Form(window))
    walker.choose("Password")
    walker.go_to("Key 1")
    walker.pad.set(leftx=90, lefty=20)
    steps = []
    for seconds in (0.1, 0.35, 0.12):
        window.current_view.on_update(seconds)
        steps.append(walker.ui.focused)
    walker.pad.set(leftx=0)
    window.current_view.on_update(1)
    assert [*steps, walker.ui.focused] == ["Key 2", "Key 3", "Key 4", "Key 4"]


def test_a_pad_is_not_held_up_by_a_text_field_or_an_awaited_key(window, walker):
    window.show_view(JoinScreen(window, lambda reason: None))
    walker.pad.tap("dpright")
    assert walker.ui.focused == "Paste"
    window.show_view(MenuScreen(window))
    walker.choose("Settings")
    walker.choose("Bolt")
    assert window.awaited_key
    walker.pad.tap("dpdown")
    assert window.awaited_key is None
