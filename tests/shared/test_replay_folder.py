"""Recording into a folder: pruning takes only what it may, games at once keep apart, and a full disk is survived."""

import errno
import io
import os
import shutil
import threading
import tomllib

import pytest

from shared.base.errors import UserError
from shared.replay.folder import ReplayFolder
from shared.replay.reader import Replay
from shared.replay.recorder import Recorder
from shared.sim import spellbook
from tests.replays import opened, short_match


@pytest.fixture(scope="module")
def moments(tmp_path_factory):
    with opened(tmp_path_factory.mktemp("replays"), short_match()) as replay:
        moments = list(replay.moments_from(0))[:320]
    return [moment._replace(map=moments[0].map) for moment in moments]


class Game:
    """What one running game has."""

    def __init__(self, home, most_bytes=10**9):
        self.troubles = []
        self.folder = ReplayFolder(home / "replays", most_bytes, self.troubles.append)
        self.recorder = Recorder(self.folder, spellbook.standard())

    def files(self):
        return set(self.folder.path.glob("*"))

    def play(self, moments):
        for moment in moments:
            self.recorder.add(moment)
        self.folder.wait()

    def record(self, moments, age_s=0):
        before = self.files()
        self.play(moments)
        self.recorder.finish()
        self.folder.wait()
        (path,) = self.files() - before
        os.utime(path, (path.stat().st_mtime - age_s,) * 2)
        return path


def test_the_oldest_go_first_and_the_rest_stay_within_the_limit(tmp_path, moments):
    game = Game(tmp_path)
    paths = [game.record(moments[:9], age_s) for age_s in (100, 400, 200, 300)]
    game.folder.ledger.prune(int(paths[0].stat().st_size * 2.5))
    assert game.files() == {paths[0], paths[2]}


def test_recording_makes_room_for_itself(tmp_path, moments):
    game = Game(tmp_path)
    size = game.record(moments).stat().st_size
    game.folder.most_bytes = int(size * 2.5)
    for _ in range(3):
        game.play(moments)
        assert sum(path.stat().st_size for path in game.files()) <= game.folder.most_bytes
        game.recorder.finish()
    game.folder.wait()
    assert (len(game.files()), game.troubles) == (2, [])


def test_pruning_takes_nothing_that_is_kept_or_that_the_game_did_not_record(tmp_path, moments):
    game, friend = Game(tmp_path / "mine"), Game(tmp_path / "theirs")
    own, kept, freed, renamed, replaced, scribbled = (game.record(moments[:9]) for _ in range(6))
    ledger, folder = game.folder.ledger, game.folder.path
    ledger.keep(kept.name, True)
    ledger.keep(freed.name, True)
    ledger.keep(freed.name, False)
    renamed.rename(folder / "my best.sbreplay")
    shutil.copy(own, folder / f"{own.stem}-99.sbreplay")
    shutil.copy(friend.record(moments[:9]), replaced)
    scribbled.write_text("a diary")
    (folder / "notes.txt").write_text("hello")
    before = game.files()
    assert [ledger.keeping(path.name) for path in (own, kept, replaced)] == ["own", "kept", "foreign"]
    assert ledger.prune(0) == 0
    assert before - game.files() == {own, freed}


def test_a_whole_folder_from_a_friend_is_not_pruned(tmp_path, moments):
    game, friend = Game(tmp_path / "mine"), Game(tmp_path / "theirs")
    theirs = friend.record(moments[:9])
    shutil.copytree(friend.folder.path, game.folder.path)
    game.folder.ledger.prune(0)
    assert [path.name for path in game.files()] == [theirs.name]


@pytest.mark.parametrize(("number", "stays"), [(1, False), (2, True)])
def test_a_ledger_in_format_1_is_read_and_a_newer_one_lets_nothing_be_pruned(tmp_path, moments, number, stays):
    game = Game(tmp_path)
    path = game.record(moments[:9])
    entry = path.parent.with_name(f"{path.parent.name}-ledger") / f"{path.name}.own"
    replay_id = tomllib.loads(entry.read_text())["id"]
    entry.write_text(f'format = {number}\nid = "{replay_id}"\n')
    game.folder.ledger.prune(0)
    assert path.exists() == stays


def test_kept_ones_do_not_crowd_new_ones_out(tmp_path, moments):
    game = Game(tmp_path)
    kept = game.record(moments)
    game.folder.ledger.keep(kept.name, True)
    game.folder.most_bytes = int(kept.stat().st_size * 1.2)
    assert game.record(moments).exists()


def test_keeping_one_that_another_game_has_just_pruned_says_so(tmp_path, moments):
    path = Game(tmp_path).record(moments[:9])
    Game(tmp_path).folder.ledger.prune(0)
    with pytest.raises(UserError, match="cannot mark"):
        Game(tmp_path).folder.ledger.keep(path.name, True)


def test_two_games_at_once_neither_share_a_file_nor_prune_one_in_the_making(tmp_path, moments):
    one, other = Game(tmp_path), Game(tmp_path)
    for game in (one, other):
        game.play(moments[:200])
    other.folder.ledger.prune(0)
    for path in one.files():
        with pytest.raises(UserError, match="still being recorded"):
            other.folder.ledger.delete(path.name)
    for game in (one, other):
        game.play(moments[200:])
        game.recorder.finish()
        game.folder.wait()
    assert len(one.files()) == 2
    for path in one.files():
        with Replay(path) as replay:
            assert (replay.is_whole, len(list(replay.moments_from(0)))) == (True, len(moments))


def disk_with_room_for(monkeypatch, size):
    class File(io.FileIO):
        def write(self, content):
            if self.tell() >= size:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(content[: size - self.tell()])

    monkeypatch.setattr(io, "FileIO", File)


def test_a_full_disk_stops_the_recording_and_what_was_written_plays(tmp_path, moments, monkeypatch):
    size = Game(tmp_path / "elsewhere").record(moments).stat().st_size
    disk_with_room_for(monkeypatch, size - 300)
    game = Game(tmp_path)
    with Replay(game.record(moments)) as replay:
        assert (replay.is_whole, len(list(replay.moments_from(0)))) == (False, 300)
    assert game.troubles == ["No space left on device"]


def test_a_disk_that_is_full_from_the_start_is_left_with_no_useless_file(tmp_path, moments, monkeypatch):
    disk_with_room_for(monkeypatch, 100)
    game = Game(tmp_path)
    game.play(moments)
    game.recorder.finish()
    game.folder.wait()
    assert (game.files(), game.troubles) == (set(), ["No space left on device"])


def test_a_match_that_outgrows_the_limit_alone_is_stopped_there(tmp_path, moments):
    size = Game(tmp_path / "elsewhere").record(moments).stat().st_size
    game = Game(tmp_path, size - 300)
    assert game.record(moments).stat().st_size <= size - 300
    assert "fill the" in game.troubles[0]


def test_a_disk_that_hangs_holds_nothing_up_and_is_given_up_on(tmp_path, moments):
    game, freed = Game(tmp_path), threading.Event()
    game.folder.later(freed.wait)
    for number in range(100):
        game.recorder.add(moments[0]._replace(tick=number, map=moments[0].map._replace(number=number)))
    assert game.troubles == ["the disk is too slow"]
    freed.set()
    game.recorder.finish()
    game.folder.wait()
