import errno
import os

import pytest

from client.map_cache import DiskMapCache
from shared.wire.client_link import digest_of


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SPELLBRINK_HOME", str(tmp_path))


def keep(cache, content):
    cache[digest_of(content)] = content
    return digest_of(content)


def test_a_map_is_still_there_at_the_next_start():
    digest = keep(DiskMapCache(), b"a map")
    assert DiskMapCache().get(digest) == b"a map"
    assert DiskMapCache().get(digest_of(b"another")) is None


def test_past_the_cap_the_map_unused_for_longest_goes(tmp_path):
    cache = DiskMapCache(most_bytes=25_000)
    used, unused = keep(cache, b"a" * 10_000), keep(cache, b"b" * 10_000)
    for path in tmp_path.rglob("*.toml"):
        os.utime(path, (1, 1 if path.stem == used else 2))
    cache.get(used)
    newest = keep(cache, b"c" * 10_000)
    assert [cache.get(digest) is not None for digest in (used, unused, newest)] == [True, False, True]


def test_tiny_maps_cannot_pile_up(tmp_path):
    cache = DiskMapCache(most_bytes=5 * 4096)
    for number in range(20):
        keep(cache, bytes([number]))
    assert len(list(tmp_path.rglob("*.toml"))) == 5


def test_only_a_digest_names_a_file(tmp_path):
    (tmp_path / "mine.toml").write_bytes(b"mine")
    cache = DiskMapCache()
    keep(cache, b"a map")
    cache["../mine"] = b"theirs"
    assert (cache.get("../mine"), (tmp_path / "mine.toml").read_bytes()) == (None, b"mine")


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_failing_disk_only_costs_a_download(monkeypatch, number):
    def fail(*args):
        raise OSError(number, os.strerror(number))

    cache = DiskMapCache()
    earlier = keep(cache, b"earlier")
    monkeypatch.setattr(os, "fsync", fail)
    monkeypatch.setattr(os, "utime", fail)
    assert (cache.get(keep(cache, b"later")), cache.get(earlier)) == (None, b"earlier")
