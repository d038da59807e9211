"""Removing, voting, the lead, the lock and idleness, on the real screens and with a pad alone."""

import pytest
from arcade import key

from server.admission.admission import Admission
from server.moderation import idleness
from shared.wire.messages import MAX_NAME_CHARS, MAX_SENTENCE_CHARS, Remove, SetReady, StillHere
from tests.client.pad_walker import PadWalker
from tests.duels import arena
from tests.hosting import cause, small_network
from tests.staged import Staged

HOST_KEY = b"h" * 16


@pytest.fixture
def walker(window, user, plug_in):
    return PadWalker(window, plug_in())


def join(staged, *names, **hello):
    others = [staged.network.join(name=name, **hello) for name in names]
    staged.play(0.2, 0.1)
    return others


def choose(staged, walker, *labels):
    for label in labels:
        assert walker.ui.cut == []
        assert not walker.place[1] or walker.out_of_reach() == []
        walker.choose(label)
    staged.play(0.3, 0.1)


def test_a_leader_locks_ends_removes_and_hands_on_the_lead_with_a_pad(window, walker):
    motd = ("Welcome, and be kind. " * 20)[:MAX_SENTENCE_CHARS]
    staged = Staged(small_network(motd=motd), window, room="den")
    bob, eve = join(staged, "Bob", "Eve", room="den")
    for player in (staged, bob, eve):
        player.link.send(SetReady())
    staged.play(0.3, 0.1)
    walker.pad.tap("start")
    choose(staged, walker, "Room", "Manage", "Lock the room")
    choose(staged, walker, "Wizard Eve", "Remove", "Cancel")
    assert (bob.game.moderation.locked, cause(eve)) == (True, None)
    choose(staged, walker, "Wizard Eve", "Remove", "Yes")
    choose(staged, walker, "Manage")
    assert staged.words().count("be kind") > 12
    choose(staged, walker, "End the match", "Yes")
    assert (cause(eve), bob.game.room.phase) == ("removed", "warmup")
    staged.screen.hud.open("room")
    choose(staged, walker, "Wizard Bob", "Make leader")
    assert bob.game.room.leader == bob.game.me
    choose(staged, walker, "Wizard Bob")
    assert walker.labels == ["Mute", "Close"]


@pytest.mark.parametrize("way", ["key", "pad in the arena", "pad in the room"])
def test_a_vote_is_answered_by_a_key_or_a_pad(window, user, walker, way):
    staged = Staged(small_network(), window)
    ann, eve = join(staged, "W" * MAX_NAME_CHARS, "M" * MAX_NAME_CHARS)
    ann.link.send(Remove(wizard=eve.game.me, name=eve.seat.name))
    staged.play(0.3, 0.1)
    assert f"wants to remove {eve.seat.name}" in staged.words()
    assert "Vote Yes" not in walker.labels
    if way == "key":
        user.press(key.F1)
    elif way == "pad in the arena":
        walker.pad.tap("start")
        choose(staged, walker, f"Yes, remove {eve.seat.name}")
    else:
        staged.screen.hud.open("room")
        assert walker.out_of_reach() == []
        choose(staged, walker, "Vote Yes")
    staged.play(0.3, 0.1)
    assert (cause(eve), staged.screen.hud.voting.question) == ("removed", None)


def test_a_host_bans_and_is_asked_before_leaving_ends_everyones_game(window, user, monkeypatch):
    staged, left = Staged(small_network(Admission(only_room="room 1", owner_key=HOST_KEY)), window, key=HOST_KEY), []
    staged.hosted, hud = object(), staged.screen.hud
    monkeypatch.setattr(hud, "_leave", lambda: left.append(True))
    assert not staged.screen.on_close()
    eve, _ = join(staged, "Eve", "Bob")
    user.press(key.M)
    for label in ("Wizard Eve", "Ban", "Yes"):
        user.click(label)
    staged.play(0.3, 0.1)
    assert cause(eve) == "banned"
    for answer, has_left in (("Stay", []), ("End the game", [True])):
        hud.open("pause")
        user.click("Leave the match")
        assert "1 other player too" in staged.words()
        user.click(answer)
        assert left == has_left
    assert [staged.screen.on_close() for _ in range(2)] == [True, False]


def test_someone_idle_is_told_and_a_key_brings_them_back(window, user, monkeypatch):
    monkeypatch.setattr(idleness, "WARN_AFTER_S", 1)
    monkeypatch.setattr(idleness, "SIT_OUT_AFTER_S", 2.5)
    staged = Staged(small_network(arenas=[arena(20, 20)], minds_idleness=True), window)
    (bob,) = join(staged, "Bob")
    staged.network.every(0.5, lambda: bob.link.send(StillHere()))
    staged.play_until(lambda: staged.game.moderation.warnings, 0.25)
    assert "Still there? Press anything, or in" in staged.words()
    staged.play_until(lambda: not staged.seat.holder.plays and staged.game.moderation.idle, 0.25)
    assert "Press anything to come back" in staged.words()
    user.press(key.J)
    staged.play(1, 0.25)
    assert staged.seat.holder.plays
