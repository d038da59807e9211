"""The record on the player's machine. record_1.toml is a file of format 1, and must open for good."""

import errno
import os
import threading
import time
from datetime import date
from pathlib import Path

import filelock
import pytest

from client.record.deeds import BESTS, COUNTS, DEEDS
from client.record.keeper import RecordKeeper
from client.record.record import Record
from shared.sim import spellbook
from shared.wire.messages import Feats

FORMAT_1 = Path(__file__).with_name("record_1.toml").read_bytes()


def feats(bests=None, casts=None, **counts):
    return Feats(counts=counts, bests=bests or {}, casts=casts or {})


def session(*news):
    keeper = RecordKeeper()
    for one in news:
        keeper.add(one)
    keeper.close()
    return keeper


@pytest.fixture
def path(tmp_path):
    return tmp_path / "record.toml"


def test_figures_add_up_across_sessions_and_bests_only_rise():
    session(feats({"waves_cleared": 4}, {"nova": 2}, kills=1), feats(kills=2))
    session(feats({"waves_cleared": 2}, {"nova": 1}, wins=1))
    record = RecordKeeper().record
    assert (record.counts, record.bests, record.casts) == ({"kills": 3, "wins": 1}, {"waves_cleared": 4}, {"nova": 3})


def test_looking_at_the_record_writes_nothing(tmp_path):
    assert session().record == Record()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("content", [FORMAT_1, b"\xef\xbb\xbf" + FORMAT_1.upper().replace(b"\n", b"\r\n\r\n")])
def test_format_1_opens_whole_and_is_added_to(path, content):
    path.write_bytes(content)
    session(feats(matches=1))
    record = RecordKeeper().record
    assert record.counts == {"matches": 13, "kills": 61, "knockouts": 40, "wins": 3, "long_swims": 2}
    assert record.bests == {"kills_at_once": 1, "waves_cleared": 6}
    assert record.casts == {"firebolt": 1904, "blink": 210, "lightning": 166}
    assert {deed.key: record.deeds[deed.key].day for deed in DEEDS if deed.key in record.deeds} == {
        "first_knockout": 29,
        "first_win": 30,
        "long_swim": 30,
        "fifth_wave": 31,
    }


def test_names_from_a_later_game_are_kept(path):
    path.write_bytes(FORMAT_1 + b"juggler = 2031-01-01\n")
    session(feats(kills=1))
    assert RecordKeeper().record.deeds["juggler"] == date(2031, 1, 1)


def test_each_deed_is_earned_once_and_only_when_it_is_done():
    keeper = RecordKeeper()
    assert keeper.add(feats({"waves_cleared": 4, "kills_at_once": 1}, matches=24, kills=3)) == []
    assert [deed.key for deed in keeper.add(feats(matches=1))] == ["many_matches"]
    everything = feats(
        dict.fromkeys(BESTS, 10), dict.fromkeys(spellbook.standard().by_key, 1), **dict.fromkeys(COUNTS, 250)
    )
    assert len(keeper.add(everything)) == len(DEEDS) - 1 == 11
    keeper.close()
    assert RecordKeeper().add(everything) == []


def test_a_server_cannot_put_names_of_its_own_in_the_record():
    assert session(feats({"junk": 1}, {"junk": 1}, junk=1)).record == Record()


@pytest.mark.parametrize(
    "content", [b"", FORMAT_1[:30], b"\xff\0", FORMAT_1.replace(b"61", b"-1"), FORMAT_1.replace(b"[bests]", b"[best]")]
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(path, content):
    for number in (1, 2):
        path.write_bytes(content)
        keeper = session(feats(kills=1))
        assert f"record.damaged-{number}.toml" in keeper.notice
        assert RecordKeeper().record.counts == {"kills": 1}
    assert [aside.read_bytes() for aside in path.parent.glob("record.damaged-*")] == [content] * 2


def test_a_file_from_a_newer_game_is_left_where_it_is(path):
    path.write_bytes(content := b"format = 2\nwhatever = [1]\n")
    keeper = session(feats(kills=1))
    assert "newer version" in keeper.trouble
    assert keeper.record.counts == {"kills": 1}
    assert path.read_bytes() == content


def test_games_that_are_open_at_once_lose_nothing():
    def play(keeper):
        for _ in range(100):
            keeper.add(feats(kills=1))
            time.sleep(0.001)
        keeper.close()

    games = [threading.Thread(target=play, args=[RecordKeeper()]) for _ in range(6)]
    for game in games:
        game.start()
    for game in games:
        game.join()
    assert RecordKeeper().record.counts == {"kills": 600}


def test_a_game_that_hangs_with_the_lock_holds_up_no_frame_and_costs_nothing(path):
    keeper = RecordKeeper()
    with filelock.FileLock(path.with_suffix(".lock")):
        keeper.add(feats(kills=1))
        assert keeper.record.counts == {"kills": 1}
        assert not path.exists()
    keeper.close()
    assert RecordKeeper().record.counts == {"kills": 1}


def test_on_a_full_disk_the_file_stays_whole_and_the_news_is_saved_once_there_is_room(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_bytes(FORMAT_1)
    keeper = RecordKeeper()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert keeper.add(feats({"kills_at_once": 2}, kills=2))
        while not keeper.trouble:
            time.sleep(0.01)
        assert "No space left" in keeper.trouble
        assert path.read_bytes() == FORMAT_1
    keeper.close()
    record = RecordKeeper().record
    assert (record.count("kills"), "double_kill" in record.deeds, keeper.trouble) == (63, True, "")
