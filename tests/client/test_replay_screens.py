"""The list of replays, and the viewer."""

import io
import json
import time

import pytest
from arcade import key
from PIL import Image
from typer.testing import CliRunner

from client.cli import app
from client.replays.clips import encoding
from client.replays.library import LibraryScreen
from client.replays.shelf import Shelf
from client.replays.viewer import ViewerScreen
from client.screens.menu import MenuScreen
from client.settings import load_settings
from shared.replay.recorder import Recorder
from tests.client.pad_walker import PadWalker
from tests.patience import PATIENCE_S
from tests.replays import opened, put_together, short_match, taken_apart


@pytest.fixture
def shelf(window, user, monkeypatch):
    monkeypatch.setattr(window, "replays", Shelf())
    window.replays.folder.path.mkdir()
    return window.replays


@pytest.fixture
def viewer(window, shelf, tmp_path):
    window.show_view(ViewerScreen(window, opened(tmp_path, short_match()), MenuScreen(window).back))
    window.current_view.on_update(0)
    return window.current_view


def wait_for(window, condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
        window.current_view.ui.run(window.current_view.build)


def words_on(window, monkeypatch):
    """What the screen says, once its list has loaded."""
    screen, words = window.current_view, []
    monkeypatch.setattr(screen.ui, "label", lambda rect, text, **_: words.append(text))
    return words


def test_the_list_shows_keeps_deletes_and_opens_replays(window, user, shelf, tmp_path, monkeypatch):
    with opened(tmp_path, short_match()) as replay:
        recorder = Recorder(shelf.folder, replay.book)
        for moment in list(replay.moments_from(0))[:9]:
            recorder.add(moment._replace(map=next(replay.moments_from(0)).map))
    recorder.finish()
    shelf.folder.wait()
    (own,) = shelf.folder.path.iterdir()
    (shelf.folder.path / "A friend's.SBREPLAY").write_bytes(short_match())
    (broken := shelf.folder.path / "broken.sbreplay").write_bytes(short_match()[:9000] + b"x" * 9000)

    window.show_view(MenuScreen(window))
    user.click("Replays")
    words = words_on(window, monkeypatch)
    wait_for(window, lambda: "Left in round 1" in words and any("is damaged" in it for it in words))
    wait_for(window, lambda: any(it.endswith((" won", "A tie")) for it in words))
    assert "Brink" in words
    user.click(f"Keep {own.name}")
    assert shelf.folder.ledger.keeping(own.name) == "kept"
    user.click("Record my matches")
    assert not load_settings()[0].record_matches
    for answer in ("Cancel", "Delete"):
        assert broken.exists()
        user.click("Delete broken.sbreplay")
        window.current_view.on_draw()
        user.click(answer)
    assert not broken.exists()
    user.click("A friend's.SBREPLAY")
    assert isinstance(window.current_view, ViewerScreen)
    user.press(key.ESCAPE)
    assert isinstance(window.current_view, LibraryScreen)


def test_it_plays_pauses_steps_and_changes_speed(user, viewer):
    def ticks_after(*keys):
        before = viewer.transport.tick
        for symbol in keys:
            user.press(symbol)
        viewer.on_update(0.1)
        return pytest.approx(viewer.transport.tick - before)

    assert ticks_after() == 6
    assert ticks_after(*[key.EQUAL] * 9) == 48
    assert ticks_after(*[key.MINUS] * 9) == 1.5
    assert ticks_after(key.SPACE) == 0
    assert (ticks_after(key.PERIOD, key.PERIOD), ticks_after(key.COMMA)) == (4, -2)
    assert (ticks_after(key.RIGHT, key.RIGHT), ticks_after(key.LEFT)) == (600, -300)
    viewer.on_draw()
    assert not viewer.ui.cut


def test_the_timeline_and_the_jumps_seek(user, viewer):
    replay = viewer.showing.playback.reel
    user.drag(user.spot("Timeline", 0.9), user.spot("Timeline", 0.5))
    assert viewer.transport.tick == pytest.approx(replay.last_tick / 2, abs=3)
    user.press(key.HOME)
    user.press(key.L)
    assert viewer.transport.tick == min(mark.tick for mark in replay.marks if mark.kind == "death") - 180
    user.press(key.END)
    viewer.on_update(0.1)
    viewer.on_draw()
    assert (viewer.showing.game.room.phase, viewer.transport.is_paused) == ("podium", True)


def test_the_camera_follows_whoever_is_clicked_or_goes_where_it_is_steered(window, user, viewer):
    camera, wizard = window.stage.camera, min(viewer.showing.frame.wizards.values(), key=lambda row: row.y)
    user.press(key.SPACE)
    user.click_at(*camera.to_screen(wizard.x, wizard.y))
    viewer.on_scroll(0, 0, 0, 20)
    for _ in range(3):
        viewer.on_update(1)
    assert (camera.x, camera.y, camera.view_tiles) == pytest.approx((wizard.x, wizard.y, 8), abs=0.05)
    user.send("on_key_press", key.S, 0)
    viewer.on_update(0.3)
    assert viewer.director.subject == "free"
    assert camera.y > wizard.y + 1


def test_a_pad_reaches_all_of_the_list_and_the_viewer(window, shelf, plug_in):
    for number in range(9):
        (shelf.folder.path / f"{number}.sbreplay").write_bytes(short_match()[:20_000])
    walker = PadWalker(window, plug_in())
    window.show_view(LibraryScreen(window, MenuScreen(window).back))
    assert walker.out_of_reach() == []
    walker.choose(walker.labels[0])
    assert walker.out_of_reach() == []
    transport = window.current_view.transport
    walker.pad.tap("x")
    assert transport.is_paused
    walker.pad.tap("b")
    assert isinstance(window.current_view, LibraryScreen)


def test_a_stretch_that_turns_out_damaged_ends_the_viewing_with_the_reason(window, user, shelf, tmp_path):
    parts, reasons = taken_apart(short_match()), []
    parts[4][2]["edits"] = b""
    window.show_view(ViewerScreen(window, opened(tmp_path, put_together(parts)), reasons.append, from_s=11))
    window.current_view.on_update(0.1)
    assert "damaged" in reasons[0]


def test_a_marked_stretch_is_saved_as_a_clip_by_another_process(window, user, viewer, shelf):
    for tick, mark in ((240, key.I), (264, key.O)):
        viewer.transport.seek(tick)
        user.press(mark)
    user.click("Save clip")
    viewer.on_draw()
    user.click("WebP")
    job = viewer.clip_dialog.job
    shelf.clips.mkdir()
    (taken := job.order.out).write_text("another game's clip")
    wait_for(window, lambda: job.is_over)
    assert taken.read_text() == "another game's clip"
    assert (job.trouble, job.progress > 0.9) == ("", True)
    with Image.open(job.order.out) as clip:
        assert (clip.format, clip.size, clip.n_frames) == ("WEBP", encoding.SIZE_PX, 10)


@pytest.mark.parametrize("kind", ["webp", "gif"])
def test_even_noise_is_made_to_fit(kind, monkeypatch):
    film = encoding.Film()
    for _ in range(3):
        film.add(Image.merge("RGB", [Image.effect_noise((192, 108), 200) for _ in range(3)]))
    monkeypatch.setattr(encoding, "MOST_BYTES", encoding.MOST_BYTES * 3 * encoding.FRAME_MS[kind] / 10_000)
    content = encoding.encode(film, kind, lambda share: None)
    assert len(content) <= encoding.MOST_BYTES
    assert Image.open(io.BytesIO(content)).n_frames == 3


def test_the_command_reports_on_a_replay_and_names_what_is_wrong(tmp_path):
    def run(*words):
        return CliRunner().invoke(app, ["replay", str(tmp_path / "match.sbreplay"), *words])

    assert "cannot read" in run("--json").output
    with opened(tmp_path, short_match()) as replay:
        report = json.loads(run("--json").stdout)
        assert report["seconds"] == pytest.approx(replay.seconds, abs=0.01)
        assert len(report["kills"]) == sum(mark.kind == "death" for mark in replay.marks) > 3
    assert set(report["kills"][0]) == {"seconds", "round", "victim", "killer", "cause"}
    for words, complaint in (
        ("--export clip.mp4", "must end in .webp or .gif"),
        ("--export clip.gif --seconds 61", "a clip lasts from"),
        ("--export clip.gif --seconds nan", "a clip lasts from"),
        ("--export clip.gif --from 900", "--from must be within"),
        ("--seconds 3", "goes with --export"),
    ):
        result = run(*words.split())
        assert (result.exit_code, complaint in result.output) == (1, True)
