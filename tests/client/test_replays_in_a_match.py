"""The match screen records, shows the last kill, and saves clips."""

import pytest
from arcade import key

from client.replays.last_kill import seconds_allowed
from client.replays.playback import Playback
from client.replays.shelf import Shelf
from shared.replay.reader import Replay
from shared.replay.summary import summarise
from shared.sim.events import SpellCast
from shared.wire.messages import Say, SetReady
from tests.duels import arena
from tests.replays import taken_apart
from tests.seeded_network import Network
from tests.staged import Staged

FRAME_S = 1 / 15


@pytest.fixture
def match(window, user, monkeypatch):
    monkeypatch.setattr(window, "replays", Shelf())
    network = Network([arena(20, 20, script="-- by a stranger")], settings={"bots": 2, "rounds": 2}, dummies=True)
    return Staged(network, window, last_kill=True, name="Ada", password="hunter2", room="Hideout")


def to_the_fight(match):
    for phase in ("warmup", "shop"):
        if match.game.room.phase == phase:
            match.send(SetReady())
            match.play_until(lambda phase=phase: match.game.room.phase != phase, FRAME_S)
    match.play_until(lambda: match.game.room.phase == "fight", FRAME_S)


def win_the_round(match):
    server = match.network.room.match
    for wizard in server.world.wizards.values():
        if wizard.id != match.game.me:
            wizard.health, wizard.last_foe, wizard.last_foe_tick = 0, match.game.me, server.world.tick
    match.play(1.2, FRAME_S)


def files(window):
    window.replays.folder.wait()
    return list(window.replays.folder.path.glob("*"))


def test_a_match_is_one_file_without_its_shops_its_pauses_or_any_secret(window, match):
    match.play(1, FRAME_S)
    assert not files(window)
    to_the_fight(match)
    match.send(Say(text="meet me at noon"))
    match.screen.controls.press("bolt")
    match.play(1, FRAME_S)
    match.pause(True)
    match.play(3, FRAME_S)
    match.pause(False)
    win_the_round(match)
    match.play(6, FRAME_S)
    to_the_fight(match)
    win_the_round(match)
    match.play_until(lambda: match.game.room.phase == "podium", FRAME_S)
    match.play(0.2, FRAME_S)

    (path,) = files(window)
    with Replay(path) as replay:
        assert replay.is_whole
        assert replay.seconds == pytest.approx(2 * (3 + 3) + 1, abs=0.6)
        assert [(it.killer, it.round) for it in replay.marks if it.kind == "death"] == [("Ada", 1), ("Ada", 2)]
        playback = Playback(replay, replay.book)
        assert any(type(it) is SpellCast and it.wizard == match.game.me for it in playback.advance(6).events)
        playback.seek(replay.last_tick)
        assert (playback.game.me, playback.game.room.winners) == (match.game.me, (match.game.me,))
        assert playback.game.seats[match.game.me].hat == match.seat.hat
    inside, welcome = repr(taken_apart(path.read_bytes())), match.welcome
    for secret in ("noon", "hunter2", "Hideout", "stranger", welcome.token, welcome.key_up, welcome.key_down):
        assert repr(secret).removeprefix("b")[1:-1] not in inside


def test_nothing_is_recorded_for_someone_who_says_no(window, match):
    window.apply(window.settings.changed(record_matches=False))
    to_the_fight(match)
    window.hide_view()
    assert not files(window)


def test_a_recording_that_stops_is_told_of_and_the_match_goes_on(window, match):
    window.replays.folder.path.write_text("a file is in the way")
    to_the_fight(match)
    window.replays.folder.wait()
    match.play(0.2, FRAME_S)
    assert "no longer being recorded" in match.screen.hud.chat.lines[-1].text


def test_the_last_kill_plays_close_and_slowly_and_then_the_next_round_is_on_stage(window, match):
    to_the_fight(match)
    match.play(2, FRAME_S)
    win_the_round(match)
    last_kill, stage = match.screen.replays.last_kill, window.stage
    assert stage.camera.view_tiles < 18
    began_s = stage.time_s
    match.play(1, FRAME_S)
    assert 0.4 < stage.time_s - began_s < 0.9
    match.screen.on_draw()
    assert not match.screen.ui.cut
    match.play_until(lambda: match.screen.replays.last_kill is None, FRAME_S)
    assert 2.2 < last_kill.shown_s < 2.7
    match.play(0.2, FRAME_S)
    assert match.game.room.phase == "shop"
    assert stage.camera.view_tiles > 20


@pytest.mark.parametrize("round_s", [6, 10, 30, 45, 300])
def test_it_never_outlasts_the_pause_by_more_than_a_twentieth_of_the_round(round_s):
    assert 2.2 < seconds_allowed(round_s, pause_left_s=2.2) <= min(4, 2.2 + round_s / 20)
    assert seconds_allowed(40, pause_left_s=2.2) == 4


def test_a_key_skips_it_but_not_one_that_was_meant_for_the_fight(user, match):
    to_the_fight(match)
    win_the_round(match)
    for is_over in (False, True):
        user.press(key.ESCAPE)
        match.play(0.6, FRAME_S)
        assert (match.screen.replays.last_kill is None, match.screen.hud.panel) == (is_over, None)


def test_with_reduced_motion_its_camera_stands_still_and_far_off(window, match):
    window.apply(window.settings.changed(reduced_motion=True))
    to_the_fight(match)
    match.screen.controls.press("right")
    match.play(1, FRAME_S)
    win_the_round(match)
    camera, views = window.stage.camera, set()
    while match.screen.replays.last_kill:
        views.add((camera.x, camera.y, camera.view_tiles))
        match.play(FRAME_S, FRAME_S)
    assert [view_tiles for _, _, view_tiles in views] == [24]


def test_it_can_be_turned_off(window, match):
    window.apply(window.settings.changed(show_last_kill=False))
    to_the_fight(match)
    win_the_round(match)
    assert match.screen.replays.last_kill is None


def test_one_key_orders_a_clip_of_the_last_ten_seconds(window, user, match, monkeypatch):
    lengths = []

    def draw(job, order):
        with Replay(order.replay) as replay:
            lengths.append(replay.seconds)

    monkeypatch.setattr("client.replays.clips.job.ClipJob._draw", draw)
    monkeypatch.setattr(window.replays, "make_clip", lambda job: job.run())
    match.play(11, FRAME_S)
    user.press(key.F9)
    match.play(FRAME_S, FRAME_S)
    assert lengths == [pytest.approx(10, abs=0.05)]
    assert match.screen.hud.chat.lines[-1].text.startswith(f"Saved {window.replays.clips}")


@pytest.mark.parametrize(
    ("ending", "result"),
    [("by the lead", "Ended in round 1"), ("by the server", "Ended in round 1"), ("by leaving", "Left in round 1")],
)
def test_a_replay_tells_a_match_that_was_ended_from_one_that_was_left(window, match, ending, result):
    to_the_fight(match)
    match.play(1, FRAME_S)
    if ending == "by the lead":
        match.network.room.end_match("Bo ended the match.")
        match.play(1, FRAME_S)
    elif ending == "by the server":
        match.ended = "The host has ended the game."
    window.hide_view()
    (path,) = files(window)
    with Replay(path) as replay:
        assert summarise(replay).result == result
