"""The host's part of the HUD, over a stand-in for the server's process."""

import pytest
from arcade import key

from client.screens.menu import MenuScreen
from client.settings import Settings
from shared.wire.local import InviteMade, Knock
from shared.wire.messages import SetReady
from tests.hosting import small_network
from tests.staged import Staged


class Hosted:
    addresses, knocks, invite_warning = ("192.168.1.2",), (), ""

    def __init__(self):
        self.asked, self.answers, self._made = [], [], []

    def ask_for_invite(self, relay, *, new):
        self.asked.append((relay, new))
        self._made.append(InviteMade(invite=f"invite {len(self.asked)}"))

    def take_invite(self):
        return self._made.pop() if self._made else None

    def answer(self, knock, *, let_in):
        self.answers.append((knock.name, let_in))
        self.knocks = self.knocks[1:]


@pytest.fixture
def host(user, monkeypatch):
    monkeypatch.setattr(Staged, "hosted", Hosted())
    return Staged(small_network(), user.window)


def test_nothing_is_asked_for_until_a_button_is_pressed_and_then_it_is_copied(user, host, monkeypatch):
    copied = []
    monkeypatch.setattr(user.window, "set_clipboard_text", copied.append)
    monkeypatch.delenv("SPELLBRINK_RELAY")
    user.window.apply(Settings(relay="https://mine.example.org"))
    host.play(0.1)
    assert host.hosted.asked == []
    user.click("Copy invite")
    host.play(0.1)
    user.click("Arena")
    user.press(key.ESCAPE)
    user.click("Invite friends")
    user.click("New invite")
    host.play(0.1)
    assert host.hosted.asked == [("https://mine.example.org", False), ("https://mine.example.org", True)]
    assert copied == ["invite 1", "invite 2"]


def test_a_host_begins_each_warm_up_in_the_room_but_not_a_rematch(user, host):
    hud, room, guest = host.screen.hud, host.network.room, host.network.join()
    assert hud.full_screen == "room"
    for is_rematch in (False, True):
        guest.link.send(SetReady())
        host.send(SetReady())
        host.play_until(lambda: host.game.room.phase != "warmup", frame_s=0.25)
        assert hud.panel is None
        room.end_match("Enough.")
        room.match.seats[host.game.me].ready = is_rematch
        host.update(0)
        host.play_until(lambda: host.game.room.phase == "warmup")
        assert hud.panel == (None if is_rematch else "room")


def test_the_word_that_an_invite_was_copied_does_not_outlast_the_invite(user, host, monkeypatch):
    monkeypatch.setattr(user.window, "set_clipboard_text", lambda text: None)
    user.click("Copy invite")
    host.play(0.1)
    assert "Copied" in host.words()
    host.play(16, 1)
    assert "Copied" not in host.words()


def test_a_double_click_answers_only_the_knock_that_was_read(user, host):
    host.hosted.knocks = tuple(Knock(player=name, name=name, address="203.0.113.9") for name in ("Bob", "Eve"))
    host.play(1)
    spot = user.spot("Let in")
    for _ in range(2):
        user.click_at(*spot)
        host.play(0.1)
    host.play(1)
    user.click("Turn away")
    assert host.hosted.answers == [("Bob", True), ("Eve", False)]


def test_in_the_shop_a_click_on_a_knock_answers_it_and_buys_nothing(user, host):
    host.network.join().link.send(SetReady())
    host.send(SetReady())
    host.play_until(lambda: host.game.room.phase == "shop", frame_s=0.25)
    host.hosted.knocks, spells = (Knock(player="Bob", name="Bob", address="203.0.113.9"),), host.seat.spells
    host.play(1, 0.25)
    user.click("Let in")
    host.play(0.5, 0.25)
    assert (host.hosted.answers, host.seat.spells) == ([("Bob", True)], spells)


def test_in_a_fight_no_shot_can_answer_a_knock(user, host):
    host.hosted.knocks = (Knock(player="Bob", name="Bob", address="203.0.113.9"),)
    host.play(1)
    spot = user.spot("Let in")
    host.network.join().link.send(SetReady())
    host.send(SetReady())
    host.play_until(lambda: host.game.room.phase == "countdown", frame_s=0.5)
    user.click_at(*spot)
    assert host.hosted.answers == []
    user.press(key.ESCAPE)
    user.click("Invite friends")
    user.click("Let in")
    assert host.hosted.answers == [("Bob", True)]


@pytest.mark.parametrize(
    ("typed", "kept"), [("HTTPS://Mine.example.org/", "https://mine.example.org"), ("of", "public")]
)
def test_the_settings_take_a_relay_and_keep_the_old_one_for_nonsense(user, typed, kept):
    user.window.show_view(MenuScreen(user.window))
    user.click("Settings")
    user.click("public, off, or a URL")
    user.press(key.A, key.MOD_ACCEL)
    user.type(typed)
    user.click("Done")
    assert user.window.settings.relay == kept
